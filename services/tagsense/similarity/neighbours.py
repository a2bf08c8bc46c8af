"""The ten similarities, as one weighted sparse product and one normalisation.

docs/methods.md gives the formulas. Each tag's row is reduced to its top k as it is computed, so
memory is the result plus one row for each core.
"""

import math
from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from tagsense.core.arrays import Array, Rows, places_in
from tagsense.core.blocks import Progress, map_blocks
from tagsense.core.folksonomy import MIN_USES, Folksonomy
from tagsense.core.kernels import Kernel, in_place
from tagsense.v1 import common_pb2 as pb

_OVERLAP, _JACCARD = int(pb.METRIC_OVERLAP), int(pb.METRIC_JACCARD)
_DICE, _COSINE = int(pb.METRIC_DICE), int(pb.METRIC_COSINE)
# Similarities are rounded to 12 places, so that equal ones tie however they were summed.
_PRECISION = 1e12


class Neighbours(NamedTuple):
    tags: Array  # ascending
    rows: Rows  # each tag's neighbours, most similar first

    @classmethod
    def stack(cls, parts: list["Neighbours"]) -> "Neighbours":
        tags, rows = zip(*parts, strict=True)
        return cls(np.concatenate(tags), Rows.stack(rows))


class Measure:
    """One similarity, prepared for one folksonomy. A feature is an item or a user."""

    def __init__(self, folksonomy: Folksonomy, similarity: pb.Similarity) -> None:
        self._uses = folksonomy.uses
        self._metric = int(similarity.metric)
        self._tag_features, self._feature_tags = folksonomy.matrices(similarity.space)
        distributional = similarity.aggregation == pb.AGGREGATION_DISTRIBUTIONAL
        self._counted = distributional and self._metric == _COSINE
        features = self._tag_features
        # The tags on the feature of a typical entry, from a sample, to judge the size of a job.
        sample = self._feature_tags.take(features.ids[:: len(features.ids) // 100 + 1])
        self._tags_per_feature = sample.lengths().mean()
        self._information = np.empty(0)
        if self._counted:
            self._sizes = features._replace(values=features.values.astype(float) ** 2).sums()
        elif distributional:
            self._information = np.log(features.height / self._feature_tags.lengths().clip(1))
            self._sizes = features._replace(values=self._information[features.ids]).sums()
        else:
            self._sizes = features.lengths().astype(float)

    def top(self, tags: Array, k: int) -> Neighbours:
        features = self._tag_features.starts[tags + 1] - self._tag_features.starts[tags]
        kernel = _top.sized(4 * features.sum() * self._tags_per_feature)
        rows = kernel(
            tags,
            k,
            self._tag_features,
            self._feature_tags,
            self._information,
            self._counted,
            self._sizes,
            self._metric,
            self._uses,
        )
        return Neighbours(tags, Rows(*rows))

    def between(self, tag: int, other: int) -> float:
        rows = map(self._tag_features.row, (tag, other))
        (few, counts), (many, other_counts) = sorted(rows, key=lambda row: len(row[0]))
        # A search for the shorter row's features, as the longer may hold half of all items.
        places = places_in(many, few)
        both = places >= 0
        if self._counted:
            shared = counts[both].astype(float) @ other_counts[places[both]]
        else:
            shared = self._information[few[both]].sum() if len(self._information) else both.sum()
        weight = shared and _normalise(shared, self._sizes[tag], self._sizes[other], self._metric)
        return float(np.rint(weight * _PRECISION) / _PRECISION)

    def top_of_all(self, k: int) -> Generator[Progress, None, Neighbours]:
        tags = np.flatnonzero(self._uses >= MIN_USES).astype(np.int32)
        parts = yield from map_blocks("Comparing tags", lambda block: self.top(block, k), tags, 512)
        return Neighbours.stack(parts)


@in_place
def _normalise(shared: float, size: float, other_size: float, metric: int) -> float:
    if metric == _JACCARD:
        return shared / (size + other_size - shared)
    if metric == _COSINE:
        return shared / math.sqrt(size * other_size)
    if metric == _DICE:
        return 2 * shared / (size + other_size)
    if metric == _OVERLAP:
        return shared / min(size, other_size)
    return shared


@in_place
def _outranks(weight: float, tag: int, other_weight: float, other: int, uses: Array) -> bool:
    if weight != other_weight:
        return weight > other_weight
    if uses[tag] != uses[other]:
        return bool(uses[tag] > uses[other])
    return tag < other


@Kernel
def _top(
    tags: Array,
    k: int,
    tag_features: Rows,
    feature_tags: Rows,
    information: Array,
    counted: bool,
    sizes: Array,
    metric: int,
    uses: Array,
) -> tuple[Array, Array, Array]:
    starts = np.zeros(len(tags) + 1, np.int64)
    ids = np.empty(len(tags) * k, np.int32)
    weights = np.empty(len(tags) * k)
    shared = np.zeros(len(sizes))
    touched = np.empty(len(sizes) + 1, np.uint32)
    for row in range(len(tags)):
        tag = tags[row]
        touched_count = 0
        for entry in range(tag_features.starts[tag], tag_features.starts[tag + 1]):
            feature = tag_features.ids[entry]
            worth = information[feature] if len(information) else 1.0
            if counted:
                worth = float(tag_features.values[entry])
            if worth <= 0:
                continue
            for cell in range(feature_tags.starts[feature], feature_tags.starts[feature + 1]):
                other = np.uint32(feature_tags.ids[cell])
                touched[touched_count] = other
                touched_count += int(shared[other] == 0)
                shared[other] += worth * feature_tags.values[cell] if counted else worth

        first = end = starts[row]
        for position in range(touched_count):
            other = touched[position]
            weight = _normalise(shared[other], sizes[tag], sizes[other], metric)
            shared[other] = 0.0
            full = end - first == k
            if full and weight < weights[end - 1] - 1 / _PRECISION:
                continue
            if other == tag or uses[other] < MIN_USES:
                continue
            weight = np.rint(weight * _PRECISION) / _PRECISION
            if not full:
                end += 1
            elif not _outranks(weight, other, weights[end - 1], ids[end - 1], uses):
                continue
            slot = end - 1
            while slot > first and _outranks(weight, other, weights[slot - 1], ids[slot - 1], uses):
                ids[slot], weights[slot] = ids[slot - 1], weights[slot - 1]
                slot -= 1
            ids[slot], weights[slot] = other, weight
        starts[row + 1] = end
    return starts, ids[: starts[-1]], weights[: starts[-1]]
