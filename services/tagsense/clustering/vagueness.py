"""Tells the tags that mean nothing by themselves, such as `toread`, from ambiguous ones."""

import numpy as np
from scipy import sparse

from tagsense.clustering.grouping import Groups
from tagsense.clustering.sampling import Sample
from tagsense.core.arrays import Array, Rows, starts_of
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.posterior import EXACT, Profiles, TagSpace, embed

_LEAST_ITEMS = 20
# Items are spread like the collection's if they are less distinct than this. The second figure
# needs many items, as the groups of a small tag look loose by chance.
_UNIFORM, _NEARLY_UNIFORM, _MANY_ITEMS = 0.01, 0.025, 200
_LOOSE = 0.11
_MOST_SENSES, _MOST_SENSES_IF_UBIQUITOUS = 12, 3
_BACKGROUND_ITEMS = 5000


def background(folksonomy: Folksonomy, space: TagSpace, priorities: Array) -> Array:
    """For each fold, the mean direction of the collection's items."""
    items = np.argsort(-priorities, kind="stable")[:_BACKGROUND_ITEMS].astype(np.int32)
    counts = folksonomy.item_tags.take(items)
    profiles = Profiles(
        counts._replace(values=counts.values * 1.0), folksonomy.item_users.take(items)
    )
    means = np.zeros(space.vectors.shape[::2])
    for fold in np.unique(space.folds):
        # The fold's rarest tag chooses the vectors, and leaving it out changes next to nothing.
        rarest = np.where(space.folds == fold, folksonomy.uses, np.inf).argmin()
        asked = np.full(len(items), rarest, np.int32)
        directions, lengths = embed(space, asked, profiles, np.arange(len(items), dtype=np.int32))
        means[fold] = directions.sum(axis=0, dtype=float) / max(np.count_nonzero(lengths), 1)
    return means


def set_aside_vague(
    groups: Groups, sample: Sample, backgrounds: Array, ubiquitous: Array
) -> tuple[Groups, Array]:
    """Gives each vague tag one sense, with its groups as contexts. Also says which those are.

    A tag is vague if its items are spread like the whole collection's, or over too many groups.
    So is a ubiquitous one, unless a few clear senses show that the collection is about it.
    """
    rows, sizes = sample.rows(), np.diff(sample.starts)
    cells, cell_numbers, counts = np.unique(
        rows << 32 | groups.senses.clip(0), return_inverse=True, return_counts=True
    )
    starts = starts_of(np.bincount(cells >> 32, minlength=len(sizes)))
    shares = Rows(starts, cells, counts / sizes[cells >> 32])
    effective = np.exp(shares._replace(values=-shares.values * np.log(shares.values)).sums())
    offsets = sample.directions - backgrounds.astype(np.float32)[rows]
    distinctness = _distinctness(sample.tags, offsets, rows, len(sizes))
    within = _distinctness(sample.tags, offsets, cell_numbers, len(cells))
    cohesion = shares._replace(values=shares.values * within).sums()
    loose = cohesion < _LOOSE
    # A tag that a whole collection is about is uniform too, but has a few tight groups.
    uniform = (distinctness < _UNIFORM) & (loose | (effective > 4))
    uniform |= (distinctness < _NEARLY_UNIFORM) & loose & (sizes >= _MANY_ITEMS)
    vagueness = np.maximum(
        uniform * (1 - distinctness.clip(0) / _NEARLY_UNIFORM), 1 - _MOST_SENSES / effective
    )
    clear = (effective > 1) & (effective.round() <= _MOST_SENSES_IF_UBIQUITOUS) & ~loose
    vagueness[ubiquitous & ~clear] = 1
    vague = (vagueness > 0) & (sizes >= _LEAST_ITEMS)
    regrouped = Groups(
        senses=np.where(vague[rows], 0, groups.senses),
        contexts=np.where((vague & (effective > 1))[rows], groups.senses, groups.contexts),
        clarity=np.where(vague, vagueness, groups.clarity),
    )
    return regrouped, vague


def _distinctness(tags: Rows, offsets: Array, sets: Array, count: int) -> Array:
    """The mean similarity of two different items of each set. `offsets` are from the background."""
    sizes = np.bincount(sets, minlength=count)
    belongs = sparse.csr_array(
        (np.ones(len(sets), np.float32), np.argsort(sets, kind="stable"), starts_of(sizes)),
        shape=(count, len(sets)),
    )
    related = ((belongs @ offsets) ** 2).sum(axis=1) - belongs @ (offsets**2).sum(axis=1)
    weights = sparse.csr_array(
        (tags.values, tags.ids, tags.starts), shape=(len(sets), tags.ids.max(initial=0) + 1)
    )
    shared = ((belongs @ weights) ** 2).sum(axis=1) - sizes
    return np.asarray(((1 - EXACT) * related + EXACT * shared) / (sizes * (sizes - 1)).clip(1))
