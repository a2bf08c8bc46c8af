"""Scores senses against profiles by related tags as well as shared ones: the `usage` scorer.

A profile is compared with a sense in two parts: by the direction of its tags' summed vectors, and
by the tags themselves. docs/usage.md explains the model.
"""

import math
from typing import NamedTuple

import numpy as np

from tagsense.core.arrays import Array, Rows
from tagsense.core.kernels import Kernel, in_place
from tagsense.core.scorers import Scores

# The part of a comparison that comes from shared tags.
EXACT = 0.45
# Log-odds for each unit of cosine.
SHARPNESS = 25.0
# A profile that fits no sense better than this holds no evidence.
_LEAST_FIT = 0.03
# The chance that a profile means something that was not found. It starts from the first figure for
# a tag with one sense, and nears the second for one with many; it falls by e for each `_DOUBT_FIT`
# by which the best fit exceeds half the next.
_DOUBT, _MOST_DOUBT, _DOUBT_FIT = 0.25, 1.0, 0.25
# More taggers than this say nothing about an item.
MOST_TAGGERS = 8
# Unit vectors are stored as bytes.
UNIT = 127
# A profile's direction is compared as whole numbers, whose sums may be taken in any order.
# They are summed in 64 bits, which leaves room for millions of dimensions.
_FIXED_UNIT = 2.0**30
_SIEVE = 512  # a power of two


class TagSpace(NamedTuple):
    """Vectors for the features: the tags, then the users."""

    specificity: Array  # by feature: its weight, or 0 if it says nothing
    slots: Array  # by feature: its place among the vectors
    vectors: Array  # by fold and slot
    folds: Array  # by tag: the fold whose vectors were learnt without it


class Centres(NamedTuple):
    """By sense, or by context."""

    directions: Array
    direction_weights: Array
    member_weights: Array
    priors: Array


class Profiles(NamedTuple):
    """Aligned rows: each profile's weighted tags in tag order, and the users who gave them."""

    tags: Rows
    taggers: Rows
    items: Array = np.empty(0, np.int32)  # the item that each row is, or -1; or empty if none is


def quantise(vectors: Array) -> Array:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(np.rint(vectors * (UNIT / np.maximum(lengths, 1e-9))), np.int8)


def tag_weights(space: TagSpace, tags: Rows) -> Array:
    """`_weight` for every entry at once."""
    return np.asarray(np.sqrt(tags.values) * space.specificity[tags.ids])


def embed(space: TagSpace, tags: Array, profiles: Profiles, owners: Array) -> tuple[Array, Array]:
    """Each profile without the tag asked about: its direction, and the length of its weights."""
    return _embed.compiled(space, tags, profiles, owners)


def score_centres(
    space: TagSpace,
    centres: Centres,
    members: Rows,
    spans: tuple[Array, Array],
    tags: Array,
    profiles: Profiles,
    owners: Array,
) -> Scores:
    """Asks, for each `q`, which centre in its span the profile `owners[q]` means by `tags[q]`."""
    first, last = spans
    kernel = _score.sized(space.vectors.shape[2] * (8 * len(tags) + len(profiles.tags.ids)))
    return Scores(*kernel(space, centres, members, first, last, tags, profiles, owners))


def margins(
    space: TagSpace, centres: Centres, members: Rows, span: range, tag: int, tags: Rows, owner: int
) -> Array:
    """Centres by a profile's tags. A tag counts for the one it fits best, by its margin."""
    entries = tags.starts[owner + 1] - tags.starts[owner]
    kernel = _margins.sized(space.vectors.shape[2] * len(span) * entries)
    return kernel(space, centres, members, int(span.start), len(span), tag, tags, owner)


@in_place
def _weight(space: TagSpace, tags: Rows, entry: int) -> float:
    # The tenth use of a tag says less than the first.
    return float(math.sqrt(tags.values[entry]) * space.specificity[tags.ids[entry]])


@in_place
def _find(rows: Rows, row: int, tag: int) -> int:
    low, high = rows.starts[row], rows.starts[row + 1]
    while low < high:
        middle = (low + high) >> 1
        if rows.ids[middle] == tag:
            return int(middle)
        low, high = (middle + 1, high) if rows.ids[middle] < tag else (low, middle)
    return -1


@in_place
def _add(space: TagSpace, fold: int, feature: int, weight: float, total: Array) -> None:
    if weight != 0:
        vector = space.vectors[fold, space.slots[feature]]
        for axis in range(len(total)):
            total[axis] += weight * float(vector[axis])


@in_place
def _sum(
    space: TagSpace, fold: int, profiles: Profiles, owner: int, skip: int, total: Array
) -> float:
    """Sets `total` to the profile's vector without the tag `skip`. Returns its squared weights."""
    tags, taggers = profiles.tags, profiles.taggers
    for axis in range(len(total)):
        total[axis] = 0.0
    squares = 0.0
    for entry in range(tags.starts[owner], tags.starts[owner + 1]):
        if tags.ids[entry] != skip:
            weight = _weight(space, tags, entry)
            squares += weight * weight
            _add(space, fold, tags.ids[entry], weight, total)
    count = taggers.starts[owner + 1] - taggers.starts[owner]
    if count <= MOST_TAGGERS:
        for entry in range(taggers.starts[owner], taggers.starts[owner + 1]):
            feature = len(space.folds) + int(taggers.ids[entry])
            _add(space, fold, feature, space.specificity[feature] / count, total)
    return squares


@in_place
def _rest(
    space: TagSpace, tag: int, profiles: Profiles, owner: int, memo: Array, rest: Array
) -> float:
    """Sets `rest` to the direction of the profile without `tag`. Returns its weights' length.

    `memo` holds each fold's last whole profile, then its squares and its owner, so that asking
    about every tag of a long profile does not cost the square of its length.
    """
    fold, size = space.folds[tag], len(rest)
    whole = memo[fold]
    if whole[size + 1] != owner:
        whole[size], whole[size + 1] = _sum(space, fold, profiles, owner, -1, whole[:size]), owner
    entry = _find(profiles.tags, owner, tag)
    own = _weight(space, profiles.tags, entry) if entry >= 0 else 0.0
    squares = whole[size] - own * own
    if squares > 1e-6 * whole[size]:
        for axis in range(size):
            rest[axis] = whole[axis]
        _add(space, fold, tag, -own, rest)
    else:  # subtracting would leave only rounding errors
        squares = _sum(space, fold, profiles, owner, tag, rest)
    length = _length(rest)
    scale = 1 / length if length > 0 else 0.0
    for axis in range(size):
        rest[axis] *= scale
    return math.sqrt(squares)


@in_place
def _length(vector: Array) -> float:
    """Of a vector whose size is a multiple of four."""
    a = b = c = d = 0.0  # four sums, so that no addition waits for the last
    quarter = len(vector) // 4
    for axis in range(quarter):
        a += vector[axis] * vector[axis]
        b += vector[axis + quarter] * vector[axis + quarter]
        c += vector[axis + 2 * quarter] * vector[axis + 2 * quarter]
        d += vector[axis + 3 * quarter] * vector[axis + 3 * quarter]
    return math.sqrt(a + b + c + d)


@in_place
def _dot(one: Array, other: Array) -> int:
    total = 0
    for axis in range(len(one)):
        total += int(one[axis]) * int(other[axis])
    return total


@Kernel
def _embed(space: TagSpace, tags: Array, profiles: Profiles, owners: Array) -> tuple[Array, Array]:
    folds, _, size = space.vectors.shape
    memo = np.full((folds, size + 2), -1.0)
    directions, lengths = np.empty((len(tags), size), np.float32), np.zeros(len(tags))
    rest = np.zeros(size)
    for row in range(len(tags)):
        lengths[row] = _rest(space, tags[row], profiles, owners[row], memo, rest)
        for axis in range(size):
            directions[row, axis] = rest[axis]
    return directions, lengths


@Kernel
def _score(
    space: TagSpace,
    centres: Centres,
    members: Rows,
    first: Array,
    last: Array,
    tags: Array,
    profiles: Profiles,
    owners: Array,
) -> tuple[Array, Array, Array, Array, Array]:
    starts = np.zeros(len(tags) + 1, np.int64)
    for question in range(len(tags)):
        starts[question + 1] = starts[question] + last[question] - first[question]
    scores, confidences = np.zeros(starts[-1]), np.zeros(starts[-1])
    best, informed = np.full(len(tags), -1, np.int32), np.zeros(len(tags), np.bool_)
    folds, _, size = space.vectors.shape
    memo, rest = np.full((folds, size + 2), -1.0), np.zeros(size)
    fixed = np.zeros(size, np.int32)
    # By a tag's last bits: the latest profile to hold such a tag. It saves most searches.
    holders, marked = np.full(_SIEVE, -1, np.int32), -1
    for question in range(len(tags)):
        offset, count = starts[question], starts[question + 1] - starts[question]
        if count == 0:
            continue
        length = _rest(space, tags[question], profiles, owners[question], memo, rest)
        for axis in range(size):
            fixed[axis] = int(rest[axis] * _FIXED_UNIT)
        if marked != owners[question]:
            marked = owners[question]
            for entry in range(profiles.tags.starts[marked], profiles.tags.starts[marked + 1]):
                holders[profiles.tags.ids[entry] & _SIEVE - 1] = marked
        top_fit = second_fit = 0.0
        for position in range(count):
            centre = first[question] + position
            shared = 0.0
            for member in range(members.starts[centre], members.starts[centre + 1]):
                if holders[members.ids[member] & _SIEVE - 1] != marked:
                    continue
                entry = _find(profiles.tags, owners[question], members.ids[member])
                if entry >= 0:
                    shared += members.values[member] * _weight(space, profiles.tags, entry)
            fit = _dot(fixed, centres.directions[centre]) / _FIXED_UNIT
            fit *= centres.direction_weights[centre]
            if shared > 0:
                fit += centres.member_weights[centre] * shared / length
            confidences[offset + position] = fit
            top_fit, second_fit = max(top_fit, fit), max(second_fit, min(top_fit, fit))

        informed[question] = top_fit > _LEAST_FIT
        best[question], total, priors, squares = 0, 0.0, 0.0, 0.0
        for position in range(count):
            odds = centres.priors[first[question] + position]
            priors, squares = priors + odds, squares + odds * odds
            if informed[question]:
                odds *= math.exp(SHARPNESS * (confidences[offset + position] - top_fit))
                if odds > scores[offset + best[question]]:
                    best[question] = position
            scores[offset + position] = odds
            total += odds
        doubt = _MOST_DOUBT - (_MOST_DOUBT - _DOUBT) * squares / (priors * priors)
        doubt *= math.exp((second_fit / 2 - top_fit) / _DOUBT_FIT)
        for entry in range(offset, offset + count):
            scores[entry] /= total
            confidences[entry] = scores[entry] * (1 - doubt)
    return starts, scores, confidences, best, informed


@Kernel
def _margins(
    space: TagSpace,
    centres: Centres,
    members: Rows,
    first: int,
    count: int,
    tag: int,
    tags: Rows,
    owner: int,
) -> Array:
    offset = tags.starts[owner]
    fits = np.zeros((count, tags.starts[owner + 1] - offset))
    for position in range(count):
        for member in range(members.starts[first + position], members.starts[first + position + 1]):
            entry = _find(tags, owner, members.ids[member])
            if entry >= 0:
                fits[position, entry - offset] = (
                    centres.member_weights[first + position] * members.values[member]
                )
    for place in range(fits.shape[1]):
        other = tags.ids[offset + place]
        weight = _weight(space, tags, offset + place) * (other != tag)
        top = second = 0.0
        for position in range(count if weight > 0 else 0):
            vector, centre = space.vectors[space.folds[tag], space.slots[other]], first + position
            related = _dot(vector, centres.directions[centre])
            fit = fits[position, place] + centres.direction_weights[centre] * related / UNIT
            fits[position, place], top, second = fit, max(top, fit), max(second, min(top, fit))
        for position in range(count):
            fits[position, place] = max(fits[position, place] - second, 0.0) * weight
    return fits
