"""Profiles as weighted rows: a user's, an item's, or typed."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tagsense.core import limits
from tagsense.core.arrays import Array, Rows
from tagsense.core.errors import InvalidArgumentError
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.posterior import Profiles
from tagsense.core.text import normalise_tag
from tagsense.v1 import contextualisation_pb2 as pb
from tagsense.v1.common_pb2 import SPACE_ITEMS, SPACE_USERS

_K1 = 2.0
_B = 0.75


class Profile(NamedTuple):
    row: Profiles  # of one row
    unknown_tags: list[str]

    def heaviest_first(self) -> tuple[Array, Array]:
        order = np.argsort(-self.row.tags.values, kind="stable")
        return self.row.tags.ids[order], self.row.tags.values[order]


def find_profile(folksonomy: Folksonomy, asked: pb.Profile, weighting: int) -> Profile:
    if sum(map(bool, (asked.tags, asked.user, asked.item))) > 1:
        raise InvalidArgumentError("Give only one of a typed profile, a user and an item.")
    space = SPACE_USERS if asked.user else SPACE_ITEMS
    taggers = nobody(1)
    unknown: list[str] = []
    if asked.user:
        counts = folksonomy.user_tags.take(np.array([folksonomy.user_id(asked.user)]))
    elif asked.item:
        item = np.array([folksonomy.item_id(asked.item)])
        counts, taggers = folksonomy.item_tags.take(item), folksonomy.item_users.take(item)
    else:
        counts, unknown = _typed(folksonomy, asked)
    return Profile(Profiles(weigh(folksonomy, counts, space, weighting), taggers), unknown)


def nobody(profiles: int) -> Rows:
    """The taggers of profiles that are not items'."""
    return Rows(np.zeros(profiles + 1, np.int64), np.empty(0, np.int32), np.empty(0, np.int32))


def weigh(folksonomy: Folksonomy, counts: Rows, space: int, weighting: int) -> Rows:
    """Weighs rows of tag counts against all the users' profiles, or all the items'."""
    weights = counts.values.astype(float)
    if weighting == pb.WEIGHTING_TF or not len(weights):
        return counts._replace(values=weights)
    idf, mean_length = _background(folksonomy, space)
    if weighting == pb.WEIGHTING_BM25:
        lengths = counts.sums()[counts.owners()]
        weights *= (_K1 + 1) / (weights + _K1 * (1 - _B + _B * lengths / mean_length))
    return counts._replace(values=weights * idf[counts.ids])


@lru_cache(maxsize=4)
def _background(folksonomy: Folksonomy, space: int) -> tuple[Array, float]:
    tag_profiles, profiles = folksonomy.matrices(space)
    count = np.count_nonzero(profiles.lengths())
    return np.log(count / tag_profiles.lengths().clip(1)), profiles.values.sum() / count


def _typed(folksonomy: Folksonomy, asked: pb.Profile) -> tuple[Rows, list[str]]:
    limits.check("The number of tags in the profile", len(asked.tags), limits.PROFILE_TAGS)
    weights: dict[int, float] = {}
    unknown: dict[str, None] = {}
    for typed in asked.tags:
        tag, weight = normalise_tag(typed.tag), typed.weight or 1.0
        if not tag:
            raise InvalidArgumentError("The profile has a weight with no tag.")
        if not 1 / limits.WEIGHT <= weight <= limits.WEIGHT:
            raise InvalidArgumentError(
                f"The weight of {tag[:80]!r} is {weight:g}. "
                f"It must be from {1 / limits.WEIGHT:g} to {limits.WEIGHT:g}."
            )
        if (found := folksonomy.tags.find(tag)) is None:
            unknown[tag] = None
        else:
            weights[found] = weights.get(found, 0.0) + weight
    return Rows.from_lists([sorted(weights.items())]), list(unknown)
