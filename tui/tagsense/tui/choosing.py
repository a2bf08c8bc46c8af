"""Dialogs that change the shared choices. The screen behind follows at once."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Button, Input, OptionList, Static

from tagsense.core.errors import InvalidArgumentError
from tagsense.tui.asking import Asker
from tagsense.tui.dialog import Buttons, Dialog
from tagsense.tui.styling import Linked, plain, switch
from tagsense.tui.wording import counted, printable
from tagsense.v1.catalog_pb2 import ListDatasetsResponse

if TYPE_CHECKING:
    from tagsense.tui.app import TagsenseApp


class DatasetDialog(Dialog):
    def compose(self) -> ComposeResult:
        with self.frame("Dataset", "↑↓ choose · Enter open · "):
            yield OptionList(compact=True)

    def on_mount(self) -> None:
        self._names: list[str] = []
        Asker(self, self.app.link).ask(
            "list", lambda client: client.datasets(), self._show, self._fail
        )

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(self.app.choose, dataset=self._names[event.option_index])

    def _show(self, reply: ListDatasetsResponse) -> None:
        notes = {"demo": "synthetic"} | {
            d.name: d.problem or counted(d.assignments, "assignment") + ", synthetic" * d.synthetic
            for d in reply.datasets
        }
        self._names = sorted(notes)
        lines = (
            Content.assemble(plain(name, "bold"), "  ", plain(notes[name], "dim"))
            for name in self._names
        )
        current = self.app.choices.dataset
        self.query_one(OptionList).set_options(lines).highlighted = (
            self._names.index(current) if current in notes else 0
        )

    def _fail(self, error: Exception) -> None:
        self.query_one(OptionList).set_options([plain(f"✗ {error}")]).disable_option_at_index(0)


class _Switch(Linked, can_focus=True):
    """One choice, with all its values on a line."""

    DEFAULT_CSS = "_Switch:focus { background: $primary 20%; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "step(1)"),
        Binding("left", "step(-1)"),
        Binding("down", "app.focus_next"),
        Binding("up", "app.focus_previous"),
        Binding("enter", "screen.dismiss"),
    ]
    app: TagsenseApp

    def __init__(self, field: str, values: list[Any]) -> None:
        super().__init__()
        self._field, self._values = field, values

    def render(self) -> Content:
        current = getattr(self.app.choices, self._field)
        idle = self._field != "method" and self.app.choices.method != "ctag"
        name = f"{'›' if self.has_focus else ' '} {self._field.title():12}"
        line = Content.assemble(name, switch(self._values, current, "pick"))
        return line.stylize("dim") if idle else line

    def action_step(self, by: int) -> None:
        place = self._values.index(getattr(self.app.choices, self._field)) + by
        self.action_pick(self._values[place % len(self._values)])

    def action_pick(self, value: object) -> None:
        # The other fields are ctag's, so changing one chooses it.
        self.app.choose(**{"method": "ctag", self._field: value})
        for each in self.screen.query(_Switch):
            each.refresh()


class MethodDialog(Dialog):
    DEFAULT_CSS = "MethodDialog { background: $background 0%; }"

    def compose(self) -> ComposeResult:
        with self.frame("Method", "↑↓ choose · ←→ change · "):
            # Not flickr: browsing must not send tags out.
            yield _Switch("method", ["usage", "ctag"])
            yield _Switch("metric", ["matching", "overlap", "jaccard", "dice", "cosine"])
            yield _Switch("aggregation", ["projection", "distributional"])
            yield _Switch("t1", [5, 10, 15, 20, 30, 40, 60, 100])
            yield _Switch("t2", [0, 1, 2, 3, 5, 8, 10, 20])


class ProfileDialog(Dialog):
    DEFAULT_CSS = "ProfileDialog Input { margin-top: 1; }"

    def compose(self) -> ComposeResult:
        choices = self.app.choices
        with self.frame("Profile", "Enter apply · Tab next · "):
            yield Static("Type some tags, or take a user's or an item's.")
            typed = choices.profile if choices.profile_kind == "profile" else ""
            yield Input(printable(typed), placeholder="books=0.3, sci-fi=0.7", compact=True)
            with Buttons():
                yield Button("A user…", id="user", compact=True)
                yield Button("An item…", id="item", compact=True)
                yield Button("No profile", id="none", compact=True)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        from tagsense.client.requests import parse_profile

        try:
            parse_profile(event.value)
        except InvalidArgumentError as error:
            self.query_one(Static).update(plain(f"✗ {error}", "$text-error"))
        else:
            self.answer(self.app.use_profile, "profile", event.value.strip())

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id == "none":
            self.answer(self.app.use_profile, "profile", "")
        else:
            self.answer(self.app.action_find_profile, event.button.id)
