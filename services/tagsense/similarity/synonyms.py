"""Suggests groups of tags that mean the same. docs/synonyms.md explains the method."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy import sparse

from tagsense.core.arrays import Array, Rows
from tagsense.core.folksonomy import MIN_USES, Folksonomy
from tagsense.core.posterior import TagSpace
from tagsense.core.tables import Tables
from tagsense.core.version import Version
from tagsense.similarity.spelling import abbreviates, squeezed, stem
from tagsense.v1 import similarity_pb2 as pb
from tagsense.v1.common_pb2 import METHOD_USAGE, Configuration

MOST_TAGS = 4000  # compared by usage, each with each
_BLOCK = 256
_MANY_TAGS = 1000  # with fewer, tag vectors are trusted less
_NEAREST = 3  # a tag's synonyms are looked for among this many
_LEAST_SHARED = 3  # companions: with fewer, any two tags on one topic look the same
_NEARLY = 0.9  # of the best score, so that three names for a thing can all meet
_TELLING = 5  # with fewer uses, unlike usage is no evidence against a plural
_UNSPELT = 0.75
_LEAST_PLURAL, _LEAST_ABBREVIATION, _LEAST_USAGE = 0.2, 0.55, 0.6


class Link(NamedTuple):
    score: float
    reason: pb.SynonymReason
    one: int
    other: int


class Usage:
    """How well the most used tags could stand in for each other."""

    def __init__(self, version: Version) -> None:
        folksonomy, model = version.folksonomy, version.build(Configuration(method=METHOD_USAGE))
        assert model.usage is not None
        self.space = model.usage.space
        ranked = np.argsort(-folksonomy.uses, kind="stable")[:MOST_TAGS]
        self.tags = ranked[folksonomy.uses[ranked] >= MIN_USES]
        self._vectors = _directions(self.space, self.tags)
        self._posts = _posts(version)[self.tags]
        self._users = _presence(folksonomy.tag_users.take(self.tags), len(folksonomy.users))
        self._user_count = max(len(np.unique(self._users.indices)), 1)
        self._companions = _companions(folksonomy, self.tags)

    def scores(self) -> Iterator[tuple[Array, Array, Array]]:
        """Blocks of positions in `tags`, with their likeness to all, and scores as synonyms."""
        reach = self._users.sum(axis=1) / self._user_count
        trust = min(len(self.tags) / _MANY_TAGS, 1)
        for start in range(0, len(self.tags), _BLOCK):
            rows = np.arange(start, min(start + _BLOCK, len(self.tags)))
            broad = (self._vectors[rows] @ self._vectors.T).clip(0)
            exact = self._companions[rows] @ self._companions.T
            likeness = trust * np.sqrt(broad * exact) + (1 - trust) * exact**2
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
        return bool(self._users[[one, other]].sum(axis=1).min() >= int(np.log(self._user_count)))


def suggest(version: Version) -> list[pb.SynonymGroup]:
    folksonomy, usage = version.folksonomy, Usage(version)
    words = [squeezed(tag) for tag in folksonomy.tags.all()]
    links = [*_variants(words, folksonomy, usage.space), *_stand_ins(words, usage)]
    return sorted(_groups(folksonomy, links), key=lambda g: (-g.score, -g.uses, g.tag))


def _directions(space: TagSpace, tags: Array) -> Array:
    """Unit vectors over all folds. A tag that has none gets zeros."""
    if not space.vectors.shape[1]:
        return np.zeros((len(tags), 1), np.float32)
    vectors = np.hstack(list(space.vectors[:, space.slots[tags]])).astype(np.float32)
    return _unit(vectors * (space.specificity[tags, None] > 0))


def _unit(rows: Array) -> Array:
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-9))


def _presence(rows: Rows, width: int) -> sparse.csr_array:
    cells = (np.ones(len(rows.ids), np.float32), rows.ids, rows.starts)
    return sparse.csr_array(cells, shape=(rows.height, width))


def _posts(version: Version) -> sparse.csr_array:
    """Tags by posts. A post is one user's tags on one item."""
    table = Tables.read(version).assignments
    post = pl.col("item").cast(pl.Int64) * 2**32 + pl.col("user").cast(pl.Int64).fill_null(-1)
    tags, posts = table["tag"].to_numpy(), table.select(post.rank("dense")).to_series().to_numpy()
    shape = len(version.folksonomy.tags), len(table) + 1
    return sparse.csr_array((np.ones(len(table), np.float32), (tags, posts)), shape=shape)


def _companions(folksonomy: Folksonomy, tags: Array) -> Array:
    """For each tag, a unit vector of the others on its items. Common ones count for less."""
    items = _presence(folksonomy.tag_items.take(tags), len(folksonomy.items))
    counts = (items @ items.T).toarray()
    np.fill_diagonal(counts, 0)
    np.sqrt(counts, out=counts)
    counts *= np.log((len(folksonomy.items) + 1) / items.sum(axis=1))
    return _unit(counts)


def _overlap(presence: sparse.csr_array, rows: Array) -> Array:
    """The share of the rarer tag's features that the other has too."""
    sizes = presence.sum(axis=1).clip(1)
    shared = (presence[rows] @ presence.T).toarray()
    return np.asarray(shared / np.minimum.outer(sizes[rows], sizes))


def _variants(words: list[str], folksonomy: Folksonomy, space: TagSpace) -> Iterator[Link]:
    families, uses = defaultdict(list), folksonomy.uses
    for tag in np.argsort(-uses, kind="stable").tolist():
        families[stem(words[tag])].append(tag)
    for family in (family for family in families.values() if len(family) > 1):
        heads: dict[str, int] = {}
        for tag in family:
            # A respelling joins its most used form, and that joins the family's.
            head = heads.setdefault(words[tag], tag)
            if plural := head == tag:
                head = family[0]
            if head == tag:
                continue
            one, other = _directions(space, np.array([head, tag]))
            alike = max(float(one @ other), 0.0)
            if len(words) < _MANY_TAGS:
                alike = max(alike, _shared_companions(folksonomy, head, tag))
            known = uses[tag] >= _TELLING and one.any() and other.any()
            if not (plural and known and alike < _LEAST_PLURAL):
                # Two tags used once on the same item look alike, on next to no evidence.
                support = uses[tag] / (uses[tag] + _TELLING)
                yield Link((1 + alike * support) / 2, pb.SYNONYM_REASON_VARIANT, head, tag)


def _shared_companions(folksonomy: Folksonomy, *pair: int) -> float:
    items = (folksonomy.tag_items.row(tag)[0] for tag in pair)
    one, other = (set(folksonomy.item_tags.take(own).ids.tolist()) - set(pair) for own in items)
    return len(one & other) / max(len(one | other), 1)


def _stand_ins(words: list[str], usage: Usage) -> Iterator[Link]:
    tags = usage.tags.tolist()
    families = np.unique([stem(words[tag]) for tag in tags], return_inverse=True)[1]
    alike: list[dict[int, float]] = []
    rivals: list[dict[int, float]] = []
    for rows, likeness, scores in usage.scores():
        apart = families[rows, None] != families  # or a tag's plural would hide its synonym
        alike += map(_nearest, likeness * apart)
        rivals += map(_nearest, scores * apart)
    for one, tag in enumerate(tags):
        # People do write a name beside its abbreviation, so here that is not held against them.
        for other, score in alike[one].items():
            spelt = abbreviates(words[tag], words[tags[other]])
            if spelt and score >= _LEAST_ABBREVIATION and usage.shared(one, other) > 1:
                yield Link((1 + score) / 2, pb.SYNONYM_REASON_ABBREVIATION, tag, tags[other])
        for other, score in rivals[one].items():
            best = max(*rivals[one].values(), *rivals[other].values())
            strong = score >= max(_LEAST_USAGE, _NEARLY * best)
            if (
                strong
                and usage.shared(one, other) >= _LEAST_SHARED
                and usage.widespread(one, other)
            ):
                # Scaled to rank below a pair whose spelling agrees as well.
                yield Link(_UNSPELT * score, pb.SYNONYM_REASON_USAGE, tag, tags[other])


def _nearest(row: Array) -> dict[int, float]:
    best = np.argsort(-row, kind="stable")[:_NEAREST].tolist()
    return {other: float(row[other]) for other in best}


def _groups(folksonomy: Folksonomy, links: list[Link]) -> Iterator[pb.SynonymGroup]:
    """Grows each group from its most used tag, by the strongest link first."""
    uses, touching = folksonomy.uses, defaultdict(list)
    for link in links:
        touching[link.one].append(link)
        touching[link.other].append(link._replace(one=link.other, other=link.one))
    placed = set()
    for head in sorted(touching, key=lambda tag: (-uses[tag], tag)):
        if head in placed:
            continue
        placed.add(head)
        members, frontier = [], sorted(touching[head])
        while frontier:
            score, reason, _, tag = frontier.pop()
            if tag not in placed:
                placed.add(tag)
                name = folksonomy.tags[tag]
                members.append(
                    pb.Synonym(tag=name, uses=int(uses[tag]), reason=reason, score=round(score, 3))
                )
                # A member is only as sure as the weakest link on the way to it.
                weakest = Link(score, reason, head, tag)
                frontier += [min(weakest, on)._replace(other=on.other) for on in touching[tag]]
                frontier.sort()
        mean = np.average([m.score for m in members], weights=[m.uses for m in members])
        yield pb.SynonymGroup(
            tag=folksonomy.tags[head], uses=int(uses[head]), members=members, score=round(mean, 3)
        )
