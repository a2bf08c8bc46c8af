"""The tags of a profile that count most for each sense, with their parts of the evidence."""

import numpy as np

from tagsense.core.arrays import Array, Rows
from tagsense.core.builds import UsageModel
from tagsense.core.posterior import tag_weights
from tagsense.core.senses import SenseTable

_SHOWN = 5


def shared_tags(table: SenseTable, senses: range, profile: Rows) -> list[tuple[Array, Array]]:
    return _strongest(profile.ids, _memberships(table, senses, profile.ids) * profile.values)


def related_tags(
    model: UsageModel, tag: int, senses: range, profile: Rows
) -> list[tuple[Array, Array]]:
    """A tag counts for the sense that it fits best, by its margin over the next."""
    space, centres, span = model.space, model.senses.centres, slice(senses.start, senses.stop)
    weights = tag_weights(space, profile) * (profile.ids != tag)
    vectors = space.vectors[space.folds[tag], space.slots[profile.ids]].astype(np.float32)
    cosines = centres.directions[span] @ vectors.T / np.linalg.norm(vectors, axis=1).clip(1)
    fits = centres.direction_weights[span, None] * cosines
    fits += centres.member_weights[span, None] * _memberships(
        model.senses.table, senses, profile.ids
    )
    runner_up = np.sort(fits, axis=0)[-2].clip(0) if len(senses) > 1 else 0
    return _strongest(profile.ids, (fits - runner_up).clip(0) * weights)


def _memberships(table: SenseTable, senses: range, tags: Array) -> Array:
    """Senses by `tags`, which are in order."""
    members = table.members.take(np.array(senses, int))
    places = tags.searchsorted(members.ids).clip(max=len(tags) - 1)
    found = tags[places] == members.ids
    weights = np.zeros((len(senses), len(tags)))
    weights[members.owners()[found], places[found]] = members.values[found]
    return weights


def _strongest(tags: Array, parts: Array) -> list[tuple[Array, Array]]:
    strongest = []
    for row in parts:
        shown = np.argsort(-row, kind="stable")[: min(_SHOWN, np.count_nonzero(row))]
        strongest.append((tags[shown], row[shown] / (row.sum() or 1)))
    return strongest
