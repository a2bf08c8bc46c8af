"""Counts, means and deviations of a dataset and its builds."""

import numpy as np

from tagsense.core.arrays import Array, Rows
from tagsense.core.version import Version
from tagsense.v1 import catalog_pb2 as pb
from tagsense.v1.common_pb2 import Configuration, Spread


def describe(version: Version) -> pb.Dataset:
    manifest = version.manifest
    return pb.Dataset(
        name=version.dataset,
        version=version.id,
        synthetic=manifest["synthetic"],
        **manifest["counts"],
    )


def summarise_rows(version: Version) -> pb.GetStatisticsResponse:
    """All but the builds, which come and go within a version."""
    users, items = version.folksonomy.user_tags, version.folksonomy.item_tags
    return pb.GetStatisticsResponse(
        dataset=describe(version),
        tags_per_user=_spread(users.lengths()),
        assignments_per_user=_spread(_assignments(users)),
        tags_per_item=_spread(items.lengths()),
        assignments_per_item=_spread(_assignments(items)),
        tag_frequencies=_frequencies(version.folksonomy.uses),
    )


def summarise_build(version: Version, configuration: Configuration) -> pb.BuildStatistics:
    build = version.build(configuration)
    counts, sizes = build.row_counts, build.senses.members.lengths()
    for tag in build.corrections:
        sizes[build.senses.senses_of(tag)] = 0
    corrected = [build.of(tag).senses.members.lengths() for tag in build.corrections]
    return pb.BuildStatistics(
        configuration=configuration,
        tags=int(np.count_nonzero(counts)),
        senses=int(counts.sum()),
        senses_per_tag=_spread(counts),
        tags_per_sense=_spread(np.concatenate([sizes, *corrected])),
    )


def _assignments(rows: Rows) -> Array:
    """The sums of the rows that have any, in one pass and with no copy of the values."""
    return np.add.reduceat(rows.values, rows.starts[:-1][rows.lengths() > 0], dtype=np.int32)


def _frequencies(uses: Array) -> list[pb.RankFrequency]:
    ranked = np.sort(uses)[::-1]
    ranks = np.unique(np.geomspace(1, len(uses), 200).round().astype(int))
    return [pb.RankFrequency(rank=rank, uses=ranked[rank - 1]) for rank in ranks]


def _spread(counts: Array) -> Spread:
    """Zeros are left out: a user known only as a friend is no tagger."""
    counts = counts[counts > 0]
    return Spread(mean=counts.mean(), deviation=counts.std()) if len(counts) else Spread()
