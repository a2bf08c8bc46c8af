"""Scores users' searches by each kind of evidence."""

from collections.abc import Iterator
from copy import copy

import numpy as np
import polars as pl

from tagsense.contextualisation.profiles import Notes, complete_weighting, find_profiles, weigh
from tagsense.contextualisation.published import Steps
from tagsense.contextualisation.resolving import Resolver
from tagsense.contextualisation.social import user_evidence
from tagsense.core.arrays import Array, Rows, starts_of
from tagsense.core.blocks import Progress
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.posterior import Profiles
from tagsense.evaluation.judging import Judge
from tagsense.v1 import evaluation_pb2 as pb
from tagsense.v1.common_pb2 import SPACE_USERS
from tagsense.v1.contextualisation_pb2 import (
    EVIDENCE_BOTH,
    EVIDENCE_FRIENDS,
    EVIDENCE_OWN,
    Evidence,
    Profile,
    Scoring,
)

_BETAS = [step / 20 for step in range(21)]
_FEW_TAGS = 3
_PREDICTORS = ("popularity", "own", "friends", "both")
_LISTS = ("plain", "own", "friends")
_WHOLE = (EVIDENCE_OWN, EVIDENCE_FRIENDS, EVIDENCE_BOTH)
_CUT_DOWN = (EVIDENCE_OWN, EVIDENCE_BOTH)


class Searches:
    """Gathers the marks of searches, which may be made in different builds."""

    def __init__(self, scoring: Scoring, seed: int) -> None:
        self._scoring = scoring
        self._random = np.random.default_rng(seed)
        self._betas = [Steps.of(scoring).beta or 0.0, *_BETAS]
        self._users: list[int] = []
        self._right = np.zeros((2, len(_PREDICTORS)))  # with whole profiles, and cut down
        self._marks = np.zeros((len(_LISTS), len(self._betas), 3))

    def add(
        self, resolver: Resolver, meant: pl.DataFrame, known: pl.DataFrame
    ) -> Iterator[Progress]:
        """`meant` has rows of user, tag and sense; `known` has rows of tag, item and sense."""
        folksonomy = resolver.folksonomy
        judges = {
            tag: Judge(resolver, self._scoring, tag, known.filter(tag=tag))
            for tag in meant["tag"].unique()
        }
        nobody = find_profiles(folksonomy, [Profile()], Scoring(), Notes())
        users = meant.group_by("user", maintain_order=True).agg("tag", "sense")
        for done, (user, tags, senses) in enumerate(users.iter_rows()):
            if done % 50 == 0:
                yield Progress("Searching", done, len(users))
            newcomer = _cut_down(folksonomy, user, self._random)
            profiles = [
                nobody,
                *(self._profile(folksonomy, folksonomy, user, kind) for kind in _WHOLE),
                *(self._profile(folksonomy, newcomer, user, kind) for kind in _CUT_DOWN),
            ]
            for tag, sense in zip(tags, senses, strict=True):
                self._search(judges[tag], sense, profiles)
                self._users.append(user)

    def report(self, result: pb.SearchEvaluation) -> None:
        result.searches, result.users = len(self._users), len(set(self._users))
        whole, cut_down = (self._right / result.searches).tolist()
        result.prediction.CopyFrom(_prediction(whole))
        result.three_tags.CopyFrom(_prediction(cut_down))
        means = self._marks.swapaxes(0, 1) / result.searches
        asked, *others = map(_lists, self._betas, means)
        result.lists.CopyFrom(asked)
        result.by_beta.extend(others)

    def _profile(self, whole: Folksonomy, view: Folksonomy, user: int, kind: Evidence) -> Profiles:
        """The user's counts in `view`, weighed against everyone's."""
        asked = Profile(user=whole.users[user])
        counts = find_profiles(view, [asked], Scoring(evidence=kind), Notes())
        weighting = complete_weighting(self._scoring)
        return counts._replace(tags=weigh(whole, counts.tags, SPACE_USERS, weighting))

    def _search(self, judge: Judge, meant: int, profiles: list[Profiles]) -> None:
        plain, own, friends, both, few_own, few_both = map(judge.resolve, profiles)
        self._right += [
            [judge.is_right(reply, meant) for reply in replies]
            for replies in [(plain, own, friends, both), (plain, few_own, friends, few_both)]
        ]
        self._marks += [
            judge.mark_lists(reply, meant, self._betas) for reply in (plain, own, friends)
        ]


def _lists(beta: float, means: Array) -> pb.SearchLists:
    plain, own, friends = (_quality(*row) for row in means.tolist())
    return pb.SearchLists(beta=beta, plain=plain, own=own, friends=friends)


def _quality(precision: float, recall: float, classified: float) -> pb.ListQuality:
    return pb.ListQuality(precision=precision, recall=recall, classified=classified)


def _prediction(shares: list[float]) -> pb.SensePrediction:
    return pb.SensePrediction(**dict(zip(_PREDICTORS, shares, strict=True)))


def _cut_down(folksonomy: Folksonomy, user: int, random: np.random.Generator) -> Folksonomy:
    """A view of just the user's friends, and the user with a few of their tags, each used once."""
    tags = user_evidence(folksonomy, user, EVIDENCE_OWN).tags
    few = np.sort(random.permutation(tags)[:_FEW_TAGS])
    friends = folksonomy.friends.row(user)[0]
    view = copy(folksonomy)
    view.user_tags = _circle(folksonomy.user_tags, friends, user, few)
    view.user_likes = _circle(folksonomy.user_likes, friends, user, few[:0])
    return view


def _circle(rows: Rows, friends: Array, user: int, own: Array) -> Rows:
    """Empty but for the friends' rows and `own`, as copying all for each user would be slow."""
    kept, lengths = rows.take(friends), np.zeros(rows.height, np.int64)
    lengths[friends], lengths[user] = kept.lengths(), len(own)
    starts = starts_of(lengths)
    place = np.full(len(own), starts[user])
    return Rows(starts, np.insert(kept.ids, place, own), np.insert(kept.values, place, 1))
