"""The calls that import files."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tagsense.client.base import OnProgress, ignore_progress
from tagsense.client.datasets import DatasetCalls
from tagsense.core.blocks import Progress
from tagsense.core.errors import (
    InvalidArgumentError,
    name_taken,
)
from tagsense.core.store import check_name
from tagsense.v1 import catalog_pb2 as pb

# This loads polars, which only an import needs.
if TYPE_CHECKING:
    from tagsense.client.reading import Preview, StrPath


class ImportCalls(DatasetCalls):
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

    def _require(self, name: str) -> None:
        """Social data needs tags to attach to."""
        self._services.catalog.get_dataset(pb.GetDatasetRequest(dataset=self._ready(name)))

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
