"""A user's evidence: their own tags and likes, their friends', or both."""

from typing import NamedTuple

import numpy as np

from tagsense.core.arrays import Array, Rows
from tagsense.core.folksonomy import Folksonomy
from tagsense.v1 import contextualisation_pb2 as pb

# All the friends together weigh as much as this many of the user's tags. That goes a long way,
# as it is spread over many tags and the posterior scorer takes the square root of each.
_FRIENDS_WORTH = 0.2
# Only the friends' commonest tags are kept: the rest are slow, and add only noise.
_MOST_FRIENDS_TAGS = 300


class UserEvidence(NamedTuple):
    tags: Array  # ascending
    counts: Array
    friends: int  # those who have any tag or like
    friends_weight: float  # from 0 to 1


def user_evidence(folksonomy: Folksonomy, user: int, evidence: int) -> UserEvidence:
    own_tags, own_counts = _pooled(_own(folksonomy, np.array([user])))
    if evidence == pb.EVIDENCE_OWN:
        return UserEvidence(own_tags, own_counts, 0, 0.0)
    circle = folksonomy.friends.row(user)[0]
    parts = _own(folksonomy, circle)
    totals = parts[0].sums() + parts[1].sums()
    friends = int(np.count_nonzero(totals))
    # Each friend has one vote, however much they tag.
    tags, counts = _pooled(
        [part._replace(values=part.values / totals[part.owners()]) for part in parts]
    )
    kept = np.sort(np.argsort(-counts, kind="stable")[:_MOST_FRIENDS_TAGS])
    tags, counts = tags[kept], counts[kept]
    if evidence == pb.EVIDENCE_FRIENDS or not len(own_tags):
        return UserEvidence(tags, counts, friends, float(friends > 0))
    if not friends:
        return UserEvidence(own_tags, own_counts, 0, 0.0)
    weight = _FRIENDS_WORTH / (_FRIENDS_WORTH + len(own_tags))
    lent = counts * (own_counts.sum() / counts.sum())
    both = [_row(own_tags, own_counts * (1 - weight)), _row(tags, lent * weight)]
    return UserEvidence(*_pooled(both), friends, weight)


def with_likes(folksonomy: Folksonomy) -> Rows:
    """Every user's own evidence."""
    parts = folksonomy.user_tags, folksonomy.user_likes
    keys = np.concatenate([part.owners().astype(np.int64) << 32 | part.ids for part in parts])
    cells, places = np.unique(keys, return_inverse=True)
    counts = np.bincount(places, np.concatenate([part.values for part in parts]))
    starts = np.searchsorted(cells >> 32, np.arange(parts[0].height + 1))
    return Rows(starts, (cells & 0xFFFFFFFF).astype(np.int32), counts)


def _own(folksonomy: Folksonomy, users: Array) -> list[Rows]:
    return [folksonomy.user_tags.take(users), folksonomy.user_likes.take(users)]


def _row(tags: Array, counts: Array) -> Rows:
    return Rows(np.array([0, len(tags)]), tags, counts)


def _pooled(parts: list[Rows]) -> tuple[Array, Array]:
    ids, values = np.concatenate([p.ids for p in parts]), np.concatenate([p.values for p in parts])
    if len(ids) * 20 < ids.max(initial=0):  # few entries: sorting beats a pass over every tag
        tags, places = np.unique(ids, return_inverse=True)
        return tags, np.bincount(places, values)
    counts = np.bincount(ids, values).astype(float)
    tags = np.flatnonzero(counts).astype(np.int32)
    return tags, counts[tags]
