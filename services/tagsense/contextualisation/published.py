"""The steps that Qasim's social disambiguation (2011) puts around a scorer."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from tagsense.core.errors import InvalidArgumentError
from tagsense.v1 import contextualisation_pb2 as pb
from tagsense.v1.common_pb2 import Sense, WeightedTag

_ALPHA, _K, _BETA = 0.3, 4, 0.25


class Steps(NamedTuple):
    alpha: float | None
    k: int | None
    beta: float | None

    @classmethod
    def of(cls, scoring: pb.Scoring) -> "Steps":
        """With the dice scorer each has its published default; otherwise it is off unless given."""
        dice = scoring.scorer == pb.SCORER_DICE
        alpha = scoring.alpha if scoring.HasField("alpha") else _ALPHA if dice else None
        beta = scoring.beta if scoring.HasField("beta") else _BETA if dice else None
        if not (0 <= (alpha or 0) <= 1 and 0 <= (beta or 0) <= 1):
            raise InvalidArgumentError("Alpha and beta must be from 0 to 1.")
        return cls(alpha, scoring.k or (_K if dice else None), beta)

    def classify(self, reply: pb.ResolveResponse) -> None:
        if self.k:
            del reply.matches[self.k :]
        if self.beta is not None:
            for match in reply.matches:
                match.unclassified = match.score < self.beta
            if reply.matches and reply.matches[0].unclassified:
                reply.contextualised = reply.tag


def merged(senses: Sequence[Sense], alpha: float) -> list[Sense]:
    """While two senses' tags have a Jaccard overlap of at least alpha, merges the closest two."""
    left = list(senses)
    while len(left) > 1:
        sets = [{member.tag for member in sense.tags} for sense in left]
        overlaps = {
            (one, other): len(sets[one] & sets[other]) / max(len(sets[one] | sets[other]), 1)
            for one, other in combinations(range(len(left)), 2)
        }
        one, other = max(overlaps, key=overlaps.__getitem__)
        if overlaps[one, other] < alpha:
            break
        left[one] = _union(left[one], left.pop(other))
    return sorted(left, key=lambda sense: -sense.share)


def _union(kept: Sense, absorbed: Sense) -> Sense:
    weights: Counter[str] = Counter()
    for sense in (kept, absorbed):
        weights.update({member.tag: member.weight * (sense.share or 1e-9) for member in sense.tags})
    total = sum(weights.values())
    return Sense(
        id=kept.id,
        label=kept.label,
        share=kept.share + absorbed.share,
        items=kept.items + absorbed.items,
        tags=[WeightedTag(tag=tag, weight=weight / total) for tag, weight in weights.most_common()],
        contexts=[*kept.contexts, *absorbed.contexts],
        examples=kept.examples,
    )
