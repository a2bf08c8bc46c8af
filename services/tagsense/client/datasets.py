"""The calls that list, describe, build and remove datasets."""

from contextlib import closing, suppress
from typing import Unpack

from tagsense.client import requests
from tagsense.client.base import OnProgress, all_pages, ignore_progress
from tagsense.client.publishing import Publishing
from tagsense.client.requests import MethodOptions
from tagsense.core.blocks import Progress
from tagsense.core.cache import NOT_PURGED
from tagsense.core.choices import parse
from tagsense.core.errors import (
    AbortedError,
    AlreadyExistsError,
    InvalidArgumentError,
    NotFoundError,
)
from tagsense.core.store import check_name
from tagsense.v1 import catalog_pb2 as pb
from tagsense.v1.clustering_pb2 import BuildRequest, BuildResponse

DEMO = "demo"


class DatasetCalls(Publishing):
    _demo_is_ready = False

    def datasets(self) -> pb.ListDatasetsResponse:
        return all_pages(self._services.catalog.list_datasets, pb.ListDatasetsRequest(), "datasets")

    def default_dataset(self) -> str:
        """`TAGSENSE_DATASET`, else the dataset imported last, else the demo."""
        return self._settings.dataset or next(
            (dataset.name for dataset in self.datasets().datasets if dataset.latest), DEMO
        )

    def stats(self, *, dataset: str) -> pb.GetStatisticsResponse:
        request = pb.GetStatisticsRequest(dataset=self._ready(dataset))
        return self._services.catalog.get_statistics(request)

    def complete(
        self, text: str, *, dataset: str, kind: str = "tag", limit: int | None = None
    ) -> pb.CompleteResponse:
        """Tags, users or items with `text` anywhere in their names."""
        request = pb.CompleteRequest(
            dataset=self._ready(dataset),
            text=text,
            kind=parse(pb.Kind, kind),
            limit=requests.count("The limit", limit),
        )
        return self._services.catalog.complete(request)

    def remove(self, dataset: str) -> pb.RemoveDatasetResponse:
        self._demo_is_ready = False
        reply = self._services.catalog.remove_dataset(pb.RemoveDatasetRequest(dataset=dataset))
        reply.notes.extend(self._purge_redis(dataset))
        return reply

    def forget(
        self,
        *,
        dataset: str,
        user: str | int | None = None,
        item: str | int | None = None,
        dry_run: bool = False,
        on_progress: OnProgress = ignore_progress,
    ) -> pb.StageDatasetResponse:
        """Takes a user or an item out of every version and cache. See docs/forgetting.md.

        The reply's `forgotten` counts what went, and its `notes` say what could not be purged.
        """
        check_name(dataset)
        user, item = ("" if name is None else str(name) for name in (user, item))
        header = pb.StageDatasetRequest(
            dataset=self._ready(dataset), forget=pb.Forget(user=user, item=item, dry_run=dry_run)
        )
        on_progress(Progress("Indexing", 0, 0))
        try:
            staged = self._services.catalog.stage_dataset(iter([header]))
        except NotFoundError:
            self._purge_redis(dataset)  # an earlier run may have done everything but this
            raise
        if not dry_run:
            self._go_live(staged, staged.base_builds, on_progress)
            staged.notes.extend(self._purge_redis(dataset))
        return staged

    def build(
        self,
        *,
        dataset: str,
        cluster: str | None = None,
        on_progress: OnProgress = ignore_progress,
        **options: Unpack[MethodOptions],
    ) -> BuildResponse:
        """Finds and stores the senses of every tag, here or on the Dask scheduler at `cluster`."""
        requests.check_names(options, MethodOptions)
        request = BuildRequest(
            dataset=self._ready(dataset), configuration=requests.configuration(options)
        )
        if not cluster:
            return self._build(request, on_progress)
        if self.address:  # Dask unpickles what it gets, so no caller may choose a server's peers
            raise InvalidArgumentError("Use --cluster where the store is, without --server.")
        from tagsense.core.cluster import on_cluster

        with on_cluster(cluster):
            return self._build(request, on_progress)

    def prepare_demo(self, on_progress: OnProgress = ignore_progress) -> None:
        """Generates the demo unless it exists. The first call that names it does this too."""
        if not self._demo_is_ready and not self._exists(DEMO):
            from tagsense.catalog import demo

            header = pb.StageDatasetRequest(dataset=DEMO, synthetic=True)
            with suppress(AlreadyExistsError, AbortedError):  # another process was quicker
                self._import(demo.generate(), header, True, on_progress)
        self._demo_is_ready = True

    def _ready(self, dataset: str) -> str:
        if dataset == DEMO and not self.address:  # a server generates its own when it starts
            self.prepare_demo()
        return dataset

    def _exists(self, name: str) -> bool:
        try:
            self._services.catalog.get_dataset(pb.GetDatasetRequest(dataset=name))
        except NotFoundError:
            return False
        return True

    def _purge_redis(self, dataset: str) -> list[str]:
        """Embedded services have no Redis, but servers that share their store may."""
        if self.address or not self._settings.redis_url:
            return []
        from tagsense.core.redis_cache import RedisCache

        try:
            cache = RedisCache(self._settings.redis_url, lambda *_, **__: None)
        except InvalidArgumentError as error:
            return [f"{NOT_PURGED} {error}"]
        with closing(cache):
            return [] if cache.purge(dataset) else [NOT_PURGED]
