"""cTag's analysis: how the ten similarities agree with each other, and with web distance."""

from collections.abc import Callable, Generator, Sequence
from itertools import combinations

import numpy as np

from tagsense.core import limits
from tagsense.core.arrays import Array
from tagsense.core.choices import names
from tagsense.core.errors import FailedPreconditionError
from tagsense.core.folksonomy import MIN_USES, Folksonomy
from tagsense.core.version import Version
from tagsense.similarity.service import SimilarityService
from tagsense.v1 import web_distance_pb2 as pb
from tagsense.v1.common_pb2 import Aggregation, Metric, Similarity
from tagsense.v1.similarity_pb2 import ComparePairsRequest, TagPair

Measure = Callable[
    [Sequence[tuple[str, str]]], Generator[pb.RequestProgress, None, list[pb.Distance]]
]

_DEFAULT_PAIRS, _MOST_PAIRS = 200, 5000
_TRIES_PER_PAIR = 20


def correlate(
    version: Version, request: pb.CorrelateRequest, similarity: SimilarityService, measure: Measure
) -> Generator[pb.RequestProgress, None, pb.Analysis]:
    limits.check("The number of pairs", request.pairs, _MOST_PAIRS)
    folksonomy = version.folksonomy
    pairs = sample_pairs(folksonomy, request.pairs or _DEFAULT_PAIRS, request.seed)
    columns = _similarities(version, pairs, similarity)
    distances = yield from measure(pairs)

    analysis = pb.Analysis(measures=[*columns, "web distance"], version=version.id)
    for row, ((a, b), distance) in enumerate(zip(pairs, distances, strict=True)):
        analysis.pairs.add(
            a=a,
            b=b,
            similarities=[column[row] for column in columns.values()],
            distance=distance.value if distance.HasField("value") else None,
            outcome=distance.outcome,
        )
    columns["web distance"] = np.array([_rankable(distance) for distance in distances])
    for one, other in combinations(columns, 2):
        coefficient, count = spearman(columns[one], columns[other])
        analysis.correlations.add(a=one, b=other, spearman=coefficient, pairs=count)
    _add_tags(analysis, folksonomy, distances)
    return analysis


def sample_pairs(folksonomy: Folksonomy, count: int, seed: int) -> list[tuple[str, str]]:
    """Pairs that share an item: a random tag, and a random other tag of a random item of it.

    Nearly all other pairs have ten similarities of 0, which would say nothing.
    """
    chance, reused = np.random.default_rng(seed), np.flatnonzero(folksonomy.uses >= MIN_USES)
    pairs: dict[tuple[int, int], None] = {}
    for _ in range(count * _TRIES_PER_PAIR if len(reused) else 0):
        tag = chance.choice(reused)
        others = folksonomy.item_tags.row(chance.choice(folksonomy.tag_items.row(tag)[0]))[0]
        others = others[(others != tag) & (folksonomy.uses[others] >= MIN_USES)]
        if len(others):
            other = chance.choice(others)
            pairs[min(tag, other), max(tag, other)] = None
        if len(pairs) == count:
            break
    if len(pairs) < min(count, 3):
        raise FailedPreconditionError("This dataset has too few tags that share an item.")
    return [(folksonomy.tags[a], folksonomy.tags[b]) for a, b in pairs]


def spearman(one: Array, other: Array) -> tuple[float | None, int]:
    """Over the places where neither is NaN, and how many those are."""
    known = ~(np.isnan(one) | np.isnan(other))
    one, other = _ranks(one[known]), _ranks(other[known])
    varied = len(set(one)) > 1 and len(set(other)) > 1
    return float(np.corrcoef(one, other)[0, 1]) if varied else None, len(one)


def _ranks(values: Array) -> Array:
    """Ties share their mean rank. Loading scipy.stats for this would outlast the analysis."""
    ordered = np.sort(values)
    return np.asarray(ordered.searchsorted(values) + ordered.searchsorted(values, "right")) / 2


def _similarities(
    version: Version, pairs: list[tuple[str, str]], service: SimilarityService
) -> dict[str, Array]:
    request = ComparePairsRequest(
        dataset=version.dataset, version=version.id, pairs=[TagPair(a=a, b=b) for a, b in pairs]
    )
    columns = {}
    for aggregation, aggregation_value in names(Aggregation).items():
        for metric, metric_value in names(Metric).items():
            request.similarity.CopyFrom(
                Similarity(
                    metric=Metric.Name(metric_value),
                    aggregation=Aggregation.Name(aggregation_value),
                )
            )
            columns[f"{metric} {aggregation}"] = np.array(service.compare_pairs(request).weights)
    return columns


def _rankable(distance: pb.Distance) -> float:
    """Tags that are never together are the furthest apart, which a rank can say."""
    if distance.HasField("value"):
        return distance.value
    return np.inf if distance.outcome == pb.OUTCOME_NEVER_TOGETHER else np.nan


def _add_tags(analysis: pb.Analysis, folksonomy: Folksonomy, distances: list[pb.Distance]) -> None:
    counts = {d.a: d.count_a for d in distances} | {d.b: d.count_b for d in distances}
    uses = {tag: int(folksonomy.uses[folksonomy.tag_id(tag)]) for tag in counts}
    pages = {tag: count.pages if count.HasField("pages") else None for tag, count in counts.items()}
    for tag in sorted(counts, key=lambda tag: (-uses[tag], tag)):
        analysis.tags.add(tag=tag, uses=uses[tag], pages=pages[tag])
    coefficient, _ = spearman(
        np.array(list(uses.values()), float), np.array(list(pages.values()), float)
    )
    if coefficient is not None:
        analysis.uses_against_pages = coefficient
    used = (count for d in distances for count in (d.count_a, d.count_b, d.count_both, d.count_all))
    analysis.oldest_count_seconds = max(count.age_seconds for count in used)
