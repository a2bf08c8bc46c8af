"""Profiles as weighted rows: a user's, an item's, or typed."""

from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from tagsense.contextualisation.social import UserEvidence, user_evidence
from tagsense.core import limits
from tagsense.core.arrays import Array, Rows
from tagsense.core.choices import or_default
from tagsense.core.errors import InvalidArgumentError
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.likes import match_like
from tagsense.core.memo import memo
from tagsense.core.posterior import Profiles
from tagsense.core.text import normalise_tag
from tagsense.v1 import contextualisation_pb2 as pb
from tagsense.v1.common_pb2 import SPACE_ITEMS, SPACE_USERS, WeightedTag

_K1 = 2.0
_B = 0.75


@dataclass
class Notes:
    """What a reply should say about the profiles."""

    unknown: dict[str, None] = field(default_factory=dict)  # tags and likes, in the order met
    friends: int = 0  # of the last user
    friends_weight: float = 0.0


def find_profiles(
    folksonomy: Folksonomy, asked: Sequence[pb.Profile], scoring: pb.Scoring, notes: Notes
) -> Profiles:
    """A row for each profile."""
    weighting = complete_weighting(scoring)
    or_default(pb.Evidence, scoring.evidence, pb.EVIDENCE_BOTH)  # refuses an unknown one
    starts, ids, counts = [0], array("i"), array("d")
    tagger_starts, taggers, by_user = [0], array("i"), list[bool]()
    items = np.full(len(asked), -1, np.int32)
    for profile in asked:
        typed, user, item, likes = profile.tags, profile.user, profile.item, profile.likes
        if bool(typed) + bool(user) + bool(item) + bool(likes) > 1:
            raise InvalidArgumentError(
                "Give only one of a typed profile, a user, an item and likes."
            )
        if user:
            found = _user(folksonomy, folksonomy.user_id(user), scoring)
            tags, uses, notes.friends, notes.friends_weight = found
        elif scoring.evidence == pb.EVIDENCE_FRIENDS:
            raise InvalidArgumentError("Only a user has friends. Give --user.")
        elif item:
            number = items[len(by_user)] = folksonomy.item_id(item)
            tags, uses = folksonomy.item_tags.row(number)
            taggers.frombytes(folksonomy.item_users.row(number)[0].tobytes())
        if user or item:
            ids.frombytes(tags.tobytes())
            counts.frombytes(uses.astype(float).tobytes())
        else:
            pairs = (
                _liked(folksonomy, likes, notes.unknown)
                if likes
                else _typed(folksonomy, typed, notes.unknown)
            )
            for tag, weight in pairs:
                ids.append(tag)
                counts.append(weight)
        starts.append(len(ids))
        tagger_starts.append(len(taggers))
        by_user.append(bool(user))
    rows = Rows(np.array(starts), np.array(ids, np.int32), np.array(counts))
    if weighting != pb.WEIGHTING_TF:
        weights = weigh(folksonomy, rows, SPACE_ITEMS, weighting).values
        if (users := np.array(by_user, bool)[rows.owners()]).any():
            weights[users] = weigh(folksonomy, rows, SPACE_USERS, weighting).values[users]
        rows = rows._replace(values=weights)
    who = np.array(taggers, np.int32)
    return Profiles(rows, Rows(np.array(tagger_starts), who, who), items)


def complete_weighting(scoring: pb.Scoring) -> int:
    or_default(pb.Weighting, scoring.weighting, pb.WEIGHTING_TF)  # refuses an unknown one
    return scoring.weighting or pb.WEIGHTING_TF


def find_distinct_profiles(
    folksonomy: Folksonomy, asked: Sequence[pb.Profile], scoring: pb.Scoring, notes: Notes
) -> tuple[Profiles, Array]:
    """As `find_profiles`, with one row for profiles that repeat, and the row of each one asked."""
    rows: dict[bytes, int] = {}
    distinct: list[pb.Profile] = []
    owners = []
    for profile in asked:
        owners.append(rows.setdefault(profile.SerializeToString(), len(rows)))
        if len(rows) > len(distinct):
            distinct.append(profile)
    return find_profiles(folksonomy, distinct, scoring, notes), np.array(owners, np.int32)


def heaviest_first(profile: Rows) -> tuple[Array, Array]:
    order = (-profile.values).argsort(kind="stable")
    return profile.ids[order], profile.values[order]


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


@memo(4)
def _background(folksonomy: Folksonomy, space: int) -> tuple[Array, float]:
    # Where users only have likes, the items are the only profiles to compare with.
    space = space if len(folksonomy.tag_users.ids) else SPACE_ITEMS
    tag_profiles, profiles = folksonomy.matrices(space)
    count = np.count_nonzero(profiles.lengths())
    holders = np.pad(tag_profiles.lengths(), (0, len(folksonomy.tags) - tag_profiles.height))
    return np.log(count / holders.clip(1)), profiles.values.sum() / count


def _typed(
    folksonomy: Folksonomy, typed: Sequence[WeightedTag], unknown: dict[str, None]
) -> list[tuple[int, float]]:
    limits.check("The number of tags in the profile", len(typed), limits.PROFILE_TAGS)
    weights: dict[int, float] = {}
    for entry in typed:
        tag, weight = entry.tag, entry.weight or 1.0
        if not 1 / limits.WEIGHT <= weight <= limits.WEIGHT:
            raise InvalidArgumentError(
                f"The weight of {tag[:80]!r} is {weight:g}. "
                f"It must be from {1 / limits.WEIGHT:g} to {limits.WEIGHT:g}."
            )
        if (found := folksonomy.find_tag(tag)) is not None:
            weights[found] = weights.get(found, 0.0) + weight
        elif tag := normalise_tag(tag):
            unknown[tag] = None
        else:
            raise InvalidArgumentError("The profile has a weight with no tag.")
    return sorted(weights.items())


def _user(folksonomy: Folksonomy, user: int, scoring: pb.Scoring) -> UserEvidence:
    # Dice ignores weights, so in a blend the friends would outvote the user.
    if scoring.scorer == pb.SCORER_DICE and scoring.evidence != pb.EVIDENCE_FRIENDS:
        own = user_evidence(folksonomy, user, pb.EVIDENCE_OWN)
        if len(own.tags):
            return own
    return user_evidence(folksonomy, user, scoring.evidence)


def _liked(
    folksonomy: Folksonomy, likes: Sequence[str], unknown: dict[str, None]
) -> list[tuple[int, float]]:
    limits.check("The number of likes", len(likes), limits.PROFILE_TAGS)
    matches = {like: match_like(like, folksonomy.find_tag) for like in likes}
    unknown.update((like[: limits.TAG_LENGTH], None) for like, tags in matches.items() if not tags)
    return sorted(Counter(tag for tags in matches.values() for tag in tags).items())
