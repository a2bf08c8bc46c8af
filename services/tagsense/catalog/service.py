from collections.abc import Iterator

from tagsense.catalog.completion import complete
from tagsense.catalog.purging import Purge
from tagsense.catalog.statistics import describe, summarise_build, summarise_rows
from tagsense.core import limits
from tagsense.core.cache import NOT_PURGED, Cache
from tagsense.core.choices import or_default
from tagsense.core.errors import TagsenseError
from tagsense.core.paging import Page
from tagsense.core.store import Store
from tagsense.v1 import catalog_pb2 as pb


class CatalogService:
    def __init__(self, store: Store, cache: Cache) -> None:
        self._store = store
        self._cache = cache

    def stage_dataset(self, batches: Iterator[pb.StageDatasetRequest]) -> pb.StageDatasetResponse:
        from tagsense.catalog.staging import stage  # polars is too slow to load for a query

        return stage(self._store, batches)

    def publish_dataset(self, request: pb.PublishDatasetRequest) -> pb.PublishDatasetResponse:
        self._store.publish(request.dataset, request.version, request.base_version)
        version = self._store.open(request.dataset, request.version)
        reply = pb.PublishDatasetResponse(dataset=describe(version))
        purge = Purge.owed_by(version)
        if purge and not purge.carry_out(self._store, self._cache, version):
            reply.notes.append(f"{NOT_PURGED} Run forget again when it is back.")
        self._cache.announce(request.dataset)
        return reply

    def list_datasets(self, request: pb.ListDatasetsRequest) -> pb.ListDatasetsResponse:
        page = Page.parse(request.page_token, request.page_size)
        datasets = [self._listing(name) for name in self._store.names()]
        # The demo appears by itself, so it never displaces the user's own import.
        if imported := [dataset for dataset in datasets if not dataset.synthetic]:
            max(imported, key=lambda dataset: self._store.published_at(dataset.name)).latest = True
        return pb.ListDatasetsResponse(
            datasets=datasets[page.rows], next_page_token=page.next_token(len(datasets))
        )

    def get_dataset(self, request: pb.GetDatasetRequest) -> pb.GetDatasetResponse:
        return pb.GetDatasetResponse(
            dataset=describe(self._store.open(request.dataset, request.version))
        )

    def get_statistics(self, request: pb.GetStatisticsRequest) -> pb.GetStatisticsResponse:
        version = self._store.open(request.dataset, request.version)
        key = f"{version.dataset}:{version.id}:statistics"
        [rows] = self._cache.fetch([key], lambda _: [summarise_rows(version).SerializeToString()])
        reply = pb.GetStatisticsResponse.FromString(rows)
        reply.builds.extend(summarise_build(version, built) for built in version.built())
        return reply

    def complete(self, request: pb.CompleteRequest) -> pb.CompleteResponse:
        limits.check("The number of completions", request.limit, limits.PAGE_SIZE)
        limits.check("The length of the text", len(request.text), limits.NAME_LENGTH)
        or_default(pb.Kind, request.kind, pb.KIND_TAG)
        version = self._store.open(request.dataset, request.version)
        found = complete(version.folksonomy, request.kind, request.text, request.limit or 20)
        return pb.CompleteResponse(completions=found, version=version.id)

    def remove_dataset(self, request: pb.RemoveDatasetRequest) -> pb.RemoveDatasetResponse:
        self._store.remove(request.dataset)
        purged = self._cache.purge(request.dataset)
        return pb.RemoveDatasetResponse(notes=[] if purged else [NOT_PURGED])

    def _listing(self, name: str) -> pb.Dataset:
        """One dataset that cannot be opened must not hide the others."""
        try:
            return describe(self._store.open(name))
        except TagsenseError as error:
            return pb.Dataset(name=name, problem=str(error))
