"""Replays operators' decisions about one tag on top of the senses that were found."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from tagsense.core.arrays import Array
from tagsense.core.builds import Build
from tagsense.core.errors import FailedPreconditionError
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.senses import sense_id
from tagsense.core.text import normalise_tag
from tagsense.v1 import curation_pb2 as pb

# Promoted senses are numbered from here, clear of the numbers that builds give.
FIRST_PROMOTED = 1_000_000
ABOUT_SENSES = (pb.ACTION_RENAME, pb.ACTION_MERGE, pb.ACTION_PROMOTE, pb.ACTION_PIN)


def promoted_number(promotion: pb.Decision) -> int:
    return int(promotion.into.rpartition("#")[2])


@dataclass(eq=False)
class Draft:
    """A sense as decided. Its parts are numbers of senses and contexts in the build as found."""

    number: int
    label: int | str  # a tag, or an operator's text
    senses: list[int] = field(default_factory=list)
    contexts: list[int] = field(default_factory=list)
    pins: set[int] = field(default_factory=set)


class TagDraft:
    def __init__(
        self, folksonomy: Folksonomy, found: Build, tag: int, decisions: Iterable[pb.Decision]
    ) -> None:
        assert found.usage is not None
        self._folksonomy, self.found, self.usage, self.tag = folksonomy, found, found.usage, tag
        self.senses = [
            Draft(int(found.numbers[sense]), int(found.senses.labels[sense]), [sense])
            for sense in found.senses.senses_of(tag)
        ]
        self.items = folksonomy.tag_items.row(tag)[0]
        self.problems: dict[int, str] = {}  # by id: why a decision does not apply
        for decision in decisions:
            if decision.action in ABOUT_SENSES and decision.tag == folksonomy.tags[tag]:
                try:
                    self.apply(decision)
                except FailedPreconditionError as error:
                    self.problems[decision.id] = str(error)

    def places(self, items: Array) -> list[tuple[int, int]]:
        """Each item's sense and context, as found."""
        senses, contexts = self.found.item_contexts(self._folksonomy, self.tag, items)
        return list(zip(senses.tolist(), contexts.tolist(), strict=True))

    def apply(self, decision: pb.Decision) -> None:
        """Changes nothing if it raises."""
        if decision.action == pb.ACTION_PROMOTE:
            self._promote(decision)
            return
        sense = self._find(decision.sense)
        if decision.action == pb.ACTION_RENAME:
            self._check_free(decision.label, sense)
            sense.label = decision.label
        elif decision.action == pb.ACTION_MERGE:
            kept = self._find(decision.into)
            if kept is sense:
                raise FailedPreconditionError("A sense cannot be merged into itself.")
            self.senses.remove(sense)
            kept.senses += sense.senses
            kept.contexts += sense.contexts
            kept.pins |= sense.pins
        else:
            if (item := self._find_item(decision.item)) is None:
                raise FailedPreconditionError(f"Item {decision.item!r} does not have this tag.")
            for other in self.senses:
                other.pins.discard(item)
            sense.pins.add(item)

    def id_of(self, sense: Draft) -> str:
        return sense_id(self._folksonomy.tags[self.tag], sense.number)

    def label_of(self, sense: Draft) -> str:
        return sense.label if isinstance(sense.label, str) else self._folksonomy.tags[sense.label]

    def holder(self, sense: int, context: int) -> Draft:
        """Where the decisions put what was found in this sense and context."""
        promoted = (draft for draft in self.senses if context in draft.contexts)
        return next(promoted, None) or next(draft for draft in self.senses if sense in draft.senses)

    def _find(self, name: str) -> Draft:
        for sense in self.senses:
            if self.id_of(sense) == name:
                return sense
        raise FailedPreconditionError(f"The sense {name} no longer exists.")

    def _find_item(self, name: str) -> int | None:
        """Among the tag's own."""
        if (item := self._folksonomy.items.find(name)) is None:
            return None
        place = self.items.searchsorted(np.int32(item))
        return item if item in self.items[place : place + 1] else None

    def _check_free(self, label: str, owner: Draft | None) -> None:
        """Senses are looked up by normalised label or by id, so a label must be neither."""
        tag, _, number = normalise_tag(label).rpartition("#")
        if tag == self._folksonomy.tags[self.tag] and number.isdigit():
            raise FailedPreconditionError(f"The label {label!r} would be taken for a sense's id.")
        if any(
            normalise_tag(self.label_of(sense)) == normalise_tag(label)
            for sense in self.senses
            if sense is not owner
        ):
            raise FailedPreconditionError(f"Another sense of this tag is called {label!r}.")

    def _promote(self, decision: pb.Decision) -> None:
        anchors = {item for item in map(self._find_item, decision.anchors) if item is not None}
        held = [context for _, context in self.places(np.array(sorted(anchors), np.int32))]
        context, count = Counter(held).most_common(1)[0] if held else (-1, 0)
        if context < 0 or 2 * count <= len(held):
            raise FailedPreconditionError(
                "The items of the promoted context are no longer one context."
            )
        if any(context in sense.contexts for sense in self.senses):
            raise FailedPreconditionError("That context is a sense already.")
        self._check_free(decision.label, None)
        self.senses.append(Draft(promoted_number(decision), decision.label, contexts=[context]))
