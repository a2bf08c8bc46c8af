"""What a method finds for a dataset, as arrays that are stored and mapped."""

from typing import NamedTuple

import numpy as np

from tagsense.core.arrays import Array, Rows, flatten, unflatten
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.posterior import Centres, Profiles, TagSpace, score_centres
from tagsense.core.scorers import Scores
from tagsense.core.senses import SenseTable, context_id, sense_id
from tagsense.v1.common_pb2 import Item, Sense

_CONTEXT_TAGS = 10


class Level(NamedTuple):
    """The senses of tags, or the contexts of senses."""

    table: SenseTable
    centres: Centres
    examples: Rows  # typical items, most typical first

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


class Build(NamedTuple):
    senses: SenseTable
    usage: UsageModel | None = None

    @classmethod
    def load(cls, arrays: dict[str, Array]) -> "Build":
        if "vague" not in arrays:
            return cls(unflatten(SenseTable, arrays))
        usage = unflatten(UsageModel, arrays)
        return cls(usage.senses.table, usage)

    def arrays(self) -> dict[str, Array]:
        return flatten(self.usage or self.senses)

    def is_vague(self, tag: int) -> bool:
        if self.usage is None or not self.senses.senses_of(tag):
            return False
        return bool(self.usage.vague[np.searchsorted(self.senses.keys, np.int32(tag))])

    def messages(self, folksonomy: Folksonomy, tag: int) -> list[Sense]:
        numbers = self.senses.senses_of(tag)
        total = int(self.senses.items[numbers.start : numbers.stop].sum())
        senses = []
        for position, number in enumerate(numbers, 1):
            sense = _message(folksonomy, self.senses, number, total)
            sense.id = sense_id(folksonomy.tags[tag], position)
            senses.append(sense)
            if self.usage is None:
                continue
            sense.examples.extend(_examples(folksonomy, self.usage.senses, number))
            contexts = self.usage.contexts
            for place, inner in enumerate(contexts.table.senses_of(number), 1):
                context = _message(folksonomy, contexts.table, inner, total)
                del context.tags[_CONTEXT_TAGS:]
                context.id = context_id(sense.id, place)
                context.examples.extend(_examples(folksonomy, contexts, inner))
                sense.contexts.append(context)
        return senses


def _message(folksonomy: Folksonomy, table: SenseTable, number: int, total: int) -> Sense:
    return Sense(
        label=folksonomy.tags[table.labels[number]],
        share=table.items[number] / total,
        items=int(table.items[number]),
        tags=folksonomy.weighted_tags(*table.members.row(number)),
    )


def _examples(folksonomy: Folksonomy, level: Level, number: int) -> list[Item]:
    return [folksonomy.item(item) for item in level.examples.row(number)[0].tolist()]
