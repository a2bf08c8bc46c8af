"""Groups the sampled items of each tag into senses, and those of each sense into contexts."""

import math
from typing import NamedTuple

import numpy as np

from tagsense.clustering.sampling import Sample
from tagsense.core.arrays import Array
from tagsense.core.kernels import Kernel, in_place, subroutine
from tagsense.core.posterior import EXACT, SHARPNESS

# Mean similarities between the items of two groups, above which the groups are one.
_SEED, _SENSE, _CONTEXT = 0.15, 0.07, 0.05
# Added to that similarity, over the smaller group's support: few items must differ more.
_CAUTION = 0.3
# Items that shared a sense count as this much more alike, and others as this much less, so that a
# split near the threshold does not flip with every import.
_INERTIA = 0.01
_LEAST_ITEMS = 3
_TYPICAL_COHESION = 0.25


class Groups(NamedTuple):
    senses: Array  # by item: a number within its tag, or -1
    contexts: Array  # by item: a number within its tag, or -1
    clarity: Array  # by tag


def group(sample: Sample, earlier: Array, tag_count: int) -> Groups:
    """`earlier` gives each item's sense in the version before, or 0."""
    return Groups(*_group_all.compiled(sample, earlier, tag_count))


@subroutine
def _similarities(sample: Sample, first: int, last: int, latest: Array) -> Array:
    """Between each two items, with 0 on the diagonal. `latest` is scratch, all -1, by tag."""
    directions, tags = sample.directions[first:last], sample.tags
    similar: Array = np.dot(directions, directions.T)
    for item in range(last - first):
        for other in range(last - first):
            similar[item, other] *= (1 - EXACT) * (item != other)
    # Each entry is chained to the one before it with the same tag.
    offset = tags.starts[first]
    earlier = np.empty(tags.starts[last] - offset, np.int64)
    owners = np.empty(len(earlier), np.int64)
    for item in range(last - first):
        for entry in range(tags.starts[first + item], tags.starts[first + item + 1]):
            link = latest[tags.ids[entry]]
            earlier[entry - offset], owners[entry - offset] = link, item
            latest[tags.ids[entry]] = entry - offset
            while link >= 0:
                similar[item, owners[link]] += (
                    EXACT * tags.values[entry] * tags.values[link + offset]
                )
                link = earlier[link]
        for other in range(item):
            similar[other, item] = similar[item, other]
    for entry in range(offset, tags.starts[last]):
        latest[tags.ids[entry]] = -1
    return similar


@subroutine
def _seed(similar: Array, threshold: float) -> Array:
    """Average linkage down to `threshold`, by following chains of nearest neighbours."""
    count = len(similar)
    mean, sizes, groups = similar.copy(), np.ones(count), np.arange(count)
    chain, length = np.empty(count, np.int64), 0
    for start in range(count):
        while sizes[start] > 0 or length > 0:
            if length == 0:
                chain[0], length = start, 1
            tip = chain[length - 1]
            previous = nearest = chain[length - 2] if length > 1 else -1
            closest = mean[tip, previous] if length > 1 else np.float32(threshold)
            for other in range(count):
                if mean[tip, other] > closest and sizes[other] > 0 and other != tip:
                    nearest, closest = other, mean[tip, other]
            if nearest < 0:  # nothing is near enough, and merging others cannot change that
                sizes[tip], length = 0, 0
            elif nearest != previous:
                chain[length] = nearest
                length += 1
            else:
                keep, gone = max(tip, previous), min(tip, previous)
                part = np.float32(sizes[gone] / (sizes[keep] + sizes[gone]))
                for other in range(count):
                    mean[keep, other] += part * (mean[gone, other] - mean[keep, other])
                for other in range(count):
                    if sizes[other] > 0:
                        mean[other, keep] = mean[keep, other]
                sizes[keep] += sizes[gone]
                sizes[gone], groups[gone] = 0, keep
                length -= 2
    for item in range(count - 1, -1, -1):
        groups[item] = groups[groups[item]]
    return groups


@subroutine
def _renumber(groups: Array, least: int) -> int:
    """Numbers the groups from 0, and dissolves into -1 those of fewer than `least` items."""
    sizes, numbers = np.zeros(len(groups) + 1, np.int64), np.full(len(groups) + 1, -1)
    for label in groups:
        sizes[label] += 1
    count = 0
    for label in range(len(groups)):
        if sizes[label] >= least:
            numbers[label] = count
            count += 1
    for item in range(len(groups)):
        groups[item] = numbers[groups[item]]
    return count


@subroutine
def _memberships(groups: Array, count: int) -> Array:
    belongs = np.zeros((len(groups), count), np.float32)
    for item in range(len(groups)):
        if groups[item] >= 0:
            belongs[item, groups[item]] = 1
    return belongs


@subroutine
def _refine(similar: Array, groups: Array, rounds: int) -> int:
    """Fits a mixture by EM, leaving each item out of its own group, and moves the items to suit."""
    count = _renumber(groups, _LEAST_ITEMS)
    belongs = _memberships(groups, count)
    odds = np.zeros(count)
    for _ in range(rounds if count > 1 else 0):
        sums = np.dot(similar, belongs)
        sizes, squares = np.full(count, 1e-9), np.full(count, 1e-6)
        for item in range(len(groups)):
            for label in range(count):
                sizes[label] += belongs[item, label]
                squares[label] += belongs[item, label] * (sums[item, label] + belongs[item, label])
        for item in range(len(groups)):
            for label in range(count):
                fit = sums[item, label] / math.sqrt(max(squares[label], 1e-6))
                odds[label] = sizes[label] * math.exp(SHARPNESS * min(fit, 1.0))
            groups[item], total = odds.argmax(), odds.sum()
            for label in range(count):
                # Tiny values are dropped, as they slow the processor's arithmetic.
                belongs[item, label] = odds[label] / total if odds[label] > 1e-6 * total else 0
    return _renumber(groups, _LEAST_ITEMS)


@subroutine
def _pool(similar: Array, groups: Array, count: int, support: Array) -> tuple[Array, Array, Array]:
    """The summed similarity between each two groups, and their sizes and support."""
    sums, sizes, witnesses = np.zeros((count, count)), np.zeros(count), np.zeros(count)
    towards = np.dot(similar, _memberships(groups, count))
    for item in range(len(groups)):
        if groups[item] >= 0:
            sizes[groups[item]] += 1
            witnesses[groups[item]] += support[item]
            for label in range(count):
                sums[groups[item], label] += towards[item, label]
    return sums, sizes, witnesses


@in_place
def _cohesion(sums: Array, sizes: Array, label: int) -> float:
    return float(max(sums[label, label] / (sizes[label] * (sizes[label] - 1)), 0.02))


@subroutine
def _merge(similar: Array, groups: Array, count: int, support: Array, threshold: float) -> int:
    """Merges the two closest groups until none are closer than `threshold`."""
    sums, sizes, witnesses = _pool(similar, groups, count, support)
    scales = np.zeros(count)
    while True:
        # Loose groups are unlike everything, so they need less in common to be one.
        for one in range(count):
            if sizes[one] > 0:
                scales[one] = sizes[one] * (_cohesion(sums, sizes, one) / _TYPICAL_COHESION) ** 0.25
        keep, gone, closest = -1, -1, threshold
        for one in range(count):
            for other in range(one if sizes[one] > 0 else 0):
                if sizes[other] > 0:
                    near = sums[one, other] / (scales[one] * scales[other])
                    near += _CAUTION / min(witnesses[one], witnesses[other])
                    if near > closest:
                        keep, gone, closest = other, one, near
        if keep < 0:
            return _renumber(groups, 1)
        for other in range(count):
            sums[keep, other] += sums[gone, other]
        for other in range(count):
            sums[other, keep] += sums[other, gone]
        sizes[keep] += sizes[gone]
        witnesses[keep] += witnesses[gone]
        sizes[gone] = 0
        for item in range(len(groups)):
            if groups[item] == gone:
                groups[item] = keep


@subroutine
def _clarity(similar: Array, senses: Array, count: int, support: Array) -> float:
    """Of the clearest two senses: how unrelated, complete, cohesive and well attested they are."""
    sums, sizes, witnesses = _pool(similar, senses, count, support)
    clarity = 0.0
    for one in range(count):
        for other in range(one):
            within = math.sqrt(_cohesion(sums, sizes, one) * _cohesion(sums, sizes, other))
            apart = 1 - max(sums[one, other] / (sizes[one] * sizes[other]), 0.0) / within
            covered = (sizes[one] + sizes[other]) / len(senses)
            least = min(witnesses[one], witnesses[other])
            clarity = max(clarity, apart**2 * covered * within**0.25 * least / (least + 10))
    return clarity


@subroutine
def _split(similar: Array, support: Array, seed: float, threshold: float, result: Array) -> int:
    """Sets each item's group in `result`, which stays 0 if there is only one. Returns how many."""
    groups = _seed(similar, seed)
    count = _refine(similar, groups, 3)
    if count < 2 or _merge(similar, groups, count, support, threshold) < 2:
        return 1
    count = _refine(similar, groups, 4)
    for item in range(len(groups) if count > 1 else 0):
        result[item] = groups[item]
    return max(count, 1)


@subroutine
def _beyond_the_common(similar: Array, members: Array) -> Array:
    """The similarities among `members`, less what they all share."""
    count, total = len(members), 0.0
    within = np.empty((count, count), np.float32)
    for one in range(count):
        for other in range(count):
            within[one, other] = similar[members[one], members[other]]
            total += within[one, other]
    common = min(total / (count * (count - 1)), 0.9)
    for one in range(count):
        for other in range(count):
            within[one, other] = (within[one, other] - common) / (1 - common) * (one != other)
    return within


@subroutine
def _with_inertia(similar: Array, earlier: Array) -> Array:
    if not earlier.any():
        return similar
    nudged = similar.copy()
    for one in range(len(earlier)):
        for other in range(len(earlier) if earlier[one] else 0):
            if earlier[other] and one != other:
                nudged[one, other] += _INERTIA if earlier[one] == earlier[other] else -_INERTIA
    return nudged


@Kernel
def _group_all(sample: Sample, earlier: Array, tag_count: int) -> tuple[Array, Array, Array]:
    senses, contexts = np.zeros(sample.starts[-1], np.int64), np.full(sample.starts[-1], -1)
    clarity, latest = np.zeros(len(sample.starts) - 1), np.full(tag_count, -1)
    for tag in range(len(clarity)):
        first, last = sample.starts[tag], sample.starts[tag + 1]
        if last - first < 2 * _LEAST_ITEMS:
            continue
        similar, support = _similarities(sample, first, last, latest), sample.support[first:last]
        groups = np.zeros(last - first, np.int64)
        count = _split(_with_inertia(similar, earlier[first:last]), support, _SEED, _SENSE, groups)
        if count > 1:
            clarity[tag] = _clarity(similar, groups, count, support)
        found = 0
        for sense in range(count):
            members = np.flatnonzero(groups == sense)
            inner = np.zeros(len(members), np.int64)
            within = _beyond_the_common(similar, members)
            parts = _split(within, support[members], _CONTEXT, _CONTEXT, inner)
            for place in range(len(members)):
                contexts[first + members[place]] = found + inner[place] if inner[place] >= 0 else -1
            found += parts
        for item in range(len(groups)):
            senses[first + item] = groups[item]
    return senses, contexts, clarity
