"""How well the most used tags could stand in for each other."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from tagsense.core.arrays import Array, Rows, starts_of
from tagsense.core.folksonomy import MIN_USES
from tagsense.core.kernels import Kernel
from tagsense.core.posterior import TagSpace
from tagsense.core.tables import Tables
from tagsense.core.version import USAGE, Version

MOST_TAGS = 4000  # compared by usage, each with each
MANY_TAGS = 1000  # with fewer, tag vectors are trusted less
_BLOCK = 256


class Usage:
    """Its methods take positions in `tags`."""

    def __init__(self, version: Version) -> None:
        folksonomy, model = version.folksonomy, version.build(USAGE).usage
        assert model is not None
        self.space = model.space
        ranked = np.argsort(-folksonomy.uses, kind="stable")[:MOST_TAGS]
        self.tags = ranked[folksonomy.uses[ranked] >= MIN_USES]
        positions = np.full(len(folksonomy.tags), -1)
        positions[self.tags] = np.arange(len(self.tags))

        def meetings(rows: Rows) -> tuple[Array, int]:
            kernel = _count_meetings.sized(np.square(rows.lengths()).sum())
            counts, occupied = kernel(rows.starts, rows.ids, positions, len(self.tags))
            return np.maximum(counts, counts.T, dtype=np.float32), occupied

        self._vectors = directions(self.space, self.tags)
        self._posts = meetings(_posts(version, positions >= 0))[0]
        self._users, occupied = meetings(folksonomy.user_tags)
        self._user_count = max(occupied, 1)
        self._companions = _companions(meetings(folksonomy.item_tags)[0], len(folksonomy.items))

    def scores(self) -> Iterator[tuple[Array, Array, Array]]:
        """Blocks of positions, with their likeness to all, and their scores as synonyms."""
        reach = self._users.diagonal() / self._user_count
        trust = min(len(self.tags) / MANY_TAGS, 1)
        exact = self._companions @ self._companions.T
        for start in range(0, len(self.tags), _BLOCK):
            rows = np.arange(start, min(start + _BLOCK, len(self.tags)))
            broad = (self._vectors[rows] @ self._vectors.T).clip(0)
            likeness = trust * np.sqrt(broad * exact[rows]) + (1 - trust) * exact[rows] ** 2
            likeness[np.arange(len(rows)), rows] = 0
            # Someone who has written one name for a thing seldom adds another...
            together = _overlap(self._posts, rows)
            # ...or uses it elsewhere, beyond chance. With one user, this says nothing.
            habit = (_overlap(self._users, rows) - np.maximum.outer(reach[rows], reach)).clip(0)
            scores = likeness * (1 - together) * (1 - habit / 2)
            yield rows, likeness.round(4), scores.round(4)

    def shared(self, one: int, other: int) -> int:
        """How many companions two tags have in common."""
        return int(np.count_nonzero(self._companions[one] * self._companions[other]))

    def widespread(self, one: int, other: int) -> bool:
        """In a crowd, a tag of very few users is like whatever else they happen to tag."""
        fewest = min(self._users[one, one], self._users[other, other])
        return bool(fewest >= int(np.log(self._user_count)))


def directions(space: TagSpace, tags: Array) -> Array:
    """Unit vectors over all folds. A tag that has none gets zeros."""
    if not space.vectors.shape[1]:
        return np.zeros((len(tags), 1), np.float32)
    vectors = np.hstack(list(space.vectors[:, space.slots[tags]])).astype(np.float32)
    return _unit(vectors * (space.specificity[tags, None] > 0))


def _unit(rows: Array) -> Array:
    rows /= np.sqrt(np.einsum("ij,ij->i", rows, rows)).clip(1e-9)[:, None]
    return rows


def _posts(version: Version, wanted: Array) -> Rows:
    """The wanted tags of each post. A post is one user's tags on one item."""
    table = Tables.read(version).assignments
    post = pl.col("item").cast(pl.Int64) * 2**32 + pl.col("user").cast(pl.Int64).fill_null(-1)
    table = table.filter(wanted[table["tag"].to_numpy()]).select("tag", post=post).sort("post")
    tags = table["tag"].to_numpy(writable=True)
    return Rows(starts_of(table["post"].rle().struct.field("len").to_numpy()), tags, tags)


def _companions(meetings: Array, item_count: int) -> Array:
    """For each tag, a unit vector of the others on its items. Common ones count for less."""
    weights = np.sqrt(meetings)
    weights *= np.log((item_count + 1) / meetings.diagonal())
    np.fill_diagonal(weights, 0)
    return _unit(weights)


def _overlap(meetings: Array, rows: Array) -> Array:
    """The share of the rarer tag's posts, or users, that the other has too."""
    sizes = meetings.diagonal().clip(1)
    return np.asarray(meetings[rows] / np.minimum.outer(sizes[rows], sizes))


@Kernel
def _count_meetings(starts: Array, tags: Array, positions: Array, size: int) -> tuple[Array, int]:
    """How many rows hold each two tags, in the lower triangle; and how many rows hold any."""
    counts, held, occupied = np.zeros((size, size), np.int32), np.empty(size, np.int64), 0
    for row in range(len(starts) - 1):
        found = 0
        for entry in range(starts[row], starts[row + 1]):
            if positions[tags[entry]] >= 0:
                held[found] = positions[tags[entry]]
                found += 1
        for one in range(found):
            for other in range(one + 1):
                counts[max(held[one], held[other]), min(held[one], held[other])] += 1
        occupied += int(found > 0)
    return counts, occupied
