"""The calls that ask about tags and profiles."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Unpack

from tagsense.client import requests
from tagsense.client.base import all_pages
from tagsense.client.datasets import DatasetCalls
from tagsense.client.requests import (
    MethodOptions,
    ProfileOptions,
    ScoringOptions,
    SimilarityOptions,
    Whose,
)
from tagsense.core import limits
from tagsense.core.choices import parse
from tagsense.core.errors import InvalidArgumentError
from tagsense.core.files import saving
from tagsense.v1 import clustering_pb2 as clustering
from tagsense.v1 import contextualisation_pb2 as contextualisation
from tagsense.v1 import similarity_pb2 as similarity
from tagsense.v1.common_pb2 import Space


class QueryCalls(DatasetCalls):
    def similar(
        self, tag: str, *, dataset: str, k: int | None = None, **options: Unpack[SimilarityOptions]
    ) -> similarity.GetNeighboursResponse:
        requests.check_names(options, SimilarityOptions)
        request = similarity.GetNeighboursRequest(
            dataset=self._ready(dataset),
            tag=tag,
            similarity=requests.similarity(options),
            k=requests.count("k", k),
        )
        return self._services.similarity.get_neighbours(request)

    def senses(
        self, tag: str, *, dataset: str, **options: Unpack[MethodOptions]
    ) -> clustering.GetSensesResponse:
        requests.check_names(options, MethodOptions)
        request = clustering.GetSensesRequest(
            dataset=self._ready(dataset), tag=tag, configuration=requests.configuration(options)
        )
        return self._services.clustering.get_senses(request)

    def graph(
        self, tag: str, *, dataset: str, **options: Unpack[MethodOptions]
    ) -> clustering.GetGraphResponse:
        requests.check_names(options, MethodOptions)
        request = clustering.GetGraphRequest(
            dataset=self._ready(dataset), tag=tag, configuration=requests.configuration(options)
        )
        return self._services.clustering.get_graph(request)

    def ambiguous(
        self, *, dataset: str, vague: bool = False, limit: int | None = None
    ) -> clustering.ListAmbiguousTagsResponse:
        """The tags with several senses, clearest first; or the vague ones, most used first."""
        request = clustering.ListAmbiguousTagsRequest(
            dataset=self._ready(dataset), vague=vague, page_size=requests.count("The limit", limit)
        )
        return all_pages(self._services.clustering.list_ambiguous_tags, request, "tags", limit)

    def resolve(
        self, tag: str, *, dataset: str, **options: Unpack[ProfileOptions]
    ) -> contextualisation.ResolveResponse:
        """Ranks a tag's senses for one of `profile`, `user` and `item`."""
        requests.check_names(options, ProfileOptions)
        request = contextualisation.ResolveRequest(
            dataset=self._ready(dataset),
            tag=tag,
            profile=requests.profile(options),
            configuration=requests.configuration(options),
            scoring=requests.scoring(options),
        )
        return self._services.contextualisation.resolve(request)

    def resolve_many(
        self,
        questions: Iterable[tuple[str, Whose]],
        *,
        dataset: str,
        explain: bool = False,
        **options: Unpack[ScoringOptions],
    ) -> contextualisation.BatchResolveResponse:
        """Chooses a sense for each `(tag, {"user": ...})`, or `"item"`, or `"profile"`."""
        requests.check_names(options, ScoringOptions)
        request = contextualisation.BatchResolveRequest(
            dataset=self._ready(dataset),
            configuration=requests.configuration(options),
            scoring=requests.scoring(options),
            explain=explain,
        )
        whole = contextualisation.BatchResolveResponse()
        for _ in requests.fill_batches(request, questions):
            whole.MergeFrom(self._services.contextualisation.batch_resolve(request))
            request.version = whole.version
        whole.unknown_tags[:] = dict.fromkeys(whole.unknown_tags)
        return whole

    def contextualise(
        self, *, dataset: str, **options: Unpack[ProfileOptions]
    ) -> contextualisation.ContextualiseResponse:
        """Resolves every tag of one of `profile`, `user` and `item`."""
        requests.check_names(options, ProfileOptions)
        request = contextualisation.ContextualiseRequest(
            dataset=self._ready(dataset),
            profile=requests.profile(options),
            configuration=requests.configuration(options),
            scoring=requests.scoring(options),
            page_size=limits.PROFILE_PAGE_SIZE,
        )
        return all_pages(self._services.contextualisation.contextualise, request, "tags")

    def tagged_items(
        self,
        tag: str,
        *,
        dataset: str,
        sense: str | None = None,
        page_size: int | None = None,
        page_token: str | None = None,
        **options: Unpack[ScoringOptions],
    ) -> contextualisation.ListTaggedItemsResponse:
        """A page of the tag's items, or of one sense's, the doubtful ones first."""
        requests.check_names(options, ScoringOptions)
        request = contextualisation.ListTaggedItemsRequest(
            dataset=self._ready(dataset),
            tag=tag,
            sense=sense,
            configuration=requests.configuration(options),
            scoring=requests.scoring(options),
            page_size=requests.count("The page size", page_size),
            page_token=page_token,
        )
        return self._services.contextualisation.list_tagged_items(request)

    def export(
        self,
        path: str | os.PathLike[str],
        *,
        dataset: str,
        by: str | None = None,
        tag: str | None = None,
        min_confidence: float | None = None,
        doubtful_first: bool = False,
        **options: Unpack[ScoringOptions],
    ) -> contextualisation.ExportResponse:
        """Writes every assignment with its sense: CSV or Parquet, as `path` ends."""
        requests.check_names(options, ScoringOptions)
        if tag is not None and not tag.strip():
            raise InvalidArgumentError("The tag to export cannot be empty.")
        path = Path(path)
        request = contextualisation.ExportRequest(
            dataset=self._ready(dataset),
            configuration=requests.configuration(options),
            scoring=requests.scoring(options),
            by=parse(Space, by),
            format=_file_format(path),
            tag=tag,
            min_confidence=min_confidence,
            doubtful_first=doubtful_first,
        )
        with saving(path) as file:
            for piece in self._services.contextualisation.export(request):
                file.write(piece.data)
        return contextualisation.ExportResponse(rows=piece.rows, version=piece.version)


def _file_format(path: Path) -> str:
    suffix = path.suffix.lower().removeprefix(".") or "csv"
    if suffix not in ("csv", "parquet"):
        raise InvalidArgumentError(f"Cannot export to {path.name}: name a .csv or .parquet file.")
    return parse(contextualisation.FileFormat, suffix)
