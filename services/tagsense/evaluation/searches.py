"""Scores users' searches by each kind of evidence."""

from collections.abc import Iterator
from copy import copy

import numpy as np
import polars as pl

from tagsense.contextualisation.profiles import Notes, find_profiles
from tagsense.contextualisation.published import Steps
from tagsense.contextualisation.resolving import Resolver
from tagsense.contextualisation.social import user_evidence
from tagsense.core.arrays import Array, Rows
from tagsense.core.blocks import Progress
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.posterior import Profiles
from tagsense.evaluation.judging import Judge
from tagsense.v1 import evaluation_pb2 as pb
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
                *(self._profile(folksonomy, user, kind) for kind in _WHOLE),
                *(self._profile(newcomer, user, kind) for kind in _CUT_DOWN),
            ]
            for tag, sense in zip(tags, senses, strict=True):
                self._search(judges[tag], sense, profiles)
                self._users.append(user)

    def report(self, result: pb.SearchEvaluation) -> None:
        result.searches, result.users = len(self._users), len(set(self._users))
        whole, cut_down = (self._right / result.searches).tolist()
        result.prediction.CopyFrom(pb.SensePrediction(**dict(zip(_PREDICTORS, whole, strict=True))))
        result.three_tags.CopyFrom(
            pb.SensePrediction(**dict(zip(_PREDICTORS, cut_down, strict=True)))
        )
        means = self._marks.swapaxes(0, 1) / result.searches
        asked, *others = map(_lists, self._betas, means)
        result.lists.CopyFrom(asked)
        result.by_beta.extend(others)

    def _profile(self, folksonomy: Folksonomy, user: int, kind: Evidence) -> Profiles:
        scoring = Scoring(weighting=self._scoring.weighting, evidence=kind)
        return find_profiles(folksonomy, [Profile(user=folksonomy.users[user])], scoring, Notes())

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
    plain, own, friends = (
        pb.ListQuality(precision=precision, recall=recall, classified=classified)
        for precision, recall, classified in means.tolist()
    )
    return pb.SearchLists(beta=beta, plain=plain, own=own, friends=friends)


def _cut_down(folksonomy: Folksonomy, user: int, random: np.random.Generator) -> Folksonomy:
    """A view in which this user alone has just a few of their tags, each used once."""
    tags = user_evidence(folksonomy, user, EVIDENCE_OWN).tags
    few = np.sort(random.permutation(tags)[:_FEW_TAGS])
    view = copy(folksonomy)
    view.user_tags = _with_row(folksonomy.user_tags, user, few)
    view.user_likes = _with_row(folksonomy.user_likes, user, few[:0])
    return view


def _with_row(rows: Rows, row: int, ids: Array) -> Rows:
    first, last = rows.starts[row : row + 2]
    starts = rows.starts.copy()
    starts[row + 1 :] += len(ids) - (last - first)
    return Rows(
        starts,
        np.concatenate([rows.ids[:first], ids, rows.ids[last:]]),
        np.concatenate([rows.values[:first], np.ones_like(ids), rows.values[last:]]),
    )
