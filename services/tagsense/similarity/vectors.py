"""Tag vectors: a truncated SVD of the positive pointwise mutual information between features."""

import zlib
from collections.abc import Generator

import numpy as np
from scipy import sparse

from tagsense.core.arrays import Array, Rows
from tagsense.core.blocks import Progress, map_blocks
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.kernels import Kernel
from tagsense.core.names import Names
from tagsense.core.posterior import MOST_TAGGERS, TagSpace, quantise

# A large vocabulary has more topics than 128 dimensions can keep apart, so that two unrelated ones
# would now and then look like one sense.
_DIMENSIONS, _MORE_DIMENSIONS, _LARGE_VOCABULARY = 128, 256, 100_000
# A tag makes its own companions look alike, which hides its senses. So the tags are dealt into
# folds, and each fold's senses are found with vectors that were learnt without that fold.
FOLDS = 3
_SPECIFICITY = 1.5  # the power of the inverse document frequency
_SMOOTHING = 0.75
_MOST_PARTNERS = 1000  # kept for each feature, which bounds memory
_POWER_ITERATIONS = 3
_SLICE = 1 << 14
_EMPHASIS = 0.65  # the power of the singular values: more lets broad topics outweigh fine ones
_ABOVE_CHANCE = 2.0  # how much more than chance a telling user repeats tags
_LEAST_OWN_PMI = 0.1


def checksums(names: Names) -> Array:
    """A number for each name that looks random, and stays the same when other names come and go."""
    crcs = np.fromiter((zlib.crc32(name.encode()) for name in names.all()), np.uint64, len(names))
    return np.asarray((crcs * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(33), np.int64)


def learn_space(folksonomy: Folksonomy) -> Generator[Progress, None, TagSpace]:
    tag_count = len(folksonomy.tags)
    presence = _presence(folksonomy)
    frequencies = np.bincount(presence.indices, presence.data, presence.shape[1])
    telling = (np.bincount(presence.indices, minlength=presence.shape[1]) >= 2) & (frequencies > 0)
    telling[_ubiquitous(folksonomy, presence)] = False
    telling[tag_count:] &= _has_interests(presence, tag_count)
    features = np.flatnonzero(telling)
    idf = np.log((presence.shape[0] + 1) / frequencies[features].clip(1))
    presence = presence[:, features]
    association = yield from _association(presence)
    del presence

    hashes = np.concatenate([checksums(folksonomy.tags), checksums(folksonomy.users)])
    folds = (hashes % FOLDS).astype(np.uint8)
    # Centring on all uses would let a few huge topics make all the others look alike.
    centring = np.sqrt(frequencies[features] * idf**_SPECIFICITY)
    size = _MORE_DIMENSIONS if telling[:tag_count].sum() > _LARGE_VOCABULARY else _DIMENSIONS

    def learn(fold: Array) -> Array:
        return _vectors(association, folds[features] != fold[0], hashes[features], centring, size)

    vectors = yield from map_blocks("Learning tag vectors", learn, np.arange(FOLDS), 1)
    specificity, slots = np.zeros(len(telling)), np.zeros(len(telling), np.int32)
    specificity[features], slots[features] = idf**_SPECIFICITY, np.arange(len(features))
    return TagSpace(specificity, slots, np.stack(vectors), folds[:tag_count])


def _matrix(rows: Rows, width: int) -> sparse.csr_array:
    # With 64-bit starts, scipy would double the size of the ids too.
    starts = rows.starts.astype(np.int32 if len(rows.ids) < 2**31 else np.int64)
    cells = rows.values.astype(np.float32, copy=False), rows.ids, starts
    return sparse.csr_array(cells, shape=(rows.height, width))


def _presence(folksonomy: Folksonomy) -> sparse.csr_array:
    """Items by features. An item's taggers share the weight of one tag."""
    tags, users = folksonomy.item_tags, folksonomy.item_users
    taggers = users.lengths()[users.owners()]
    parts = [
        _matrix(tags._replace(values=np.ones(len(tags.ids), np.float32)), len(folksonomy.tags)),
        _matrix(users._replace(values=(taggers <= MOST_TAGGERS) / taggers), len(folksonomy.users)),
    ]
    presence = sparse.hstack(parts, format="csr")
    presence.eliminate_zeros()
    return presence


def _ubiquitous(folksonomy: Folksonomy, presence: sparse.csr_array) -> list[int]:
    """The features that are on a quarter of all items, and beside nearly every other tag."""
    items, tag_count = presence.shape[0], len(folksonomy.tags)
    reused = folksonomy.tag_items.lengths() >= 2
    common = np.flatnonzero(np.bincount(presence.indices, minlength=presence.shape[1]) > items / 4)
    partners = (presence[:, common].T @ presence[:, :tag_count]).toarray() > 0
    # Among a handful of tags, each is beside all the others without being ubiquitous.
    everywhere = (partners & reused).sum(axis=1) > max(0.8 * reused.sum(), 4)
    return list(common[everywhere])


def _has_interests(presence: sparse.csr_array, tag_count: int) -> Array:
    """Whether each user's items repeat tags well above chance. If not, the user is only noise."""
    tags, users = presence[:, :tag_count], (presence[:, tag_count:] > 0).T.astype(np.float32)
    rates = np.bincount(tags.indices, minlength=tag_count) / max(tags.shape[0], 1)
    repeats, items = users.tocsr() @ tags, users.sum(axis=1).astype(float)
    repeats.data *= repeats.data - 1
    by_chance = items * (items - 1) * rates.sum()
    return np.asarray(repeats @ (1 / rates.clip(1e-9)) > _ABOVE_CHANCE * by_chance)


def _association(presence: sparse.csr_array) -> Generator[Progress, None, sparse.csr_array]:
    """Positive PMI. Each item gives each of its features one unit to share among the others.

    A feature is as close to itself as to its best partner, so that two which only go together
    still look alike. Counting it as its own partner would drown the others in a small vocabulary.
    """
    sizes = presence.sum(axis=1)
    damping = (1 / np.maximum(sizes - 1, 1)).astype(np.float32)
    damped = presence.T.multiply(damping).tocsr()
    totals = (damped @ sizes - damped.multiply(presence.T).sum(axis=1)).clip(1e-3)
    expected = totals**_SMOOTHING / max((totals**_SMOOTHING).sum(), 1e-9)

    def block(features: Array) -> Rows:
        counts = damped[features] @ presence
        rows = Rows(counts.indptr.astype(np.int64), counts.indices.astype(np.int32), counts.data)
        owners = features[rows.owners()]
        pmi = np.log(counts.data / totals[owners] / expected[rows.ids])
        own = owners == rows.ids
        pmi[own] = _LEAST_OWN_PMI
        pmi[own] = np.maximum.reduceat(pmi, rows.starts[:-1])
        strength = pmi * counts.data
        for row in np.flatnonzero(rows.lengths() > _MOST_PARTNERS):
            span = strength[rows.starts[row] : rows.starts[row + 1]]
            span[np.argpartition(span, -_MOST_PARTNERS)[:-_MOST_PARTNERS]] = 0
        return rows._replace(values=pmi.astype(np.float32)).where(strength > 0)

    size = presence.shape[1]
    rows = Rows.stack((yield from map_blocks("Relating tags", block, np.arange(size), 512)))
    return _matrix(rows, size)


def _vectors(
    association: sparse.csr_array, kept: Array, seeds: Array, centring: Array, size: int
) -> Array:
    """A randomised SVD (Halko, Martinsson and Tropp, 2011) of the columns that are `kept`."""
    matrix = association[:, np.flatnonzero(kept)]
    if not matrix.nnz:
        return np.zeros((matrix.shape[0], size), np.int8)
    # Each column's start depends on its name alone, so more data moves the result little.
    starts = np.random.default_rng(0).standard_normal((2, 4099, size + 10), np.float32)
    basis = starts[0, seeds[kept] % 4099] + starts[1, seeds[kept] // 4099 % 4099]
    rows, (height, width) = Rows(matrix.indptr, matrix.indices, matrix.data), matrix.shape
    times = _product.compiled
    for _ in range(_POWER_ITERATIONS):
        basis = _principal_axes(times(rows, times(rows, basis, height, False), width, True))[0]
        basis = np.ascontiguousarray(basis)  # numba would compile again for a slice
    left, singular = _principal_axes(times(rows, basis, height, False))
    del matrix, rows, basis
    vectors = left[:, :size]
    vectors *= singular[:size] ** _EMPHASIS
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    known = lengths[:, 0] > 1e-6
    if known.any():
        vectors /= lengths.clip(1e-6)
        vectors -= (centring * known / centring[known].sum()).astype(np.float32) @ vectors
        vectors[~known] = 0
    vectors[np.linalg.norm(vectors, axis=1) < 1e-3] = 0
    return np.pad(quantise(vectors), ((0, 0), (0, size - vectors.shape[1])))


@Kernel
def _product(rows: Rows, dense: Array, height: int, transposed: bool) -> Array:
    """The matrix, or its transpose, times `dense`. scipy's takes half as long again.

    It sums in single precision, so it is only ever run compiled.
    """
    product = np.zeros((height, dense.shape[1]), np.float32)
    for row in range(len(rows.starts) - 1):
        for entry in range(rows.starts[row], rows.starts[row + 1]):
            column, value = rows.ids[entry], rows.values[entry]
            target = product[column if transposed else row]
            source = dense[row if transposed else column]
            for axis in range(len(target)):
                target[axis] += value * source[axis]
    return product


def _principal_axes(tall: Array) -> tuple[Array, Array]:
    """The left singular vectors and values, largest first, without those that are only noise.

    They overwrite `tall`.
    """
    # A slice at a time, as the whole in double precision would be the largest array of a build.
    slices = [slice(start, start + _SLICE) for start in range(0, len(tall), _SLICE)]
    gram = np.zeros((tall.shape[1],) * 2)
    for rows in slices:
        wide = tall[rows].astype(np.float64)
        gram += wide.T @ wide
    squares, axes = np.linalg.eigh(gram)
    order = np.flatnonzero(squares > 1e-12 * squares[-1])[::-1]
    singular = np.sqrt(squares[order])
    left = tall[:, : len(order)]
    for rows in slices:
        left[rows] = tall[rows].astype(np.float64) @ (axes[:, order] / singular)
    return left, singular
