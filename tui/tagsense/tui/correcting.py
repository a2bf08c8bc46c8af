"""Corrections to one tag's senses. Each asks for what it lacks, then stores a decision."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tagsense.tui.deciding import Decider
from tagsense.tui.dialog import PickDialog, TextDialog

if TYPE_CHECKING:
    from tagsense.tui.app import TagsenseApp
    from tagsense.tui.styling import SenseStyles
    from tagsense.v1.common_pb2 import Item, Sense


class Corrector(Decider):
    def __init__(self, app: TagsenseApp, tag: str, styles: SenseStyles) -> None:
        super().__init__(app)
        self._tag, self._styles = tag, styles

    def rename(self, sense: Sense) -> None:
        def then(label: str) -> None:
            self.decide(lambda client, d: client.rename(self._tag, sense.id, label, dataset=d))

        self._app.push_screen(TextDialog("Rename the sense", sense.label, then))

    def promote(self, context: Sense) -> None:
        def then(label: str) -> None:
            self.decide(lambda client, d: client.promote(self._tag, context.id, label, dataset=d))

        self._app.push_screen(TextDialog("Promote the context to a sense", context.label, then))

    def merge(self, sense: Sense) -> None:
        def then(into: str) -> None:
            self.decide(lambda client, d: client.merge(self._tag, sense.id, into, dataset=d))

        self._pick(f"Merge {sense.label} into", then, without=sense.id)

    def pin(self, item: Item) -> None:
        def then(sense: str) -> None:
            self.decide(lambda client, d: client.pin(self._tag, item.id, sense, dataset=d))

        self._pick(f"Pin {item.title or item.id} to", then)

    def _pick(self, question: str, then: Callable[[str], object], without: str = "") -> None:
        names = self._styles.names()
        names.pop(without, None)
        if names:
            self._app.push_screen(PickDialog("Choose a sense", question, names, then))
        else:
            self._app.tell("The tag has no other sense.")
