"""What every dialog has, and the small dialogs that several screens use."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Input, OptionList, Static
from textual.widgets.button import ButtonVariant

from tagsense.tui.styling import link, plain
from tagsense.tui.wording import printable

if TYPE_CHECKING:
    from tagsense.tui.app import TagsenseApp


class Dialog(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "Close")]
    app: TagsenseApp

    def frame(self, title: str, keys: str) -> Vertical:
        frame = Vertical(classes="dialog")
        frame.border_title = title
        frame.border_subtitle = link(f"{keys}Esc close", "screen.dismiss")
        return frame

    def answer(self, then: Callable[..., object], *arguments: Any, **keywords: Any) -> None:
        """Closes, then calls `then`: once, even if a second Enter is already on its way."""
        if self.is_active:
            self.dismiss()
            then(*arguments, **keywords)


class Buttons(Horizontal):
    DEFAULT_CSS = """
    Buttons { height: 1; margin-top: 1; }
    Buttons Button { margin-right: 2; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "app.focus_next"),
        Binding("left", "app.focus_previous"),
    ]


class ConfirmDialog(Dialog):
    """Enter alone declines."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("y", "confirm"), Binding("n", "dismiss")]

    def __init__(
        self,
        title: str,
        question: Content,
        then: Callable[[], object],
        no: str = "Keep it",
        yes: str = "Delete it",
        variant: ButtonVariant = "error",
    ) -> None:
        super().__init__()
        self._heading, self._question, self._then = title, question, then
        self._buttons = Buttons(
            Button(no, compact=True, action="screen.dismiss"),
            Button(yes, variant, compact=True, action="screen.confirm"),
        )

    def compose(self) -> ComposeResult:
        with self.frame(self._heading, "y yes · n no · "):
            yield Static(self._question)
            yield self._buttons

    def action_confirm(self) -> None:
        self.answer(self._then)


class TextDialog(Dialog):
    DEFAULT_CSS = "TextDialog Input { margin: 1 0; }"

    def __init__(self, title: str, text: str, then: Callable[[str], object]) -> None:
        super().__init__()
        self._heading, self._text, self._then = title, text, then

    def compose(self) -> ComposeResult:
        with self.frame(self._heading, "Enter confirm · "):
            yield Input(printable(self._text), compact=True)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip():
            self.answer(self._then, event.value)


class PickDialog(Dialog):
    """Calls `then` with the key of one of `options`."""

    def __init__(
        self,
        title: str,
        question: str,
        options: Mapping[str, Content | str],
        then: Callable[[str], object],
    ) -> None:
        super().__init__()
        self._heading, self._question, self._options, self._then = title, question, options, then

    def compose(self) -> ComposeResult:
        with self.frame(self._heading, "↑↓ choose · Enter confirm · "):
            yield Static(plain(self._question))
            yield OptionList(*self._options.values(), compact=True)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(self._then, list(self._options)[event.option_index])
