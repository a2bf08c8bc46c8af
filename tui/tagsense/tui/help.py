"""Explains the screen that it was opened from, and lists its keys."""

from inspect import cleandoc
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Markdown, Static

from tagsense.tui.dialog import Dialog


class HelpDialog(Dialog):
    DEFAULT_CSS = """
    HelpDialog .dialog { width: 84; height: 34; }
    HelpDialog VerticalScroll { scrollbar-size-vertical: 1; }
    HelpDialog Markdown { padding: 0 1 0 0; background: $surface; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark,q", "dismiss", "Close")]

    def __init__(self, about: Screen[Any]) -> None:
        super().__init__()
        self._text = cleandoc(getattr(about, "HELP", ""))
        self._keys = {
            binding.description: self.app.get_key_display(binding)
            for _, binding, _, _ in about.active_bindings.values()
            if binding.description and (binding.id or binding.show)
        } | {"Next pane": "tab", "All commands": "^p"}

    def compose(self) -> ComposeResult:
        with self.frame("Help", "↑↓ scroll · "), VerticalScroll():
            yield Markdown(self._text)
            lines = (
                Content.assemble((f"{key:>9}  ", "bold $text-accent"), what)
                for what, key in self._keys.items()
            )
            yield Static(Content("\n").join(lines))
