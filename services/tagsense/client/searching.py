"""The calls that find items."""

from typing import Unpack

from tagsense.client import requests
from tagsense.client.datasets import DatasetCalls
from tagsense.client.requests import ProfileOptions, ScoringOptions
from tagsense.v1 import contextualisation_pb2 as pb


class SearchCalls(DatasetCalls):
    def search(
        self,
        tag: str,
        *,
        dataset: str,
        page_size: int | None = None,
        page_token: str | None = None,
        **options: Unpack[ProfileOptions],
    ) -> pb.SearchResponse:
        """A page of the tag's items, ranked for a profile; or of one sense's, as `sf|fiction`."""
        requests.check_names(options, ProfileOptions)
        request = pb.SearchRequest(
            dataset=self._ready(dataset),
            tag=tag,
            profile=requests.profile(options),
            configuration=requests.configuration(options),
            scoring=requests.scoring(options),
            page_size=requests.count("The page size", page_size),
            page_token=page_token,
        )
        return self._services.contextualisation.search(request)

    def recommend(
        self,
        *,
        dataset: str,
        user: str | int,
        limit: int | None = None,
        senses: bool = True,
        **options: Unpack[ScoringOptions],
    ) -> pb.RecommendResponse:
        """Items that the user has not tagged, by contextualised profiles or else by plain ones."""
        requests.check_names(options, ScoringOptions)
        request = pb.RecommendRequest(
            dataset=self._ready(dataset),
            user=str(user),
            configuration=requests.configuration(options),
            scoring=requests.scoring(options),
            limit=requests.count("The limit", limit),
            without_senses=not senses,
        )
        return self._services.contextualisation.recommend(request)
