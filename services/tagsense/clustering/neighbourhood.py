"""The graphs around a few tags, from the similarity service's answers."""

import numpy as np

from tagsense.clustering import ctag
from tagsense.core import limits
from tagsense.core.arrays import Rows
from tagsense.core.cache import Cache
from tagsense.core.configuration import complete_similarity
from tagsense.core.folksonomy import MIN_USES
from tagsense.core.lookups import cached_neighbours
from tagsense.core.version import Version
from tagsense.similarity.neighbours import Neighbours
from tagsense.similarity.service import SimilarityService
from tagsense.v1 import clustering_pb2 as pb
from tagsense.v1.common_pb2 import METHOD_CTAG, Configuration, Similarity
from tagsense.v1.similarity_pb2 import BatchGetNeighboursRequest, GetNeighboursResponse

_DRAWN_PER_SENSE = 12


class Neighbourhood:
    def __init__(self, version: Version, cache: Cache, similarity: SimilarityService) -> None:
        self._cache = cache
        self._version = version
        self._folksonomy = version.folksonomy
        self._similarity = similarity

    def selections(self, tags: list[int], configuration: Configuration) -> ctag.TagGraphs:
        """The graphs that cTag clusters."""
        t1, t2, similarity = configuration.t1, configuration.t2, configuration.similarity
        tags = sorted({tag for tag in tags if self._folksonomy.uses[tag] >= MIN_USES})
        rows = self._neighbours(tags, similarity, max(t1, t2))
        chosen = {tag for row in rows.values() for tag, _ in row[:t1]} - rows.keys()
        rows |= self._neighbours(sorted(chosen), similarity, max(t2, 1))
        known = sorted(rows)
        lists = Rows.from_lists([rows[tag] for tag in known])
        neighbours = Neighbours(np.array(known, np.int32), lists)
        return ctag.select_graphs(np.array(tags, np.int32), neighbours, t1, t2)

    def graph(self, found: pb.GetSensesResponse) -> pb.GetGraphResponse:
        by_ctag = found.configuration.method == METHOD_CTAG
        members = [
            pb.Node(tag=member.tag, sense=sense.label, sense_id=sense.id, weight=member.weight)
            for sense in found.senses
            for member in sense.tags[: None if by_ctag else _DRAWN_PER_SENSE]
        ]
        # A tag that is in two senses is drawn in the one where it weighs more.
        heaviest = {node.tag: node for node in sorted(members, key=lambda node: node.weight)}
        members = [node for node in members if heaviest[node.tag] is node]
        nodes = [pb.Node(tag=found.tag), *members]
        edges = self._selection_edges(found) if by_ctag else self._member_edges(found.tag, members)
        return pb.GetGraphResponse(tag=found.tag, nodes=nodes, edges=edges, version=found.version)

    def _selection_edges(self, found: pb.GetSensesResponse) -> list[pb.Edge]:
        graph = self.selections([self._folksonomy.tag_id(found.tag)], found.configuration)
        names = self._folksonomy.tags.take(graph.nodes)
        return [
            pb.Edge(source=names[source], target=names[target], weight=weight)
            for source, target, weight in zip(*graph.ends(), graph.weights, strict=True)
        ]

    def _member_edges(self, tag: str, members: list[pb.Node]) -> list[pb.Edge]:
        """Joins each member to the two most like it. The tag gets strays and sense heads."""
        ids = {node.tag: self._folksonomy.find_tag(node.tag) for node in members}
        # Flickr's clusters hold tags that the dataset lacks.
        names = {number: name for name, number in ids.items() if number is not None}
        rows = self._neighbours(list(names), complete_similarity(Similarity()), 40)
        edges: dict[tuple[str, str], float] = {}
        joined = set()
        for node in members:
            row = [] if (number := ids[node.tag]) is None else rows[number]
            near = [(names[other], weight) for other, weight in row if other in names][:2]
            if not near or node.sense_id not in joined:
                near.append((tag, node.weight))
            joined.add(node.sense_id)
            edges |= {
                (min(node.tag, other), max(node.tag, other)): weight for other, weight in near
            }
        return [pb.Edge(source=one, target=other, weight=w) for (one, other), w in edges.items()]

    def _neighbours(
        self, tags: list[int], similarity: Similarity, k: int
    ) -> dict[int, list[tuple[int, float]]]:
        folksonomy, size = self._folksonomy, limits.NEIGHBOURS_PER_BATCH // k

        def ask(missing: list[int]) -> list[GetNeighboursResponse]:
            results: list[GetNeighboursResponse] = []
            for start in range(0, len(missing), size):
                request = BatchGetNeighboursRequest(
                    dataset=self._version.dataset,
                    version=self._version.id,
                    tags=[folksonomy.tags[tag] for tag in missing[start : start + size]],
                    similarity=similarity,
                    k=k,
                )
                results += self._similarity.batch_get_neighbours(request).results
            return results

        results = cached_neighbours(
            self._cache, self._version, tags, similarity, k, ask, owner=False
        )
        return {
            tag: [
                (folksonomy.tag_id(neighbour.tag), neighbour.weight)
                for neighbour in result.neighbours
            ]
            for tag, result in zip(tags, results, strict=True)
        }
