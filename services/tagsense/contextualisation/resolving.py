"""Chooses senses for profiles, and says why."""

import numpy as np

from tagsense.contextualisation.evidence import related_tags, shared_tags
from tagsense.contextualisation.profiles import weigh
from tagsense.core.arrays import Array
from tagsense.core.builds import Build
from tagsense.core.choices import or_default
from tagsense.core.errors import InvalidArgumentError
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.posterior import Profiles
from tagsense.core.scorers import Scores, score_senses
from tagsense.core.senses import sense_id
from tagsense.v1 import contextualisation_pb2 as pb
from tagsense.v1.common_pb2 import SPACE_ITEMS, Sense, WeightedTag

_ONLY = np.zeros(1, np.int32)


class Resolver:
    def __init__(self, folksonomy: Folksonomy, build: Build, scoring: pb.Scoring) -> None:
        self.folksonomy = folksonomy
        self.build = build
        self.table = build.senses
        self.weighting = complete_weighting(scoring)
        native = pb.SCORER_POSTERIOR if build.usage else pb.SCORER_COSINE
        scorer = pb.Scorer.Value(or_default(pb.Scorer, scoring.scorer, native))
        if scorer == pb.SCORER_POSTERIOR and not build.usage:
            raise InvalidArgumentError("The posterior scorer needs --method usage.")
        self._model = build.usage if scorer == pb.SCORER_POSTERIOR else None
        self._cosine = scorer == pb.SCORER_COSINE

    def score(self, tags: Array, profiles: Profiles, owners: Array) -> Scores:
        if self._model:
            return self._model.senses.score(self._model.space, tags, tags, profiles, owners)
        tag_count = len(self.folksonomy.tags)
        return score_senses(self.table, tags, profiles.tags, owners, tag_count, self._cosine)

    def for_items(self, tags: Array, items: Array) -> Scores:
        """Resolves each tag by the rest of its item's profile."""
        counts = weigh(self.folksonomy, self.folksonomy.item_tags, SPACE_ITEMS, self.weighting)
        return self.score(tags, Profiles(counts, self.folksonomy.item_users), items)

    def contexts(self, tags: Array, senses: Array, profiles: Profiles, owners: Array) -> Array:
        """The context that each profile means within the sense chosen for it, or -1."""
        if self.build.usage is None:
            return np.full(len(tags), -1)
        level, keys = self.build.usage.contexts, senses.astype(np.int32)
        return level.score(self.build.usage.space, keys, tags, profiles, owners).chosen(
            level.table, keys
        )

    def rank(self, tag: int, senses: list[Sense], profile: Profiles) -> tuple[list[pb.Match], bool]:
        """The tag's senses, best first, and whether the profile held any evidence."""
        scores = self.score(np.array([tag], np.int32), profile, _ONLY)
        informed = bool(scores.informed[0])
        evidence = self._evidence(tag, profile) if informed else [[]] * len(senses)
        matches = [
            pb.Match(sense=sense, score=score, confidence=confidence, evidence=tags)
            for sense, score, confidence, tags in zip(
                senses, scores.scores.tolist(), scores.confidences.tolist(), evidence, strict=True
            )
        ]
        if informed:
            best = matches.pop(scores.best[0])
            matches = [best, *sorted(matches, key=lambda match: -match.score)]
        return matches, informed

    def resolve_each(self, tags: Array, weights: Array, profile: Profiles) -> list[pb.ResolvedTag]:
        owners = np.zeros(len(tags), np.int32)
        scores = self.score(tags, profile, owners)
        chosen = scores.chosen(self.table, tags)
        contexts = self.contexts(tags, chosen, profile, owners)
        names = self.folksonomy.tags
        resolved = []
        for question, tag in enumerate(tags.tolist()):
            best, informed = int(scores.best[question]), bool(scores.informed[question])
            answer = pb.ResolvedTag(
                tag=names[tag], weight=weights[question], no_evidence=not informed
            )
            count = scores.starts[question + 1] - scores.starts[question]
            if count:
                answer.sense = names[self.table.labels[chosen[question]]]
                answer.sense_id = sense_id(answer.tag, best + 1)
                answer.score = scores.scores[scores.starts[question] + best]
                answer.confidence = scores.confidences[scores.starts[question] + best]
            if informed and (count > 1 or not self._model):
                answer.evidence.extend(self._evidence(tag, profile)[best])
            if self.build.usage and contexts[question] >= 0:
                answer.context = names[self.build.usage.contexts.table.labels[contexts[question]]]
            answer.contextualised = contextualised(answer.tag, answer.sense, count)
            resolved.append(answer)
        return resolved

    def _evidence(self, tag: int, profile: Profiles) -> list[list[WeightedTag]]:
        senses = self.table.senses_of(tag)
        if self._model:
            found = related_tags(self._model, tag, senses, profile.tags)
        else:
            found = shared_tags(self.table, senses, profile.tags)
        return [self.folksonomy.weighted_tags(*tags) for tags in found]


def complete_weighting(scoring: pb.Scoring) -> int:
    return int(pb.Weighting.Value(or_default(pb.Weighting, scoring.weighting, pb.WEIGHTING_TF)))


def contextualised(tag: str, label: str, senses: int) -> str:
    return f"{tag}|{label}" if senses > 1 else tag
