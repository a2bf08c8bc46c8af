"""Chains the calls that make a version live: stage, build and publish."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from tagsense.client.base import Connection, OnProgress
from tagsense.core.blocks import Progress
from tagsense.v1 import catalog_pb2 as pb
from tagsense.v1.clustering_pb2 import BuildRequest, BuildResponse
from tagsense.v1.common_pb2 import SPACE_USERS, Configuration

# This loads polars, which only an import needs.
if TYPE_CHECKING:
    from tagsense.catalog.collection import Collection


class Publishing(Connection):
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
        if header.mode == pb.IMPORT_MODE_APPEND and not staged.base_version:
            staged.notes.append(f"There was no dataset {header.dataset!r} to add to, so it is new.")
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

    def _build(self, request: BuildRequest, on_progress: OnProgress) -> BuildResponse:
        for reply in self._services.clustering.build(request):
            if not reply.finished:
                on_progress(Progress(reply.step, reply.done, reply.total))
        return reply


def _needs_users(configuration: Configuration) -> bool:
    return configuration.similarity.space == SPACE_USERS
