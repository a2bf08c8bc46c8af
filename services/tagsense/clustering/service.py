from collections.abc import Generator, Iterator, Sequence
from functools import partial

from tagsense.clustering import ambiguity, ctag, methods
from tagsense.clustering.flickr import FlickrSenses
from tagsense.clustering.neighbourhood import Neighbourhood
from tagsense.core import limits
from tagsense.core.blocks import Progress
from tagsense.core.builds import Build
from tagsense.core.cache import Cache
from tagsense.core.configuration import build_name, check_buildable, complete
from tagsense.core.errors import DataLossError
from tagsense.core.lookups import cached_senses
from tagsense.core.paging import Page
from tagsense.core.settings import Settings
from tagsense.core.store import Store
from tagsense.core.version import Version
from tagsense.similarity.service import SimilarityService
from tagsense.v1 import clustering_pb2 as pb
from tagsense.v1.common_pb2 import METHOD_CTAG, METHOD_FLICKR, Configuration


class ClusteringService:
    def __init__(
        self, store: Store, cache: Cache, similarity: SimilarityService, settings: Settings
    ) -> None:
        self._store = store
        self._cache = cache
        self._similarity = similarity
        self._flickr = FlickrSenses(settings, cache)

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
        return Neighbourhood(version, self._cache, self._similarity).graph(found)

    def list_ambiguous_tags(
        self, request: pb.ListAmbiguousTagsRequest
    ) -> pb.ListAmbiguousTagsResponse:
        page = Page.parse(request.page_token, request.page_size, request.version)
        version = self._store.open(request.dataset, page.version)
        return ambiguity.list_tags(version, request.vague, page)

    def build(self, request: pb.BuildRequest) -> Iterator[pb.BuildResponse]:
        version = self._store.open(request.dataset, request.version)
        configuration = complete(request.configuration)
        check_buildable(configuration)
        with self._cache.exclusive(f"{version.dataset}:{version.id}:{build_name(configuration)}"):
            for progress in _ensure_built(version, configuration):
                yield pb.BuildResponse(**progress._asdict(), version=version.id)
        counts = version.build(configuration).row_counts
        yield pb.BuildResponse(
            finished=True,
            tags=(counts > 0).sum(),
            senses=counts.sum(),
            configuration=configuration,
            version=version.id,
        )

    def _senses(
        self, version: Version, names: Sequence[str], configuration: Configuration
    ) -> list[pb.GetSensesResponse]:
        if configuration.method == METHOD_FLICKR:
            return [self._flickr.get(version, name) for name in names]
        tags = [version.folksonomy.tag_id(name) for name in names]
        compute = partial(self._compute_senses, version, configuration)
        return cached_senses(self._cache, version, tags, configuration, compute, owner=True)

    def _compute_senses(
        self, version: Version, configuration: Configuration, tags: list[int]
    ) -> list[pb.GetSensesResponse]:
        folksonomy = version.folksonomy
        if configuration.method == METHOD_CTAG and version.find_build(configuration) is None:
            around = Neighbourhood(version, self._cache, self._similarity)
            build = Build(ctag.find_senses(folksonomy, around.selections(tags, configuration)))
        else:
            build = version.build(configuration)
        return [
            pb.GetSensesResponse(
                tag=folksonomy.tags[tag],
                senses=build.messages(folksonomy, tag),
                vague=build.is_vague(tag),
                revision=version.log.revision,
                configuration=configuration,
                version=version.id,
            )
            for tag in tags
        ]


def _ensure_built(
    version: Version, configuration: Configuration
) -> Generator[Progress, None, None]:
    try:
        if version.find_build(configuration) is not None:
            return
    except DataLossError:
        version.discard_build(configuration)
    lineage = version.lineage(configuration)
    build = yield from methods.build(version.folksonomy, configuration, lineage)
    version.save_build(configuration, build.arrays())
