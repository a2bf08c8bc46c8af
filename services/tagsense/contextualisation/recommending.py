"""Recommends items by the cosine of their contextualised profiles and a user's."""

import numpy as np
from scipy import sparse

from tagsense.contextualisation.profiles import Notes, find_profiles, weigh
from tagsense.contextualisation.resolving import Resolver
from tagsense.core.arrays import Array, Rows, spans
from tagsense.core.memo import memo
from tagsense.core.posterior import Profiles
from tagsense.v1 import contextualisation_pb2 as pb
from tagsense.v1.common_pb2 import SPACE_ITEMS

_EVIDENCE_SHOWN = 5
_NOT_YET = -2


def with_default_weighting(scoring: pb.Scoring) -> pb.Scoring:
    """Under plain counts, items would match by their most general tags."""
    return pb.Scoring(weighting=scoring.weighting or pb.WEIGHTING_TFIDF, scorer=scoring.scorer)


class Recommender:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver, self._folksonomy = resolver, resolver.folksonomy
        rows = weigh(self._folksonomy, self._folksonomy.item_tags, SPACE_ITEMS, resolver.weighting)
        lengths = np.sqrt(rows._replace(values=rows.values**2).sums()).clip(1e-12)
        cells = rows.values / lengths[rows.owners()], rows.ids, rows.starts
        by_tag = sparse.csr_array(cells, shape=(rows.height, len(self._folksonomy.tags))).tocsc()
        self._tag_items = self._folksonomy.tag_items._replace(values=by_tag.data)
        # The sense of each tag on each item, found when it is first needed.
        self._senses = np.full(len(by_tag.data), _NOT_YET, np.int16)

    def rank(self, user: int, limit: int, by_sense: bool) -> tuple[Array, Array, Rows]:
        """The best items that the user has not tagged, their scores, and each tag's matches."""
        profile = self._profile(user)
        tags, weights = profile.tags.row(0)
        matches = self._tag_items.take(tags)
        parts = matches.values * (weights / max(np.linalg.norm(weights), 1e-12))[matches.owners()]
        if by_sense:
            meant = self._resolver.score(tags, profile, np.zeros(len(tags), np.int32)).best
            parts *= self._item_senses(tags) == meant[matches.owners()]
        scores = np.bincount(matches.ids, parts, len(self._folksonomy.items)).astype(float)
        users = self._folksonomy.item_users
        scores[users.starts.searchsorted(np.flatnonzero(users.ids == user), "right") - 1] = 0
        candidates = np.flatnonzero(scores > 0)
        if len(candidates) > limit:  # sorting them all would take longer than the rest
            least = np.partition(scores[candidates], -limit)[-limit]
            candidates = candidates[scores[candidates] >= least]
        best = candidates[np.argsort(-scores[candidates], kind="stable")[:limit]]
        return best, scores[best], Rows(matches.starts, matches.ids, parts)

    def recommend(self, user: int, limit: int, by_sense: bool) -> list[pb.Recommendation]:
        items, scores, matches = self.rank(user, limit, by_sense)
        names = self._names(user, by_sense)
        entries = np.flatnonzero(np.isin(matches.ids, items) & (matches.values > 0))
        entries = entries[np.argsort(-matches.values[entries], kind="stable")]
        found = {
            item: pb.Recommendation(item=self._folksonomy.item(item), score=score)
            for item, score in zip(items.tolist(), scores.tolist(), strict=True)
        }
        places = matches.starts.searchsorted(entries, "right") - 1
        for entry, place in zip(entries, places, strict=True):
            answer = found[matches.ids[entry]]
            if len(answer.evidence) < _EVIDENCE_SHOWN:
                answer.evidence.add(tag=names[place], weight=matches.values[entry] / answer.score)
        return list(found.values())

    def _names(self, user: int, by_sense: bool) -> list[str]:
        profile, answers = self._profile(user), pb.BatchResolveResponse().tags
        tags = profile.tags.ids
        self._resolver.resolve_each(tags, profile, np.zeros(len(tags), np.int32), False, answers)
        return [answer.contextualised if by_sense else answer.tag for answer in answers]

    def _profile(self, user: int) -> Profiles:
        folksonomy, weighting = self._folksonomy, self._resolver.weighting
        asked = pb.Profile(user=folksonomy.users[user])
        own = find_profiles(folksonomy, [asked], pb.Scoring(evidence=pb.EVIDENCE_OWN), Notes())
        # Weighted as the items are: among a few users, a tag that all of them use would be worth 0.
        return own._replace(tags=weigh(folksonomy, own.tags, SPACE_ITEMS, weighting))

    def _item_senses(self, tags: Array) -> Array:
        starts, entries = spans(self._tag_items.starts, tags)
        counts = np.array([len(self._resolver.names(tag)) for tag in tags.tolist()], int)
        senses = np.repeat(counts.clip(max=1) - 1, np.diff(starts))  # 0, or -1 for none
        split = np.repeat(counts > 1, np.diff(starts))
        new = split & (self._senses[entries] == _NOT_YET)
        asked = np.repeat(tags, np.diff(starts))[new]
        items = self._tag_items.ids[entries[new]]
        self._senses[entries[new]] = self._resolver.for_items(asked, items).best
        return np.where(split, self._senses[entries], senses)


recommender_for = memo(4)(Recommender)
