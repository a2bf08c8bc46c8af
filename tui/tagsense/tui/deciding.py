"""What the screens that change decisions share."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from textual.content import Content

from tagsense.tui.asking import Asker
from tagsense.tui.decision_wording import sentence
from tagsense.tui.styling import link
from tagsense.tui.wording import printable

if TYPE_CHECKING:
    from tagsense.client import Client
    from tagsense.tui.app import TagsenseApp
    from tagsense.tui.page import Page
    from tagsense.v1.curation_pb2 import Decision

Reply = TypeVar("Reply")


class Decider:
    """Remembers its own decisions, so that undoing never takes back another operator's."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._made: list[tuple[str, int]] = []
        self._busy = False

    def decide(self, call: Callable[[Client, str], Decision]) -> None:
        dataset = self._page.choices.dataset

        def done(decision: Decision) -> str:
            self._made.append((dataset, decision.id))
            return f"Decided: {sentence(decision)}"

        self.run(lambda client: call(client, dataset), done)

    def undo_last(self) -> None:
        if not self._made:
            tell(self._page.app, "You have decided nothing on this screen to undo.")
        elif not self._busy:
            self.undo(*self._made.pop())

    def undo(self, dataset: str, decision: int) -> None:
        self.run(
            lambda client: client.undo(decision, dataset=dataset),
            lambda undone: f"Undone: {sentence(undone)}",
        )

    def run(self, call: Callable[[Client], Reply], outcome: Callable[[Reply], str]) -> None:
        """One at a time, so that a key pressed twice does not decide twice."""
        app = self._page.app
        if self._busy:
            tell(app, "Not done: the last change is still being stored.")
            return

        def done(reply: Reply) -> None:
            self._busy = False
            tell(app, outcome(reply))
            app.data_changed()

        def refused(error: Exception) -> None:
            self._busy = False
            app.notify(printable(str(error)), title="Not done", severity="error", markup=False)

        self._busy = True
        # The app asks, so that the outcome is told even if the screen has been left by then.
        Asker(app, app.link).ask("decision", call, done, refused)


def tell(app: TagsenseApp, text: str) -> None:
    app.notify(printable(text), markup=False)


def key_hints(*keys: tuple[str, str]) -> Content:
    """Keys that the footer has no room for, each with the name of its screen's action."""
    return Content("  ").join(
        Content.assemble((f"{key} ", "bold $text-accent"), link(action, f"screen.{action}"))
        for key, action in keys
    )


def explore(app: TagsenseApp, tag: str) -> None:
    """Explore may be underneath the screen that asks, where going to it would show nothing."""
    if app.current_mode == "explore":
        for _ in app.screen_stack[1:]:
            app.pop_screen()
    app.action_explore(tag)
