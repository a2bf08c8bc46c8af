"""What a method finds for a dataset, as arrays that are stored and mapped."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tagsense.core.arrays import Array, Rows, flatten, unflatten
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.posterior import Centres, Profiles, TagSpace, score_centres
from tagsense.core.scorers import Scores, score_senses
from tagsense.core.senses import SenseTable, context_id, sense_id
from tagsense.v1.common_pb2 import Item, Sense
from tagsense.v1.contextualisation_pb2 import SCORER_COSINE

_CONTEXT_TAGS = 10
_PAIRS_AT_ONCE = 1 << 18


class Level(NamedTuple):
    """The senses of tags, or the contexts of senses."""

    table: SenseTable
    centres: Centres
    examples: Rows  # typical items, most typical first

    @classmethod
    def stack(cls, levels: Sequence["Level"]) -> "Level":
        return cls(
            SenseTable.stack([level.table for level in levels]),
            Centres(*map(np.concatenate, zip(*(level.centres for level in levels), strict=True))),
            Rows.stack([level.examples for level in levels]),
        )

    def select(self, keys: Array, starts: Array, numbers: Array) -> "Level":
        """A level with these rows, made of the groups `numbers`."""
        table = self.table
        return Level(
            SenseTable(
                keys,
                starts,
                table.items[numbers],
                table.labels[numbers],
                table.members.take(numbers),
            ),
            Centres(*(part[numbers] for part in self.centres)),
            self.examples.take(numbers),
        )

    def score(
        self, space: TagSpace, keys: Array, tags: Array, profiles: Profiles, owners: Array
    ) -> Scores:
        spans = self.table.spans(keys)
        return score_centres(space, self.centres, self.table.members, spans, tags, profiles, owners)


class UsageModel(NamedTuple):
    space: TagSpace
    senses: Level
    contexts: Level
    clarity: Array  # by row of the senses' table: how clearly the tag splits
    vague: Array  # likewise: whether it goes with so many things that it means none

    def score_senses(self, tags: Array, profiles: Profiles, owners: Array) -> Scores:
        return self.senses.score(self.space, tags, tags, profiles, owners)


class Correction(NamedTuple):
    """One tag's senses after operators' decisions, and the place among them of what was found."""

    build: "Build"  # of this tag alone
    senses: Array  # by found sense
    promoted: Mapping[int, int]  # by found context's number
    pinned: Mapping[int, int]  # by item


@dataclass(frozen=True)
class Build:
    """The arrays are always as the method found them. `of` gives a tag as it was corrected."""

    senses: SenseTable
    usage: UsageModel | None = None
    lasting_numbers: Array | None = None
    corrections: Mapping[int, Correction] = field(default_factory=dict)  # by tag
    texts: Sequence[str] = ()  # the labels that are not tags; the label `~n` is `texts[n]`

    @classmethod
    def load(cls, arrays: dict[str, Array]) -> "Build":
        if "vague" not in arrays:
            return cls(unflatten(SenseTable, arrays), None, arrays["numbers"])
        usage = unflatten(UsageModel, arrays)
        return cls(usage.senses.table, usage, arrays["numbers"])

    def arrays(self) -> dict[str, Array]:
        return flatten(self.usage or self.senses) | {"numbers": self.numbers}

    @cached_property
    def numbers(self) -> Array:
        """By sense: the number in its id. With no history, senses are numbered by share."""
        if self.lasting_numbers is not None:
            return self.lasting_numbers
        table = self.senses
        return (np.arange(len(table.items)) - table.starts[table.rows()] + 1).astype(np.int32)

    def of(self, tag: int) -> "Build":
        return self.corrections[tag].build if tag in self.corrections else self

    def corrected_among(self, tags: Array) -> list[tuple[int, Array]]:
        """Each corrected tag, with its positions in `tags`."""
        if not self.corrections:
            return []
        corrected = [tag for tag in np.unique(tags).tolist() if tag in self.corrections]
        return [(tag, np.flatnonzero(tags == tag)) for tag in corrected]

    @cached_property
    def row_counts(self) -> Array:
        """How many senses each tag in the table has, as corrected."""
        counts = np.diff(self.senses.starts)
        for tag, correction in self.corrections.items():
            counts[self.senses.keys.searchsorted(np.int32(tag))] = len(correction.build.numbers)
        return counts

    def names(self, folksonomy: Folksonomy, tag: int) -> list[tuple[str, str]]:
        """The id and the label of each of the tag's senses."""
        build = self.of(tag)
        name, labels = folksonomy.tags[tag], build.senses.labels
        return [
            (sense_id(name, build.numbers[sense]), build.label(folksonomy, labels[sense]))
            for sense in build.senses.senses_of(tag)
        ]

    def label(self, folksonomy: Folksonomy, label: int) -> str:
        return folksonomy.tags[label] if label >= 0 else self.texts[~label]

    def is_vague(self, tag: int) -> bool:
        if self.usage is None or len(self.of(tag).senses.senses_of(tag)) != 1:
            return False
        return bool(self.usage.vague[np.searchsorted(self.senses.keys, np.int32(tag))])

    def messages(self, folksonomy: Folksonomy, tag: int) -> list[Sense]:
        if tag in self.corrections:
            return self.of(tag).messages(folksonomy, tag)
        numbers = self.senses.senses_of(tag)
        total = int(self.senses.items[numbers.start : numbers.stop].sum())
        senses = []
        for number in numbers:
            sense = self._message(folksonomy, self.senses, number, total)
            sense.id = sense_id(folksonomy.tags[tag], self.numbers[number])
            senses.append(sense)
            if self.usage is None:
                continue
            sense.examples.extend(_examples(folksonomy, self.usage.senses, number))
            contexts = self.usage.contexts
            for place, inner in enumerate(contexts.table.senses_of(number), 1):
                context = self._message(folksonomy, contexts.table, inner, total)
                del context.tags[_CONTEXT_TAGS:]
                context.id = context_id(sense.id, place)
                context.examples.extend(_examples(folksonomy, contexts, inner))
                sense.contexts.append(context)
        return senses

    def item_senses(self, folksonomy: Folksonomy, tags: Array, items: Array) -> Array:
        """The sense, or -1, that each tag has on its item by default, as found."""
        first, last = self.senses.spans(tags)
        chosen = np.where(last > first, first, -1)
        ambiguous = np.flatnonzero(last - first > 1)
        ambiguous = ambiguous[np.argsort(items[ambiguous], kind="stable")]
        for start in range(0, len(ambiguous), _PAIRS_AT_ONCE):
            rows = ambiguous[start : start + _PAIRS_AT_ONCE]
            chosen[rows] += self._score_items(folksonomy, tags[rows], items[rows]).best
        return chosen

    def item_contexts(self, folksonomy: Folksonomy, tag: int, items: Array) -> tuple[Array, Array]:
        """Likewise for one tag, with the context too."""
        assert self.usage is not None
        tags, level = np.full(len(items), tag, np.int32), self.usage.contexts
        senses = self.item_senses(folksonomy, tags, items).astype(np.int32)
        profiles, owners = item_profiles(folksonomy, items), np.arange(len(items), dtype=np.int32)
        scores = level.score(self.usage.space, senses, tags, profiles, owners)
        return senses, np.where(scores.informed, scores.chosen(level.table, senses), -1)

    def _score_items(self, folksonomy: Folksonomy, tags: Array, items: Array) -> Scores:
        distinct, owners = np.unique(items, return_inverse=True)
        profiles, owners = item_profiles(folksonomy, distinct), owners.astype(np.int32)
        if self.usage:
            return self.usage.score_senses(tags, profiles, owners)
        tag_count = len(folksonomy.tags)
        return score_senses(self.senses, tags, profiles.tags, owners, tag_count, SCORER_COSINE)

    def _message(self, folksonomy: Folksonomy, table: SenseTable, number: int, total: int) -> Sense:
        return Sense(
            label=self.label(folksonomy, table.labels[number]),
            share=table.items[number] / total,
            items=int(table.items[number]),
            tags=folksonomy.weighted_tags(*table.members.row(number)),
        )


def item_profiles(folksonomy: Folksonomy, items: Array) -> Profiles:
    counts = folksonomy.item_tags.take(items)
    taggers = folksonomy.item_users.take(items)
    return Profiles(
        counts._replace(values=counts.values.astype(float)), taggers, items.astype(np.int32)
    )


def _examples(folksonomy: Folksonomy, level: Level, number: int) -> list[Item]:
    return [folksonomy.item(item) for item in level.examples.row(number)[0].tolist()]
