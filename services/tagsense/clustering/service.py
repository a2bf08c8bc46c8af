from collections.abc import Generator, Iterator, Sequence

import numpy as np

from tagsense.clustering import ctag
from tagsense.core import limits
from tagsense.core.arrays import Array, Rows
from tagsense.core.blocks import Progress
from tagsense.core.configuration import complete
from tagsense.core.errors import DataLossError
from tagsense.core.folksonomy import MIN_USES
from tagsense.core.senses import SenseTable
from tagsense.core.store import Store
from tagsense.core.version import Version
from tagsense.similarity.neighbours import Neighbours
from tagsense.similarity.service import SimilarityService
from tagsense.v1 import clustering_pb2 as pb
from tagsense.v1.common_pb2 import Configuration
from tagsense.v1.similarity_pb2 import BatchGetNeighboursRequest


class ClusteringService:
    def __init__(self, store: Store, similarity: SimilarityService) -> None:
        self._store = store
        self._similarity = similarity

    def get_senses(self, request: pb.GetSensesRequest) -> pb.GetSensesResponse:
        version = self._store.open(request.dataset, request.version)
        return self._senses(version, [request.tag], complete(request.configuration))[0]

    def batch_get_senses(self, request: pb.BatchGetSensesRequest) -> pb.BatchGetSensesResponse:
        limits.check("The number of tags", len(request.tags), limits.SENSES_BATCH)
        version = self._store.open(request.dataset, request.version)
        results = self._senses(version, request.tags, complete(request.configuration))
        return pb.BatchGetSensesResponse(results=results, version=version.id)

    def get_graph(self, request: pb.GetGraphRequest) -> pb.GetGraphResponse:
        version = self._store.open(request.dataset, request.version)
        configuration = complete(request.configuration)
        found = self._senses(version, [request.tag], configuration)[0]
        tags = np.array([version.folksonomy.tag_id(request.tag)], np.int32)
        graph = self._graphs(version, tags, configuration)
        names = version.folksonomy.tags.take(graph.nodes)
        members = [
            pb.Node(tag=member.tag, sense=sense.label, sense_id=sense.id, weight=member.weight)
            for sense in found.senses
            for member in sense.tags
        ]
        edges = [
            pb.Edge(source=names[source], target=names[target], weight=weight)
            for source, target, weight in zip(*graph.ends(), graph.weights, strict=True)
        ]
        return pb.GetGraphResponse(
            tag=found.tag, nodes=[pb.Node(tag=found.tag), *members], edges=edges, version=version.id
        )

    def build(self, request: pb.BuildRequest) -> Iterator[pb.BuildResponse]:
        version = self._store.open(request.dataset, request.version)
        configuration = complete(request.configuration)
        for progress in _ensure_built(version, configuration):
            yield pb.BuildResponse(**progress._asdict(), version=version.id)
        table = version.build(configuration)
        yield pb.BuildResponse(
            finished=True,
            tags=table.tags_with_senses(),
            senses=len(table.items),
            configuration=configuration,
            version=version.id,
        )

    def _senses(
        self, version: Version, names: Sequence[str], configuration: Configuration
    ) -> list[pb.GetSensesResponse]:
        folksonomy = version.folksonomy
        tags = [folksonomy.tag_id(name) for name in names]
        table = version.find_build(configuration)
        if table is None:
            graphs = self._graphs(version, np.unique(np.array(tags, np.int32)), configuration)
            table = ctag.find_senses(folksonomy, graphs)
        return [
            pb.GetSensesResponse(
                tag=folksonomy.tags[tag],
                senses=table.messages(folksonomy, tag),
                configuration=configuration,
                version=version.id,
            )
            for tag in tags
        ]

    def _graphs(
        self, version: Version, tags: Array, configuration: Configuration
    ) -> ctag.TagGraphs:
        t1, t2 = configuration.t1, configuration.t2
        tags = tags[version.folksonomy.uses[tags] >= MIN_USES]
        rows = self._neighbours(version, tags.tolist(), configuration, max(t1, t2))
        chosen = {tag for row in rows.values() for tag, _ in row[:t1]} - rows.keys()
        rows |= self._neighbours(version, sorted(chosen), configuration, max(t2, 1))
        known = sorted(rows)
        neighbours = Neighbours(
            np.array(known, np.int32), Rows.from_lists([rows[t] for t in known])
        )
        return ctag.select_graphs(tags, neighbours, t1, t2)

    def _neighbours(
        self, version: Version, tags: list[int], configuration: Configuration, k: int
    ) -> dict[int, list[tuple[int, float]]]:
        folksonomy, size = version.folksonomy, limits.NEIGHBOURS_PER_BATCH // k
        rows = {}
        for start in range(0, len(tags), size):
            batch = tags[start : start + size]
            request = BatchGetNeighboursRequest(
                dataset=version.dataset,
                version=version.id,
                tags=[folksonomy.tags[tag] for tag in batch],
                similarity=configuration.similarity,
                k=k,
            )
            results = self._similarity.batch_get_neighbours(request).results
            for tag, result in zip(batch, results, strict=True):
                rows[tag] = [(folksonomy.tag_id(n.tag), n.weight) for n in result.neighbours]
        return rows


def _ensure_built(
    version: Version, configuration: Configuration
) -> Generator[Progress, None, None]:
    try:
        if version.find_build(configuration) is not None:
            return
    except DataLossError:
        version.discard_build(configuration)
    table: SenseTable = yield from ctag.build(version.folksonomy, configuration)
    version.save_build(configuration, table.arrays())
