"""Makes ambiguity whose truth is known, by merging real tags into pseudo-tags."""

from dataclasses import replace

import numpy as np
import polars as pl

from tagsense.catalog.indexing import index
from tagsense.core.arrays import Array, Rows
from tagsense.core.errors import FailedPreconditionError
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.tables import Tables
from tagsense.evaluation.truth import Truth

_MOST_PLANTED = 80
# The fewest items for a tag to take part. A lower floor is tried if too few can be planted.
_FLOORS = (30, 20, 10)
_ENOUGH_PLANTED = 10
_FEWEST_PLANTED = 3
# How many tags each pseudo-tag is to merge, in turn.
_PARTS = (2, 2, 3)
# Parts are of like size, or the scores would mostly measure the draw.
_SIZE_RATIO = 10
# There is at most one pseudo-tag for this many candidates, so that controls are left over.
_CANDIDATES_EACH = 5


def plant(folksonomy: Folksonomy, tables: Tables, seed: int) -> tuple[Folksonomy, Truth]:
    """A copy of the dataset with pseudo-tags, each under the name of one of its parts."""
    groups, controls = choose(folksonomy.tag_items, seed)
    merged = np.arange(len(tables.tags))
    for group in groups:
        merged[group] = group[0]
    kept, new_ids = np.unique(merged, return_inverse=True)
    old, items = (tables.assignments[column].to_numpy() for column in ("tag", "item"))
    new = new_ids[old].astype(np.int32)
    assignments = tables.assignments.with_columns(tag=pl.Series(new)).sort(pl.all())
    copy = replace(tables, tags=tables.tags[kept], assignments=assignments)
    scored = np.isin(old, np.concatenate([*groups, controls]))
    return Folksonomy(index(copy)), Truth(new[scored], items[scored], old[scored])


def choose(tag_items: Rows, seed: int) -> tuple[list[list[int]], Array]:
    """The groups of tags to merge, and as many controls."""
    # Tags are numbered in name order, so the draw does not depend on the order of the rows.
    shuffled = np.random.default_rng(seed).permutation(tag_items.height)
    for floor in _FLOORS:
        candidates = shuffled[tag_items.lengths()[shuffled] >= floor]
        groups = _groups(tag_items, candidates.tolist())
        if len(groups) >= _ENOUGH_PLANTED:
            break
    if len(groups) < _FEWEST_PLANTED:
        raise FailedPreconditionError(
            "This dataset is too small to plant pseudo-tags in. That takes "
            f"{_FEWEST_PLANTED * _CANDIDATES_EACH} tags on {_FLOORS[-1]} items or more, with "
            f"{_FEWEST_PLANTED} pairs that share no item; it has {len(candidates):,} such tags "
            f"and {len(groups)} such pairs were found. Give known senses with --gold."
        )
    unmerged = candidates[~np.isin(candidates, np.concatenate(groups))]
    return groups, unmerged[: len(groups)]


def _groups(tag_items: Rows, free: list[int]) -> list[list[int]]:
    wanted = min(_MOST_PLANTED, len(free) // _CANDIDATES_EACH)
    sizes = tag_items.lengths()
    groups: list[list[int]] = []
    while free and len(groups) < wanted:
        group = [free.pop()]
        items = set(tag_items.row(group[0])[0].tolist())
        for tag in free:
            together = sizes[[*group, tag]]
            if together.max() > _SIZE_RATIO * together.min():
                continue
            if items.isdisjoint(more := tag_items.row(tag)[0].tolist()):
                group.append(tag)
                items.update(more)
                if len(group) == _PARTS[len(groups) % len(_PARTS)]:
                    break
        if len(group) > 1:
            groups.append(group)
            free = [tag for tag in free if tag not in group]
    return groups
