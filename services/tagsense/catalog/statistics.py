"""Counts, means and deviations of a dataset and its builds."""

import numpy as np

from tagsense.core.arrays import Array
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


def summarise(version: Version) -> pb.GetStatisticsResponse:
    users, items = version.folksonomy.user_tags, version.folksonomy.item_tags
    return pb.GetStatisticsResponse(
        dataset=describe(version),
        tags_per_user=_spread(users.lengths()),
        assignments_per_user=_spread(users.sums()),
        tags_per_item=_spread(items.lengths()),
        assignments_per_item=_spread(items.sums()),
        builds=[_summarise_build(version, configuration) for configuration in version.built()],
        tag_frequencies=_frequencies(version.folksonomy.uses),
    )


def _summarise_build(version: Version, configuration: Configuration) -> pb.BuildStatistics:
    table = version.build(configuration).senses
    return pb.BuildStatistics(
        configuration=configuration,
        tags=table.tags_with_senses(),
        senses=len(table.items),
        senses_per_tag=_spread(np.diff(table.starts)),
        tags_per_sense=_spread(table.members.lengths()),
    )


def _frequencies(uses: Array) -> list[pb.RankFrequency]:
    ranked = np.sort(uses)[::-1]
    ranks = np.unique(np.geomspace(1, len(uses), 200).round().astype(int))
    return [pb.RankFrequency(rank=rank, uses=ranked[rank - 1]) for rank in ranks]


def _spread(counts: Array) -> Spread:
    """Zeros are left out: a user known only as a friend is no tagger."""
    counts = counts[counts > 0]
    return Spread(mean=counts.mean(), deviation=counts.std()) if len(counts) else Spread()
