"""Draws the items that stand for each tag, and describes them by their other tags."""

from typing import NamedTuple

import numpy as np

from tagsense.core.arrays import Array, Rows
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.posterior import Profiles, TagSpace, embed, tag_weights

_SAMPLE = 500
# A group is one person's habit if it has less than this share, and they tagged this much of it.
_SMALL_SHARE, _HABIT = 0.05, 0.4


class Sample(NamedTuple):
    """Some items of each of a block of tags: rows `starts[t]:starts[t + 1]` for the tag `t`."""

    starts: Array
    items: Array
    directions: Array  # unit vectors
    tags: Rows  # the item's other tags, weighted to unit length
    witnesses: Array  # who tagged the item; a negative number of its own if that is no one person
    support: Array  # how far the item counts as a separate witness

    def rows(self) -> Array:
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))


def draw(
    folksonomy: Folksonomy, space: TagSpace, priorities: Array, tags: Array
) -> tuple[Sample, Sample]:
    """Each tag's items of highest priority, among those that have another telling tag.

    They come twice: as any profile is seen, and with the tag's regular companions stressed.
    """
    tagged = folksonomy.tag_items.take(tags)
    drawn = tagged._replace(values=priorities[tagged.ids]).heaviest(4 * _SAMPLE)
    others = folksonomy.item_tags.take(drawn.ids)
    others = others.where(
        (space.specificity[others.ids] > 0) & (others.ids != tags[drawn.owners()][others.owners()])
    )
    kept = drawn._replace(values=np.arange(len(drawn.ids))).where(others.lengths() > 0)
    kept = kept.take(np.arange(len(tags)), _SAMPLE)
    others, taggers = others.take(kept.values), folksonomy.item_users.take(kept.ids)
    witnesses = -1 - kept.ids
    few = np.flatnonzero((taggers.lengths() > 0) & (taggers.lengths() <= 2))
    witnesses[few] = taggers.ids[taggers.starts[few]]
    support = _support(witnesses, kept)
    stress = _stress(folksonomy, kept, others, support)

    def describe(counts: Rows) -> Sample:
        each = np.arange(counts.height, dtype=np.int32)
        directions, lengths = embed(space, tags[kept.owners()], Profiles(counts, taggers), each)
        unit = counts._replace(values=tag_weights(space, counts) / lengths[counts.owners()])
        return Sample(kept.starts, kept.ids, directions, unit, witnesses, support)

    # A weight is the square root of a count.
    plain, stressed = (others._replace(values=others.values * x) for x in (1.0, stress**2))
    return describe(plain), describe(stressed)


def without_habits(sample: Sample, senses: Array) -> Array:
    """Dissolves each small group that is one person's habit."""
    rows = sample.rows()
    _, groups, sizes = np.unique(rows << 32 | senses + 1, return_inverse=True, return_counts=True)
    _, pairs, counts = np.unique(
        (groups << 32) + sample.witnesses, return_inverse=True, return_counts=True
    )
    one_sided = np.bincount(groups, counts[pairs] >= _HABIT * sizes[groups]) > 0
    small = sizes[groups] < _SMALL_SHARE * np.diff(sample.starts)[rows]
    return np.where(one_sided[groups] & small, -1, senses)


def _support(witnesses: Array, drawn: Rows) -> Array:
    """The items of a tag's heaviest users count for less."""
    rows = drawn.owners().astype(np.int64)
    _, inverse, counts = np.unique(
        (rows << 32) + witnesses, return_inverse=True, return_counts=True
    )
    support = drawn._replace(values=counts[inverse] ** -0.5)
    means = support.sums() / drawn.lengths().clip(1)
    return np.asarray(support.values / means[rows]).clip(max=1.0)


def _stress(folksonomy: Folksonomy, drawn: Rows, others: Rows, support: Array) -> Array:
    """A companion counts for more, the further above chance it is on the tag's other items."""
    rows, own = drawn.owners().astype(np.int64)[others.owners()], support[others.owners()]
    pairs = np.unique(rows << 32 | others.ids, return_inverse=True)[1]
    elsewhere = np.bincount(pairs, own)[pairs] - own
    starts = folksonomy.tag_items.starts
    chance = (
        drawn.lengths()[rows]
        * (starts[others.ids + 1] - starts[others.ids])
        / len(folksonomy.items)
    )
    return np.asarray(1 + np.log((elsewhere / chance).clip(1)) * elsewhere / (elsewhere + 2))
