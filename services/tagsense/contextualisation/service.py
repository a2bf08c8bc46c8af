from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from tagsense.clustering.service import ClusteringService
from tagsense.contextualisation.profiles import (
    find_distinct_profiles,
    find_profiles,
    heaviest_first,
)
from tagsense.contextualisation.resolving import Resolver, complete_weighting
from tagsense.contextualisation.reviewing import describe_items, doubtful_first
from tagsense.core import limits
from tagsense.core.builds import Build
from tagsense.core.cache import Cache
from tagsense.core.choices import or_default
from tagsense.core.configuration import complete
from tagsense.core.errors import InvalidArgumentError
from tagsense.core.lookups import cached_senses
from tagsense.core.paging import Page
from tagsense.core.senses import SenseTable
from tagsense.core.store import Store
from tagsense.core.text import normalise_tag
from tagsense.core.version import Version
from tagsense.v1 import contextualisation_pb2 as pb
from tagsense.v1.clustering_pb2 import BatchGetSensesRequest, GetSensesResponse
from tagsense.v1.common_pb2 import METHOD_CTAG, SPACE_ITEMS, Configuration, Space

_CHUNK_BYTES = 1 << 20


class ContextualisationService:
    def __init__(self, store: Store, cache: Cache, clustering: ClusteringService) -> None:
        self._store = store
        self._cache = cache
        self._clustering = clustering
        self._built_resolver = lru_cache(16)(_built_resolver)

    def resolve(self, request: pb.ResolveRequest) -> pb.ResolveResponse:
        configuration, weighting = (
            complete(request.configuration),
            complete_weighting(request.scoring),
        )
        version = self._store.open(request.dataset, request.version)
        folksonomy, unknown = version.folksonomy, dict[str, None]()
        tag = folksonomy.tag_id(request.tag)
        profile = find_profiles(folksonomy, [request.profile], weighting, unknown)
        resolver = self._resolver(version, configuration, request.scoring, [tag])
        (found,) = self._senses(version, configuration, [tag])
        reply = pb.ResolveResponse(tag=found.tag, unknown_tags=unknown, version=version.id)
        reply.configuration.CopyFrom(configuration)
        resolver.rank(tag, found.senses, profile, reply)
        tags, weights = (
            column[: limits.PAGE_SIZE].tolist() for column in heaviest_first(profile.tags)
        )
        for other, weight in zip(tags, weights, strict=True):
            reply.profile.add(tag=folksonomy.tags[other], weight=weight)
        return reply

    def batch_resolve(self, request: pb.BatchResolveRequest) -> pb.BatchResolveResponse:
        limits.check("The number of questions", len(request.questions), limits.QUESTIONS)
        names = [question.tag for question in request.questions]
        asked = [question.profile for question in request.questions]
        typed = sum(len(profile.tags) for profile in asked)
        limits.check("The number of typed tags", typed, limits.TYPED_TAGS_PER_BATCH)
        configuration, weighting = (
            complete(request.configuration),
            complete_weighting(request.scoring),
        )
        version = self._store.open(request.dataset, request.version)
        folksonomy, unknown = version.folksonomy, dict[str, None]()
        tags = [-1 if tag is None else tag for tag in map(folksonomy.find_tag, names)]
        profiles, owners = find_distinct_profiles(folksonomy, asked, weighting, unknown)
        resolver = self._resolver(version, configuration, request.scoring, tags)
        reply = pb.BatchResolveResponse(version=version.id)
        resolver.resolve_each(
            np.array(tags, np.int32), profiles, owners, request.explain, reply.tags
        )
        for place in [place for place, tag in enumerate(tags) if tag < 0]:
            name = reply.tags[place].tag = reply.tags[place].contextualised = normalise_tag(
                names[place]
            )
            unknown[name] = None
        reply.unknown_tags.extend(unknown)
        return reply

    def contextualise(self, request: pb.ContextualiseRequest) -> pb.ContextualiseResponse:
        configuration, weighting = (
            complete(request.configuration),
            complete_weighting(request.scoring),
        )
        page = Page.parse(request.page_token, request.page_size, request.version)
        version, unknown = self._store.open(request.dataset, page.version), dict[str, None]()
        profile = find_profiles(version.folksonomy, [request.profile], weighting, unknown)
        tags, weights = (column[page.rows] for column in heaviest_first(profile.tags))
        reply = pb.ContextualiseResponse(
            unknown_tags=unknown if page.start == 0 else [],
            next_page_token=page.next_token(len(profile.tags.ids), version.id),
            version=version.id,
        )
        resolver = self._resolver(version, configuration, request.scoring, tags.tolist())
        resolver.resolve_each(tags, profile, np.zeros(len(tags), np.int32), True, reply.tags)
        for answer, weight in zip(reply.tags, weights.tolist(), strict=True):
            answer.weight = weight
        return reply

    def list_tagged_items(self, request: pb.ListTaggedItemsRequest) -> pb.ListTaggedItemsResponse:
        page = Page.parse(request.page_token, request.page_size, request.version)
        version = self._store.open(request.dataset, page.version)
        tag = version.folksonomy.tag_id(request.tag)
        resolver = self._resolver(version, complete(request.configuration), request.scoring, [tag])
        items = doubtful_first(resolver, tag, request.sense)
        described = describe_items(resolver, tag, items[page.rows])
        page = page.fitted(described)
        return pb.ListTaggedItemsResponse(
            items=described[: page.stop - page.start],
            total=len(items),
            next_page_token=page.next_token(len(items), version.id),
            version=version.id,
        )

    def export(self, request: pb.ExportRequest) -> Iterator[pb.ExportResponse]:
        from tagsense.contextualisation import exporting  # polars is too slow to load for a query
        from tagsense.core.tables import Tables

        configuration = complete(request.configuration)
        or_default(Space, request.by, SPACE_ITEMS)
        if not 0 <= request.min_confidence <= 1:
            raise InvalidArgumentError("The minimum confidence must be from 0 to 1.")
        file_format = or_default(pb.FileFormat, request.format, pb.FILE_FORMAT_CSV)
        version = self._store.open(request.dataset, request.version)
        resolver = Resolver(version.folksonomy, version.build(configuration), request.scoring)
        rows = exporting.label_assignments(Tables.read(version), resolver, request)
        with self._store.scratch.folder() as folder, (folder / "export").open("w+b") as file:
            exporting.write(rows, pb.FileFormat.Value(file_format), file)
            file.seek(0)
            while data := file.read(_CHUNK_BYTES):
                yield pb.ExportResponse(data=data, rows=len(rows), version=version.id)

    def _resolver(
        self, version: Version, configuration: Configuration, scoring: pb.Scoring, tags: list[int]
    ) -> Resolver:
        """For the build; or, where ctag has none, for the senses of `tags` alone."""
        if configuration.method != METHOD_CTAG or version.find_build(configuration):
            return self._built_resolver(
                version, configuration.SerializeToString(), scoring.SerializeToString()
            )
        tags = sorted(set(tags) - {-1})
        replies = zip(tags, self._senses(version, configuration, tags), strict=True)
        table = SenseTable.from_messages(
            version.folksonomy, {tag: found.senses for tag, found in replies}
        )
        return Resolver(version.folksonomy, Build(table), scoring)

    def _senses(
        self, version: Version, configuration: Configuration, tags: list[int]
    ) -> list[GetSensesResponse]:
        def ask(missing: list[int]) -> list[GetSensesResponse]:
            results: list[GetSensesResponse] = []
            for start in range(0, len(missing), limits.SENSES_BATCH):
                request = BatchGetSensesRequest(
                    dataset=version.dataset,
                    version=version.id,
                    tags=[
                        version.folksonomy.tags[tag]
                        for tag in missing[start : start + limits.SENSES_BATCH]
                    ],
                    configuration=configuration,
                )
                results += self._clustering.batch_get_senses(request).results
            return results

        return cached_senses(self._cache, version, tags, configuration, ask, owner=False)


def _built_resolver(version: Version, configuration: bytes, scoring: bytes) -> Resolver:
    build = version.build(Configuration.FromString(configuration))
    return Resolver(version.folksonomy, build, pb.Scoring.FromString(scoring))
