"""The calls that import from outside services. Each loads its HTTP client only when called."""

from collections.abc import Sequence
from pathlib import Path

from tagsense.client.base import OnProgress, ignore_progress
from tagsense.client.importing import ImportCalls
from tagsense.core.blocks import Progress
from tagsense.v1 import catalog_pb2 as pb

FLICKR_PHOTOS = 500


class FetchCalls(ImportCalls):
    def fetch(
        self,
        source: str,
        *,
        name: str | None = None,
        replace: bool = False,
        build: bool = True,
        on_progress: OnProgress = ignore_progress,
    ) -> pb.StageDatasetResponse:
        """Downloads and imports a HetRec set. The reply's first note is its licence."""
        from tempfile import TemporaryDirectory

        from tagsense.catalog import fetch
        from tagsense.catalog.readers import read

        notice = fetch.find_source(source).notice
        header = self._header(name or source, replace, append=False)
        with TemporaryDirectory() as folder:
            archive = fetch.download(
                source,
                Path(folder),
                self._settings.grouplens_url or fetch.OFFICIAL_URL,
                lambda done, total: on_progress(Progress("Downloading", done, total or 0)),
            )
            collection = read(archive)
        collection.notes.insert(0, notice)
        return self._import(collection, header, build, on_progress)

    def fetch_facebook(
        self,
        *,
        dataset: str,
        user: str | None = None,
        build: bool = True,
        on_progress: OnProgress = ignore_progress,
    ) -> pb.StageDatasetResponse:
        """Appends the token holder's likes and friends. The notes say who could not be seen."""
        from tagsense.catalog import facebook

        self._require(dataset)
        header = self._header(dataset, replace=False, append=True)
        collection = facebook.collect(self._settings, user, on_progress)
        return self._import(collection, header, build, on_progress)

    def fetch_flickr(
        self,
        tags: str | Sequence[str],
        *,
        name: str | None = None,
        limit: int | None = None,
        replace: bool = False,
        append: bool = False,
        build: bool = True,
        on_progress: OnProgress = ignore_progress,
    ) -> pb.StageDatasetResponse:
        """Imports up to `limit` photos of each tag, with their owners and tags."""
        from tagsense.catalog import flickr

        tags = [tags] if isinstance(tags, str) else list(tags)
        limit = FLICKR_PHOTOS if limit is None else limit
        header = self._header(name or "flickr", replace, append)
        collection = flickr.collect(self._settings, tags, limit, on_progress)
        return self._import(collection, header, build, on_progress)
