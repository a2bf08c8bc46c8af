"""Resolves and ranks one tag as `search` does, and marks the answers."""

import numpy as np
import polars as pl

from tagsense.contextualisation.published import Steps, merged
from tagsense.contextualisation.resolving import Resolver
from tagsense.contextualisation.searching import rank_items
from tagsense.core.arrays import Array
from tagsense.core.posterior import Profiles
from tagsense.v1.contextualisation_pb2 import ResolveResponse, Scoring

RETRIEVED = 10


class Judge:
    def __init__(self, resolver: Resolver, scoring: Scoring, tag: int, known: pl.DataFrame) -> None:
        """`known` has the true `sense` of the tag on each `item` that can be judged."""
        folksonomy, self._steps, self._tag = resolver.folksonomy, Steps.of(scoring), tag
        self._senses = resolver.build.messages(folksonomy, tag)
        if self._steps.alpha is not None:
            self._senses = merged(self._senses, self._steps.alpha)
            resolver = Resolver.from_messages(folksonomy, {tag: self._senses}, scoring)
        self._resolver = resolver

        self._items = folksonomy.tag_items.row(tag)[0]
        places, true = self._items.searchsorted(known["item"].to_numpy()), known["sense"].to_numpy()
        self._places, self._true = places, true
        self._judged = np.bincount(places, minlength=len(self._items)) > 0
        self._found = resolver.best_for_tagged(tag)
        # A sense counts as the most common true sense of its items.
        self._meanings = {
            sense.id: int(np.bincount(given).argmax())
            for position, sense in enumerate(self._senses)
            if len(given := true[self._found[places] == position])
        }

    def resolve(self, profile: Profiles) -> ResolveResponse:
        reply = ResolveResponse()
        self._resolver.rank(self._tag, self._senses, profile, reply)
        return reply

    def is_right(self, reply: ResolveResponse, meant: int) -> bool:
        return bool(reply.matches) and self._meanings.get(reply.matches[0].sense.id) == meant

    def mark_lists(self, reply: ResolveResponse, meant: int, betas: list[float]) -> Array:
        """At each beta: the precision, the recall and the fraction classified."""
        right = np.bincount(self._places[self._true == meant], minlength=len(self._items)) > 0
        marks: dict[frozenset[str], tuple[float, float, float]] = {}
        rows = []
        for beta in betas:
            self._steps._replace(beta=beta).classify(reply)
            kept = frozenset(
                match.sense.id
                for match in reply.matches
                if match.score > 0 and not match.unclassified and not reply.no_evidence
            )
            if kept not in marks:  # most steps of beta change nothing
                marks[kept] = self._mark(reply, right, kept)
            rows.append(marks[kept])
        return np.array(rows)

    def _mark(
        self, reply: ResolveResponse, right: Array, kept: frozenset[str]
    ) -> tuple[float, float, float]:
        ranked = self._items.searchsorted(rank_items(self._resolver, self._tag, "", reply)[0])
        first = ranked[self._judged[ranked]][:RETRIEVED]
        if not len(first):
            return 0, 0, 0
        # The last entry is the one that an item with no sense, -1, picks.
        classified = np.array([*(sense.id in kept for sense in self._senses), False])
        hits = right[first].sum()
        return hits / len(first), hits / max(right.sum(), 1), classified[self._found[first]].mean()
