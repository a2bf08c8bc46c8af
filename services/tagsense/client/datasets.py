"""The calls that import, build, describe and remove datasets."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from tagsense.client import requests
from tagsense.client.base import Connection, OnProgress, all_pages, ignore_progress
from tagsense.client.requests import MethodOptions
from tagsense.core.blocks import Progress
from tagsense.core.cache import NOT_PURGED
from tagsense.core.choices import parse
from tagsense.core.errors import (
    AbortedError,
    AlreadyExistsError,
    InvalidArgumentError,
    NotFoundError,
    name_taken,
)
from tagsense.core.store import check_name
from tagsense.v1 import catalog_pb2 as pb
from tagsense.v1.clustering_pb2 import BuildRequest, BuildResponse
from tagsense.v1.common_pb2 import SPACE_USERS, Configuration

# These load polars, which only an import needs.
if TYPE_CHECKING:
    from tagsense.catalog.collection import Collection
    from tagsense.client.reading import Preview, StrPath

DEMO = "demo"


class DatasetCalls(Connection):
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

    @staticmethod
    def read_likes(path: str | os.PathLike[str]) -> list[str]:
        """One person's likes, from a Facebook export, a Graph API reply, a CSV or plain text."""
        from tagsense.catalog.readers import read_likes

        return read_likes(Path(path))

    def import_file(
        self,
        path: StrPath | Sequence[StrPath] | None = None,
        *,
        name: str,
        replace: bool = False,
        append: bool = False,
        build: bool = True,
        on_progress: OnProgress = ignore_progress,
        **options: Any,
    ) -> pb.StageDatasetResponse:
        """Imports one path or several, or with none appends only friends, likes and aliases.

        `options` are those of docs/formats.md: the files `friends`, `likes` (with `user`) and
        `aliases`, then `user_per_file`, `format`, `tag_column` and the rest.
        """
        from tagsense.client import reading

        if not path and not (append and any(map(options.get, ("friends", "likes", "aliases")))):
            raise InvalidArgumentError(
                "Name a file to import, or use --append with --friends, --likes or --aliases."
            )
        header = self._header(name, replace, append)
        if not path:
            self._require(name)
        on_progress(Progress("Reading", 0, 0))
        collection, _ = reading.read(path, **options)
        return self._import(collection, header, build, on_progress)

    @staticmethod
    def preview_import(path: StrPath | Sequence[StrPath] | None = None, **options: Any) -> Preview:
        """How `import_file` would understand the files. Nothing is stored."""
        from tagsense.client import reading

        return reading.preview(*reading.read(path, **options))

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

    def _require(self, name: str) -> None:
        """Social data needs tags to attach to."""
        self._services.catalog.get_dataset(pb.GetDatasetRequest(dataset=self._ready(name)))

    def _exists(self, name: str) -> bool:
        try:
            self._services.catalog.get_dataset(pb.GetDatasetRequest(dataset=name))
        except NotFoundError:
            return False
        return True

    def _header(self, name: str, replace: bool, append: bool) -> pb.StageDatasetRequest:
        """Refuses what the catalog would, before a long read rather than after it."""
        check_name(name)
        if replace and append:
            raise InvalidArgumentError("Choose one of --replace and --append.")
        if replace or append:
            mode = pb.IMPORT_MODE_REPLACE if replace else pb.IMPORT_MODE_APPEND
            return pb.StageDatasetRequest(dataset=name, mode=mode)
        if self._exists(name):
            raise name_taken(name)
        return pb.StageDatasetRequest(dataset=name)

    def _import(
        self,
        collection: Collection,
        header: pb.StageDatasetRequest,
        build: bool,
        on_progress: OnProgress,
    ) -> pb.StageDatasetResponse:
        from tagsense.catalog.batches import to_batches

        def batches() -> Iterator[pb.StageDatasetRequest]:
            yield header
            for batch, progress in to_batches(collection):
                yield batch
                on_progress(progress)
            on_progress(Progress("Indexing", 0, 0))

        staged = self._services.catalog.stage_dataset(batches())
        self._go_live(staged, [None, *staged.base_builds] if build else [], on_progress)
        staged.rows_read = collection.rows_read
        staged.skipped.extend(pb.Skipped(reason=r, rows=n) for r, n in collection.skipped.items())
        staged.notes[:0] = collection.notes
        return staged

    def _go_live(
        self,
        staged: pb.StageDatasetResponse,
        builds: Sequence[Configuration | None],
        on_progress: OnProgress,
    ) -> None:
        name, version = staged.dataset.name, staged.dataset.version
        for configuration in builds:
            if configuration is None or staged.dataset.users or not _needs_users(configuration):
                request = BuildRequest(dataset=name, version=version, configuration=configuration)
                self._build(request, on_progress)
        published = self._services.catalog.publish_dataset(
            pb.PublishDatasetRequest(
                dataset=name, version=version, base_version=staged.base_version
            )
        )
        staged.notes.extend(published.notes)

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

    def _build(self, request: BuildRequest, on_progress: OnProgress) -> BuildResponse:
        for reply in self._services.clustering.build(request):
            if not reply.finished:
                on_progress(Progress(reply.step, reply.done, reply.total))
        return reply


def _needs_users(configuration: Configuration) -> bool:
    return configuration.similarity.space == SPACE_USERS
