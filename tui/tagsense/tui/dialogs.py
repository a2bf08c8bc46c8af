"""Dialogs that change the shared choices. The screen behind follows at once."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Input, OptionList, Static

from tagsense.core.errors import InvalidArgumentError
from tagsense.tui.asking import Asker
from tagsense.tui.finder import Finder
from tagsense.tui.styling import Linked, link, plain
from tagsense.tui.wording import counted
from tagsense.v1.catalog_pb2 import ListDatasetsResponse

if TYPE_CHECKING:
    from tagsense.tui.app import TagsenseApp


class Dialog(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "Close")]
    app: TagsenseApp

    def frame(self, title: str, keys: str) -> Vertical:
        frame = Vertical(classes="dialog")
        frame.border_title, frame.border_subtitle = (
            title,
            link(f"{keys}Esc close", "screen.dismiss"),
        )
        return frame


class DatasetDialog(Dialog):
    DEFAULT_CSS = "DatasetDialog OptionList { max-height: 16; background: $surface; }"

    def compose(self) -> ComposeResult:
        with self.frame("Dataset", "↑↓ choose · Enter open · "):
            yield OptionList(compact=True)

    def on_mount(self) -> None:
        self._names: list[str] = []
        Asker(self, self.app.link).ask(
            "list", lambda client: client.datasets(), self._show, self._fail
        )

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss()
        self.app.choose(dataset=self._names[event.option_index])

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
        cells = [
            link(
                f"[{value}]" if value == current else f" {value} ",
                f"pick({place})",
                "bold" * (value == current),
            )
            for place, value in enumerate(self._values)
        ]
        line = Content.assemble(
            f"{'›' if self.has_focus else ' '} {self._field.title():12}", *cells
        )
        return line.stylize("dim") if idle else line

    def action_step(self, by: int) -> None:
        self.action_pick(self._values.index(getattr(self.app.choices, self._field)) + by)

    def action_pick(self, place: int) -> None:
        # The other fields are ctag's, so changing one chooses it.
        self.app.choose(**{"method": "ctag", self._field: self._values[place % len(self._values)]})
        for switch in self.screen.query(_Switch):
            switch.refresh()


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
    DEFAULT_CSS = """
    ProfileDialog Input { margin: 1 0; }
    ProfileDialog Horizontal { height: 1; }
    ProfileDialog Button { margin-right: 2; }
    """

    def compose(self) -> ComposeResult:
        choices = self.app.choices
        with self.frame("Profile", "Enter apply · Tab next · "):
            yield Static("Type some tags, or take a user's or an item's.")
            typed = choices.profile if choices.profile_kind == "profile" else ""
            yield Input(typed, placeholder="books=0.3, sci-fi=0.7", compact=True)
            with Horizontal():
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
            self._apply("profile", event.value.strip())

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if (kind := str(event.button.id)) == "none":
            self._apply("profile", "")
            return
        app = self.app
        self.dismiss()
        app.push_screen(
            Finder(kind), lambda name: app.choose(profile_kind=kind, profile=name) if name else None
        )

    def _apply(self, kind: str, profile: str) -> None:
        self.dismiss()
        self.app.choose(profile_kind=kind, profile=profile)
