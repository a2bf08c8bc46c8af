"""How alike two partitions of the same rows are, from the table of their joint counts."""

import numpy as np

from tagsense.core.arrays import Array


def joint_counts(found: Array, true: Array) -> Array:
    """Rows by the group found and by the true group. Groups are numbered from 0."""
    counts = np.zeros((found.max() + 1, true.max() + 1), np.int64)
    np.add.at(counts, (found, true), 1)
    return counts


def adjusted_rand_index(counts: Array) -> float:
    both, found, true, every = map(_pairs, (counts, counts.sum(1), counts.sum(0), counts.sum()))
    if both == found == true:  # the partitions are equal, and the formula may give 0 / 0
        return 1.0
    expected = found * true / every
    return (both - expected) / ((found + true) / 2 - expected)


def b_cubed(counts: Array) -> float:
    """The harmonic mean of the rows' mean precision and their mean recall."""
    precision, recall = _purity(counts, axis=1), _purity(counts, axis=0)
    return 2 * precision * recall / (precision + recall)


def _purity(counts: Array, axis: int) -> float:
    return float(((counts**2).sum(axis) / counts.sum(axis).clip(min=1)).sum() / counts.sum())


def _pairs(sizes: Array) -> int:
    return int((sizes * (sizes - 1) // 2).sum())
