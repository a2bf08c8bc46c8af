"""Chooses senses for profiles, and says why."""

from dataclasses import dataclass

import numpy as np

from tagsense.core.arrays import Array, Rows
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.scorers import Scores, score_senses
from tagsense.core.senses import SenseTable, sense_id
from tagsense.v1 import contextualisation_pb2 as pb
from tagsense.v1.common_pb2 import Sense, WeightedTag

_EVIDENCE_SHOWN = 5


@dataclass(frozen=True)
class Resolver:
    folksonomy: Folksonomy
    table: SenseTable
    scorer: int

    def score(self, tags: Array, profiles: Rows, owners: Array) -> Scores:
        cosine = self.scorer == pb.SCORER_COSINE
        return score_senses(self.table, tags, profiles, owners, len(self.folksonomy.tags), cosine)

    def rank(self, tag: int, senses: list[Sense], profile: Rows) -> tuple[list[pb.Match], bool]:
        """The tag's senses, best first, and whether the profile held any evidence."""
        scores = self.score(np.array([tag], np.int32), profile, np.zeros(1, np.int32))
        matches = [
            pb.Match(
                sense=senses[position],
                score=scores.scores[position],
                confidence=scores.confidences[position],
                evidence=self._evidence(sense, profile),
            )
            for position, sense in enumerate(self.table.senses_of(tag))
        ]
        order = sorted(range(len(matches)), key=lambda p: (p != scores.best[0], -scores.scores[p]))
        return [matches[position] for position in order], bool(scores.informed[0])

    def resolve_each(self, tags: Array, weights: Array, profile: Rows) -> list[pb.ResolvedTag]:
        scores = self.score(tags, profile, np.zeros(len(tags), np.int32))
        resolved = []
        for question, tag in enumerate(tags.tolist()):
            name, best = self.folksonomy.tags[tag], int(scores.best[question])
            answer = pb.ResolvedTag(
                tag=name,
                weight=weights[question],
                contextualised=name,
                no_evidence=not scores.informed[question],
            )
            if senses := self.table.senses_of(tag):
                answer.sense = self.table.label(self.folksonomy, senses[best])
                answer.sense_id = sense_id(name, best + 1)
                answer.contextualised = contextualised(name, answer.sense, len(senses))
                answer.score = scores.scores[scores.starts[question] + best]
                answer.confidence = scores.confidences[scores.starts[question] + best]
                answer.evidence.extend(self._evidence(senses[best], profile))
            resolved.append(answer)
        return resolved

    def _evidence(self, sense: int, profile: Rows) -> list[WeightedTag]:
        if not len(profile.ids):
            return []
        members, weights = self.table.members.row(sense)
        places = np.searchsorted(profile.ids, members).clip(max=len(profile.ids) - 1)
        parts = weights * profile.values[places] * (profile.ids[places] == members)
        shown = np.argsort(-parts, kind="stable")[: min(_EVIDENCE_SHOWN, np.count_nonzero(parts))]
        return self.folksonomy.weighted_tags(members[shown], parts[shown] / (parts.sum() or 1))


def contextualised(tag: str, label: str, senses: int) -> str:
    return f"{tag}|{label}" if senses > 1 else tag
