"""Edits the shared profile: whose it is or which tags it has, and their weighting."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.content import Content
from textual.widgets import Input, Static

from tagsense.core.errors import InvalidArgumentError
from tagsense.tui.page import Page
from tagsense.tui.styling import key_hint, plain, switch
from tagsense.tui.wording import printable

if TYPE_CHECKING:
    from tagsense.client import Client

WEIGHTINGS = ["tf", "tfidf", "bm25"]
_LARGEST_FILE = 500_000  # characters


class ProfileEditor(VerticalGroup):
    """Typed text is shared only once it is valid, so other screens never see half of it."""

    DEFAULT_CSS = """
    ProfileEditor Input > .input--placeholder { color: $text-muted; }
    ProfileEditor Static {
        height: 1; link-style: none; text-wrap: nowrap; text-overflow: ellipsis;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,down", "screen.focus('#tags')", "Leave the field", key_display="esc"),
    ]

    def __init__(self, page: Page) -> None:
        super().__init__(classes="pane")
        self.border_title = "Profile"
        self._page = page
        self._shared = ("profile", "")
        self._note = self._problem = ""

    def compose(self) -> ComposeResult:
        yield Static(id="sources")
        yield Input(
            placeholder="Press e and type tags: books=0.3, sci-fi=0.7",
            compact=True,
            select_on_focus=False,
        )
        yield Static(id="hint")

    def follow(self) -> None:
        """Shows the shared choices, leaving alone what is being typed."""
        choices = self._page.choices
        if self._shared != (choices.profile_kind, choices.profile):
            self._shared = (choices.profile_kind, choices.profile)
            self._page.drop("typed")
            self._fill(choices.profile if choices.profile_kind == "profile" else "")
            self._complain("")
        self.query_one("#sources", Static).update(_sources(choices.weighting))

    def say(self, note: str) -> None:
        """A problem with the text takes the note's place while it lasts."""
        self._note = note
        self._complain(self._problem)

    def read(self, path: Path) -> None:
        def loaded(reply: str | InvalidArgumentError) -> None:
            if isinstance(reply, str):
                self._fill(reply)
                self._offer(reply)
            else:
                self._complain(str(reply))

        self._page.ask("typed", lambda _: _read(path), loaded)

    def on_input_changed(self, event: Input.Changed) -> None:
        self._offer(event.value.strip())

    def on_input_submitted(self) -> None:
        self.screen.focus_next()

    def _offer(self, text: str) -> None:
        options = self._page.choices.method_options()

        def problem_with(client: Client) -> str:
            try:
                client.contextualise(profile=text, **options)
            except InvalidArgumentError as error:
                return str(error)
            return ""

        def checked(problem: str) -> None:
            self._complain(problem)
            if not problem:
                self._shared = ("profile", text)
                self._page.app.use_profile("profile", text)

        if options["dataset"]:
            self._page.ask("typed", problem_with, checked)

    def _fill(self, text: str) -> None:
        field = self.query_one(Input)
        with field.prevent(Input.Changed):
            field.value = printable(text)
            field.cursor_position = len(field.value)

    def _complain(self, problem: str) -> None:
        self._problem = problem
        hint = (
            plain(f"… {problem}", "$text-accent") if problem else plain(self._note, "$text-muted")
        )
        self.query_one("#hint", Static).update(hint)


def _sources(weighting: str) -> Content:
    weightings = switch(WEIGHTINGS, weighting, "screen.weigh")
    return Content("   ").join(
        [
            key_hint("u", "User…", "screen.pick('user')"),
            key_hint("i", "Item…", "screen.pick('item')"),
            key_hint("o", "File…", "screen.open"),
            key_hint("e", "Type", "screen.edit"),
            key_hint("w", "Weighting ", "screen.weigh") + weightings,
        ]
    )


def _read(path: Path) -> str | InvalidArgumentError:
    """The file's lines as one, or what is wrong with it."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(_LARGEST_FILE + 1)
    except UnicodeError:
        return InvalidArgumentError(f"{path.name} is not UTF-8 text.")
    except OSError as error:
        return InvalidArgumentError(f"Cannot read {path.name}: {error.strerror}.")
    if len(text) > _LARGEST_FILE:
        return InvalidArgumentError(f"{path.name} is too large for a profile.")
    lines = (line.strip().rstrip(",") for line in text.split("\n"))
    return ", ".join(filter(None, lines)) or InvalidArgumentError(f"{path.name} holds no tags.")
