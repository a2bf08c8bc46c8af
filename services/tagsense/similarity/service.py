from collections.abc import Iterable, Iterator

import numpy as np

from tagsense.core import limits
from tagsense.core.cache import Cache
from tagsense.core.configuration import complete_similarity
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.lookups import cached_neighbours
from tagsense.core.memo import memo
from tagsense.core.paging import Page
from tagsense.core.store import Store
from tagsense.core.verdicts import Verdicts
from tagsense.core.version import Version
from tagsense.similarity.neighbours import Measure
from tagsense.v1 import similarity_pb2 as pb
from tagsense.v1.common_pb2 import Similarity

DEFAULT_K = 20
_STORED_SYNONYMS = "synonyms-1"  # a change to the method needs a new name


class SimilarityService:
    def __init__(self, store: Store, cache: Cache) -> None:
        self._store = store
        self._cache = cache

    def get_neighbours(self, request: pb.GetNeighboursRequest) -> pb.GetNeighboursResponse:
        batch = pb.BatchGetNeighboursRequest(
            dataset=request.dataset,
            version=request.version,
            tags=[request.tag],
            similarity=request.similarity,
            k=request.k,
        )
        return self.batch_get_neighbours(batch).results[0]

    def compare_pairs(self, request: pb.ComparePairsRequest) -> pb.ComparePairsResponse:
        limits.check("The number of pairs", len(request.pairs), limits.NEIGHBOURS_PER_BATCH)
        similarity = complete_similarity(request.similarity).SerializeToString()
        version = self._store.open(request.dataset, request.version)
        measure, tag_id = _measure(version.folksonomy, similarity), version.folksonomy.tag_id
        weights = [measure.between(tag_id(pair.a), tag_id(pair.b)) for pair in request.pairs]
        return pb.ComparePairsResponse(weights=weights, version=version.id)

    def batch_get_neighbours(
        self, request: pb.BatchGetNeighboursRequest
    ) -> pb.BatchGetNeighboursResponse:
        k = request.k or DEFAULT_K
        limits.check("k", k, limits.NEIGHBOURS)
        limits.check("Tags times k", len(request.tags) * k, limits.NEIGHBOURS_PER_BATCH)
        similarity = complete_similarity(request.similarity)
        version = self._store.open(request.dataset, request.version)
        folksonomy = version.folksonomy

        def compute(tags: list[int]) -> list[pb.GetNeighboursResponse]:
            measure = _measure(folksonomy, similarity.SerializeToString())
            rows = measure.top(np.array(tags, np.int32), k).rows
            return [
                pb.GetNeighboursResponse(
                    tag=folksonomy.tags[tag],
                    neighbours=folksonomy.weighted_tags(*rows.row(row)),
                    similarity=similarity,
                    version=version.id,
                )
                for row, tag in enumerate(tags)
            ]

        tags = [folksonomy.tag_id(tag) for tag in request.tags]
        results = cached_neighbours(self._cache, version, tags, similarity, k, compute, owner=True)
        return pb.BatchGetNeighboursResponse(results=results, version=version.id)

    def list_synonyms(self, request: pb.ListSynonymsRequest) -> pb.ListSynonymsResponse:
        page = Page.parse(request.page_token, request.page_size, request.version)
        version = self._store.open(request.dataset, page.version)
        folksonomy = version.folksonomy
        tag = folksonomy.tags[folksonomy.tag_id(request.tag)] if request.tag else None
        key = f"{version.dataset}:{version.id}:synonyms"
        [whole] = self._cache.fetch([key], lambda _: [_all_synonyms(version)])
        groups = [
            group
            for group in _as_decided(
                pb.ListSynonymsResponse.FromString(whole).groups, version.verdicts
            )
            if tag in (None, group.tag) or any(member.tag == tag for member in group.members)
        ]
        page = page.fitted(groups[page.rows])
        return pb.ListSynonymsResponse(
            groups=groups[page.rows],
            next_page_token=page.next_token(len(groups), version.id),
            total=len(groups),
            version=version.id,
        )


def _all_synonyms(version: Version) -> bytes:
    def compute() -> bytes:
        from tagsense.similarity.synonyms import suggest  # loads polars

        return pb.ListSynonymsResponse(groups=suggest(version)).SerializeToString()

    return version.files.answer(_STORED_SYNONYMS, compute)


def _as_decided(groups: Iterable[pb.SynonymGroup], verdicts: Verdicts) -> Iterator[pb.SynonymGroup]:
    for group in groups:
        kept = [group.tag]
        for member in list(group.members):
            if any(verdicts.on(member.tag, other) is False for other in kept):
                group.members.remove(member)
            else:
                kept.append(member.tag)
        if group.members:
            group.accepted = all(verdicts.on(group.tag, other) for other in kept[1:])
            yield group


@memo(20)  # `correlate` asks for ten in turn, and a smaller memo would never hit
def _measure(folksonomy: Folksonomy, similarity: bytes) -> Measure:
    return Measure(folksonomy, Similarity.FromString(similarity))
