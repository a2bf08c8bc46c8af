"""Chooses senses for profiles, and says why."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from tagsense.contextualisation.corrected import pinned, regrouped
from tagsense.contextualisation.evidence import Evidence, related_tags, shared_tags
from tagsense.contextualisation.profiles import complete_weighting, weigh
from tagsense.core.arrays import Array, Rows
from tagsense.core.builds import Build, item_profiles
from tagsense.core.choices import or_default
from tagsense.core.errors import InvalidArgumentError
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.posterior import Profiles
from tagsense.core.scorers import Scores, score_senses
from tagsense.core.senses import sense_id
from tagsense.v1 import contextualisation_pb2 as pb
from tagsense.v1.common_pb2 import SPACE_ITEMS, Sense

# Evidence is looked for among this many of a profile's heaviest tags.
_MOST_WITNESSES = 2000
_ONLY = np.zeros(1, np.int32)


class Resolver:
    def __init__(
        self,
        folksonomy: Folksonomy,
        build: Build,
        scoring: pb.Scoring,
        ids: Mapping[int, list[str]] | None = None,
    ) -> None:
        """`ids` names each tag's senses, for a table that was made from messages."""
        self._ids = ids
        self.folksonomy = folksonomy
        self.build = build
        self.table = build.senses
        self.weighting = complete_weighting(scoring)
        native = pb.SCORER_POSTERIOR if build.usage else pb.SCORER_COSINE
        scorer = pb.Scorer.Value(or_default(pb.Scorer, scoring.scorer, native))
        if scorer == pb.SCORER_POSTERIOR and not build.usage:
            raise InvalidArgumentError(
                "The posterior scorer needs --method usage, without --alpha."
            )
        self._model = build.usage if scorer == pb.SCORER_POSTERIOR else None
        self._naming = lru_cache(1 << 16)(self._name)
        self._senses_of = lru_cache(1 << 14)(self.table.senses_of)
        self._scorer = int(scorer)
        self._tagged = lru_cache(64)(self._score_tagged)

    def score(self, tags: Array, profiles: Profiles, owners: Array) -> Scores:
        build = self.build
        if self._model:
            model = (build.found and build.found.usage) or self._model
            scores = model.senses.score(model.space, tags, tags, profiles, owners)
            if build.edits:
                scores = regrouped(build, scores, tags, profiles, owners)
        else:
            tag_count = len(self.folksonomy.tags)
            scores = score_senses(self.table, tags, profiles.tags, owners, tag_count, self._scorer)
        return pinned(build, scores, tags, profiles, owners) if build.edits else scores

    def for_items(self, tags: Array, items: Array) -> Scores:
        """Resolves each tag by the rest of its item's profile."""
        distinct, owners = np.unique(items, return_inverse=True)
        return self.score(tags, self.item_profiles(distinct), owners.astype(np.int32))

    def sense_ids(self, tag: int) -> list[str]:
        if self._ids is not None:
            return self._ids.get(tag, [])
        name = self.folksonomy.tags[tag]
        return [sense_id(name, self.build.numbers[sense]) for sense in self._senses_of(tag)]

    def tagged(self, tag: int) -> tuple[Array, Array, Array]:
        """The tag's items, how often each was given it, and their confidence in each sense."""
        items, uses = self.folksonomy.tag_items.row(tag)
        return (
            items,
            uses,
            self._tagged(tag).confidences.reshape(len(items), len(self._senses_of(tag))),
        )

    def best_for_tagged(self, tag: int) -> Array:
        return self._tagged(tag).best

    def _score_tagged(self, tag: int) -> Scores:
        items = self.folksonomy.tag_items.row(tag)[0]
        return self.for_items(np.full(len(items), tag, np.int32), items)

    def item_profiles(self, items: Array) -> Profiles:
        profiles = item_profiles(self.folksonomy, items)
        return profiles._replace(
            tags=weigh(self.folksonomy, profiles.tags, SPACE_ITEMS, self.weighting)
        )

    def contexts(self, tags: Array, senses: Array, profiles: Profiles, owners: Array) -> Array:
        """The context that each profile means within the sense chosen for it, or -1."""
        if self.build.usage is None:
            return np.full(len(tags), -1)
        level, keys = self.build.usage.contexts, senses.astype(np.int32)
        scores = level.score(self.build.usage.space, keys, tags, profiles, owners)
        return np.where(scores.informed, scores.chosen(level.table, keys), -1)

    def rank(
        self, tag: int, senses: Sequence[Sense], profile: Profiles, reply: pb.ResolveResponse
    ) -> None:
        """Adds the tag's senses to `reply`, best first."""
        tags = np.array([tag], np.int32)
        found = self.score(tags, profile, _ONLY)
        scores, confidences = found.scores.tolist(), found.confidences.tolist()
        order = list(range(len(senses)))
        reply.no_evidence = not found.informed[0]
        evidence: Evidence = [[]] * len(senses)
        if not reply.no_evidence:
            best = found.best[0]
            order.sort(key=lambda sense: (sense != best, -scores[sense]))
            evidence = self._evidence(tag, profile.tags, 0)
        for position in order:
            match = reply.matches.add(score=scores[position], confidence=confidences[position])
            match.sense.CopyFrom(senses[position])
            self._cite(evidence[position], match)
        label = reply.matches[0].sense.label if senses else ""
        reply.contextualised = contextualised(reply.tag, label, len(senses))

    def resolve_each(
        self, tags: Array, profiles: Profiles, owners: Array, explain: bool, answers: Any
    ) -> None:
        """Adds a `ResolvedTag` to `answers` for each tag. One that is -1 gets an empty one."""
        scores = self.score(tags, profiles, owners)
        chosen = scores.chosen(self.table, tags)
        contexts = self.contexts(tags, chosen, profiles, owners)
        columns = (
            *(tags, owners, np.diff(scores.starts), scores.best, chosen, contexts, scores.informed),
            *(scores.of_best(scores.scores), scores.of_best(scores.confidences)),
        )
        rows = zip(*(column.tolist() for column in columns), strict=True)
        for tag, owner, count, best, sense, context, informed, score, confidence in rows:
            answer = answers.add(score=score, confidence=confidence, no_evidence=not informed)
            answer.MergeFromString(self._naming(tag, count, best, sense, context))
            if explain and informed and (count > 1 or not self._model):
                self._cite(self._evidence(tag, profiles.tags, owner)[best], answer)

    def _name(self, tag: int, count: int, best: int, sense: int, context: int) -> bytes:
        """The text fields of an answer, which most answers about a tag have in common."""
        names, answer = self.folksonomy.tags, pb.ResolvedTag()
        if tag >= 0:
            answer.tag = names[tag]
        if count:
            answer.sense, answer.sense_id = (
                self.build.label(self.folksonomy, self.table.labels[sense]),
                self.sense_ids(tag)[best],
            )
        if self.build.usage and context >= 0:
            answer.context = names[self.build.usage.contexts.table.labels[context]]
        answer.contextualised = contextualised(answer.tag, answer.sense, count)
        return answer.SerializeToString()

    def _evidence(self, tag: int, profiles: Rows, owner: int) -> Evidence:
        senses, (tags, weights) = self._senses_of(tag), profiles.row(owner)
        if len(tags) > _MOST_WITNESSES:
            kept = np.sort(np.argpartition(-weights, _MOST_WITNESSES)[:_MOST_WITNESSES])
            profiles, owner = Rows(np.array([0, len(kept)]), tags[kept], weights[kept]), 0
        if self._model:
            return related_tags(self._model, tag, senses, profiles, owner)
        return shared_tags(self.table, senses, *profiles.row(owner))

    def _cite(self, evidence: list[tuple[int, float]], answer: pb.Match | pb.ResolvedTag) -> None:
        for tag, part in evidence:
            answer.evidence.add(tag=self.folksonomy.tags[tag], weight=part)


def contextualised(tag: str, label: str, senses: int) -> str:
    return f"{tag}|{label}" if senses > 1 else tag
