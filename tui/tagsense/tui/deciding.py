"""Storing and undoing decisions."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tagsense.tui.decision_wording import sentence

if TYPE_CHECKING:
    from tagsense.client import Client
    from tagsense.tui.app import TagsenseApp
    from tagsense.v1.curation_pb2 import Decision

STORING = "Storing the last decision"


class Decider:
    """Remembers its own decisions, so that undoing never takes back another operator's."""

    def __init__(self, app: TagsenseApp) -> None:
        self._app = app
        self._made: list[tuple[str, int]] = []

    def decide(self, call: Callable[[Client, str], Decision]) -> None:
        """`call` is given the client and the dataset."""
        dataset = self._app.choices.dataset

        def done(decision: Decision) -> str:
            self._made.append((dataset, decision.id))
            return f"Decided: {sentence(decision)}"

        self._app.jobs.change(STORING, lambda client: call(client, dataset), done)

    def undo_last(self) -> None:
        if not self._made:
            self._app.tell("You have decided nothing on this screen to undo.")
        elif STORING not in self._app.jobs.running:
            undo(self._app, *self._made.pop())


def undo(app: TagsenseApp, dataset: str, decision: int) -> None:
    app.jobs.change(
        STORING,
        lambda client: client.undo(decision, dataset=dataset),
        lambda undone: f"Undone: {sentence(undone)}",
    )
