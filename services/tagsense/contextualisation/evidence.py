"""The tags of a profile that count most for each sense, with their parts of the evidence."""

import numpy as np

from tagsense.core.arrays import Array, Rows, places_in
from tagsense.core.builds import UsageModel
from tagsense.core.posterior import margins
from tagsense.core.senses import SenseTable

Evidence = list[list[tuple[int, float]]]

_SHOWN = 5


def shared_tags(table: SenseTable, senses: range, tags: Array, weights: Array) -> Evidence:
    members = table.members.take(np.array(senses, int))
    places = places_in(tags, members.ids)
    found = places >= 0
    parts = np.zeros((len(senses), len(tags)))
    parts[members.owners()[found], places[found]] = members.values[found]
    return _strongest(tags, parts * weights)


def related_tags(
    model: UsageModel, tag: int, senses: range, profiles: Rows, owner: int
) -> Evidence:
    level = model.senses
    parts = margins(model.space, level.centres, level.table.members, senses, tag, profiles, owner)
    return _strongest(profiles.row(owner)[0], parts)


def _strongest(tags: Array, parts: Array) -> Evidence:
    ids, strongest = tags.tolist(), []
    orders = (-parts).argsort(kind="stable")[:, :_SHOWN]
    for row, order in zip(parts.tolist(), orders.tolist(), strict=True):
        total = sum(row)
        strongest.append([(ids[place], row[place] / total) for place in order if row[place] > 0])
    return strongest
