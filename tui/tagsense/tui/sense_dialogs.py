"""Dialogs that ask for a sense's label, or for one of a tag's senses."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from tagsense.tui.dialogs import Dialog
from tagsense.tui.styling import plain
from tagsense.tui.wording import printable


class LabelDialog(Dialog):
    DEFAULT_CSS = "LabelDialog Input { margin: 1 0; }"

    def __init__(self, title: str, label: str, then: Callable[[str], object]) -> None:
        super().__init__()
        self._heading, self._label, self._then = title, label, then

    def compose(self) -> ComposeResult:
        with self.frame(self._heading, "Enter confirm · "):
            yield Input(printable(self._label), placeholder="A label", compact=True)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip() and self.is_current:
            self.dismiss()
            self._then(event.value)


class SenseDialog(Dialog):
    """Calls `then` with the id of one of `names`."""

    DEFAULT_CSS = "SenseDialog OptionList { max-height: 14; background: $surface; }"

    def __init__(
        self, question: str, names: dict[str, Content], then: Callable[[str], object]
    ) -> None:
        super().__init__()
        self._question, self._names, self._then = question, names, then

    def compose(self) -> ComposeResult:
        with self.frame("Choose a sense", "↑↓ choose · Enter confirm · "):
            yield Static(plain(self._question))
            yield OptionList(*self._names.values(), compact=True)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_current:
            self.dismiss()
            self._then(list(self._names)[event.option_index])
