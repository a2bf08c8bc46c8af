"""Chooses senses for profiles, and says why."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from tagsense.contextualisation.corrected import pinned, regrouped
from tagsense.contextualisation.evidence import Evidence, related_tags, shared_tags
from tagsense.contextualisation.profiles import complete_weighting, weigh
from tagsense.core.arrays import Array, Rows
from tagsense.core.builds import Build, Correction, item_profiles
from tagsense.core.choices import or_default
from tagsense.core.errors import InvalidArgumentError
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.posterior import Profiles
from tagsense.core.scorers import Scores, score_senses
from tagsense.core.senses import SenseTable
from tagsense.v1 import contextualisation_pb2 as pb
from tagsense.v1.common_pb2 import SPACE_ITEMS, Sense

# Evidence is looked for among this many of a profile's heaviest tags.
_MOST_WITNESSES = 2000
_ONE_OWNER = np.zeros(1, np.int32)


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
        self.weighting = complete_weighting(scoring)
        native = pb.SCORER_POSTERIOR if build.usage else pb.SCORER_COSINE
        scorer = pb.Scorer.Value(or_default(pb.Scorer, scoring.scorer, native))
        if scorer == pb.SCORER_POSTERIOR and not build.usage:
            raise InvalidArgumentError(
                "The posterior scorer needs --method usage, without --alpha."
            )
        self._model = build.usage if scorer == pb.SCORER_POSTERIOR else None
        self._text_fields = lru_cache(1 << 16)(self._serialise_text_fields)
        self.names = lru_cache(1 << 14)(self._names)
        self._senses_of = lru_cache(1 << 14)(lambda tag: build.of(tag).senses.senses_of(tag))
        self._scorer = int(scorer)
        self._tagged = lru_cache(64)(self._score_tagged)

    @classmethod
    def from_messages(
        cls, folksonomy: Folksonomy, senses: Mapping[int, Sequence[Sense]], scoring: pb.Scoring
    ) -> "Resolver":
        """For senses that no build holds, given by tag."""
        labels = {sense.label for found in senses.values() for sense in found}
        if any(folksonomy.find_tag(label) is None for label in labels):  # an operator's own text
            folksonomy = folksonomy.extended(labels)
        ids = {tag: [sense.id for sense in found] for tag, found in senses.items()}
        return cls(folksonomy, Build(SenseTable.from_messages(folksonomy, senses)), scoring, ids)

    def score(self, tags: Array, profiles: Profiles, owners: Array) -> Scores:
        scores = self._score(self.build, tags, profiles, owners)
        if not (corrected := self.build.corrected_among(tags)):
            return scores
        answers = [
            self._score_corrected(self.build.corrections[tag], tags[asked], profiles, owners[asked])
            for tag, asked in corrected
        ]
        return scores.replaced(np.concatenate([asked for _, asked in corrected]), answers)

    def _score_corrected(
        self, correction: Correction, tags: Array, profiles: Profiles, owners: Array
    ) -> Scores:
        if self._model:
            scores = regrouped(self._model, correction, tags, profiles, owners)
        else:
            scores = self._score(correction.build, tags, profiles, owners)
        return pinned(correction, scores, profiles, owners)

    def _score(self, build: Build, tags: Array, profiles: Profiles, owners: Array) -> Scores:
        if self._model:
            return self._model.score_senses(tags, profiles, owners)
        tag_count = len(self.folksonomy.tags)
        return score_senses(build.senses, tags, profiles.tags, owners, tag_count, self._scorer)

    def for_items(self, tags: Array, items: Array) -> Scores:
        """Resolves each tag by the rest of its item's profile."""
        distinct, owners = np.unique(items, return_inverse=True)
        return self.score(tags, self.item_profiles(distinct), owners.astype(np.int32))

    def _names(self, tag: int) -> list[tuple[str, str]]:
        """The id and the label of each of the tag's senses."""
        names = self.build.names(self.folksonomy, tag)
        if self._ids is None:
            return names
        return list(zip(self._ids.get(tag, []), (label for _, label in names), strict=True))

    def tagged(self, tag: int) -> tuple[Array, Array, Array]:
        """The tag's items, how often each was given it, and their confidence in each sense."""
        items, uses = self.folksonomy.tag_items.row(tag)
        shape = len(items), len(self._senses_of(tag))
        return items, uses, self._tagged(tag).confidences.reshape(shape)

    def best_for_tagged(self, tag: int) -> Array:
        return self._tagged(tag).best

    def _score_tagged(self, tag: int) -> Scores:
        items = self.folksonomy.tag_items.row(tag)[0]
        return self.for_items(np.full(len(items), tag, np.int32), items)

    def item_profiles(self, items: Array) -> Profiles:
        profiles = item_profiles(self.folksonomy, items)
        weights = weigh(self.folksonomy, profiles.tags, SPACE_ITEMS, self.weighting)
        return profiles._replace(tags=weights)

    def contexts(self, tags: Array, best: Array, profiles: Profiles, owners: Array) -> Array:
        """The label of the context that each profile means within its best sense, or -1."""
        corrected, as_found = self.build.corrected_among(tags), best.copy()
        for _, asked in corrected:
            as_found[asked] = -1
        labels = _context_labels(self.build, tags, as_found, profiles, owners)
        for tag, asked in corrected:
            labels[asked] = _context_labels(
                self.build.of(tag), tags[asked], best[asked], profiles, owners[asked]
            )
        return labels

    def rank(
        self, tag: int, senses: Sequence[Sense], profile: Profiles, reply: pb.ResolveResponse
    ) -> None:
        """Adds the tag's senses to `reply`, best first."""
        tags = np.array([tag], np.int32)
        found = self.score(tags, profile, _ONE_OWNER)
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
        contexts = self.contexts(tags, scores.best, profiles, owners)
        columns = [tags, owners, np.diff(scores.starts), scores.best, contexts, scores.informed]
        columns += [scores.of_best(scores.scores), scores.of_best(scores.confidences)]
        rows = zip(*(column.tolist() for column in columns), strict=True)
        for tag, owner, count, best, context, informed, score, confidence in rows:
            answer = answers.add(score=score, confidence=confidence, no_evidence=not informed)
            answer.MergeFromString(self._text_fields(tag, count, best, context))
            if explain and informed and (count > 1 or not self._model):
                self._cite(self._evidence(tag, profiles.tags, owner)[best], answer)

    def _serialise_text_fields(self, tag: int, count: int, best: int, context: int) -> bytes:
        """Those of an answer, which most answers about a tag have in common."""
        answer = pb.ResolvedTag()
        if tag >= 0:
            answer.tag = self.folksonomy.tags[tag]
        if count:
            answer.sense_id, answer.sense = self.names(tag)[best]
        if context >= 0:
            answer.context = self.folksonomy.tags[context]
        answer.contextualised = contextualised(answer.tag, answer.sense, count)
        return answer.SerializeToString()

    def _evidence(self, tag: int, profiles: Rows, owner: int) -> Evidence:
        senses, (tags, weights) = self._senses_of(tag), profiles.row(owner)
        if len(tags) > _MOST_WITNESSES:
            kept = np.sort(np.argpartition(-weights, _MOST_WITNESSES)[:_MOST_WITNESSES])
            profiles, owner = Rows(np.array([0, len(kept)]), tags[kept], weights[kept]), 0
        build = self.build.of(tag)
        if self._model and build.usage:
            return related_tags(build.usage, tag, senses, profiles, owner)
        return shared_tags(build.senses, senses, *profiles.row(owner))

    def _cite(self, evidence: list[tuple[int, float]], answer: pb.Match | pb.ResolvedTag) -> None:
        for tag, part in evidence:
            answer.evidence.add(tag=self.folksonomy.tags[tag], weight=part)


def _context_labels(
    build: Build, tags: Array, best: Array, profiles: Profiles, owners: Array
) -> Array:
    labels = np.full(len(tags), -1, np.int32)
    if build.usage:
        level = build.usage.contexts
        senses = np.where(best < 0, -1, build.senses.spans(tags)[0] + best).astype(np.int32)
        scores = level.score(build.usage.space, senses, tags, profiles, owners)
        told = scores.informed
        labels[told] = level.table.labels[scores.chosen(level.table, senses)[told]]
    return labels


def contextualised(tag: str, label: str, senses: int) -> str:
    return f"{tag}|{label}" if senses > 1 else tag
