"""A dialog that finds a tag, a user or an item as its name is typed."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, OptionList

from tagsense.tui.asking import Asker
from tagsense.tui.dialog import Dialog
from tagsense.tui.styling import plain
from tagsense.tui.wording import counted
from tagsense.v1.catalog_pb2 import CompleteResponse, Completion

_SHOWN = 14


class Finder(Dialog):
    """Calls `then` with the name that was chosen. `kind` is tag, user or item."""

    DEFAULT_CSS = """
    Finder Input { margin-bottom: 1; }
    Finder OptionList { height: 14; text-wrap: nowrap; text-overflow: ellipsis; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "move('cursor_down')", show=False),
        Binding("up", "move('cursor_up')", show=False),
    ]

    def __init__(self, kind: str, then: Callable[[str], object]) -> None:
        super().__init__()
        self._kind, self._then = kind, then
        self._names: list[str] = []
        self._answered: str | None = None
        self._submitted = False
        self._asker = Asker(self, self.app.link)

    def compose(self) -> ComposeResult:
        title = f"Find {'an' if self._kind == 'item' else 'a'} {self._kind}"
        with self.frame(title, "↑↓ choose · Enter open · "):
            yield Input(placeholder="Type any part of it", compact=True, max_length=256)
            options = OptionList(compact=True)
            options.can_focus = False
            yield options

    def on_mount(self) -> None:
        self._complete("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._complete(event.value)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        # Enter can outrun the completions, and must not take those of an earlier keystroke.
        self._submitted = self._answered != event.value
        if not self._submitted:
            self.query_one(OptionList).action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(self._then, self._names[event.option_index])

    async def action_move(self, action: str) -> None:
        await self.query_one(OptionList).run_action(action)

    def _complete(self, text: str) -> None:
        dataset = self.app.choices.dataset
        self._asker.ask(
            "names",
            lambda client: client.complete(text, dataset=dataset, kind=self._kind, limit=_SHOWN),
            lambda reply: self._show(text, reply),
            lambda error: self._say(f"✗ {error}"),
        )

    def _show(self, text: str, reply: CompleteResponse) -> None:
        self._answered, submitted, self._submitted = text, self._submitted, False
        if not reply.completions:
            none = f"This dataset has no {self._kind}s."
            self._say(f"No {self._kind} holds {text!r}." if text.strip() else none)
            return
        self._names = [completion.name for completion in reply.completions]
        options = self.query_one(OptionList).set_options(
            self._line(c, text) for c in reply.completions
        )
        options.highlighted = 0
        if submitted:
            options.action_select()

    def _line(self, completion: Completion, text: str) -> Content:
        name = plain(completion.title or completion.name)
        if (start := name.plain.lower().find(text.strip().lower())) >= 0:
            name = name.stylize("bold underline", start, start + len(text.strip()))
        size = counted(completion.size, "item" if self._kind == "tag" else "tag")
        return Content.assemble(name, (f"  {size}", "dim"))

    def _say(self, message: str) -> None:
        self.query_one(OptionList).set_options([plain(message)]).disable_option_at_index(0)
