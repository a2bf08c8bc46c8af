"""Bing's estimates, through SerpApi, as Microsoft retired its own API in August 2025."""

import time
from typing import Any

from tagsense.core import limits
from tagsense.core.errors import FailedPreconditionError, ResourceExhaustedError
from tagsense.core.settings import Settings
from tagsense.v1 import web_distance_pb2 as pb
from tagsense.web_distance.providers import phrases
from tagsense.web_distance.providers.base import (
    LONGEST_WAIT_SECONDS,
    Provider,
    Terms,
    Turn,
    known,
    read_pages,
    unknown,
)

_MOST_WORDS = 10


class Bing(Provider):
    kind = pb.PROVIDER_BING
    name = "Bing"
    per_minute = 60
    zero_days = 1  # sound queries sometimes come back empty

    def __init__(self, settings: Settings) -> None:
        self.source = settings.bing_market
        self._url, self._key = settings.serpapi_url, settings.serpapi_key
        self._all_pages = int(settings.bing_pages)
        limits.check("TAGSENSE_BING_PAGES", self._all_pages, limits.PAGES)

    def given(self, terms: Terms) -> pb.PageCount | None:
        if not terms:  # Bing does not say
            return known(terms, self._all_pages, time.time_ns())
        if len(phrases.words(" ".join(terms))) > _MOST_WORDS:
            return unknown(terms, f"Bing reads only {_MOST_WORDS} words of a query.")
        return unknown(terms, problem) if (problem := phrases.problem(terms)) else None

    def caveat(self, tag: str) -> str:
        return phrases.caveat(self.name, tag)

    def ask(self, terms: Terms, turn: Turn) -> int:
        if not self._key:
            raise FailedPreconditionError("Bing needs a SerpApi key. Set TAGSENSE_SERPAPI_KEY.")
        from tagsense.core import web

        def read(reply: Any) -> int:
            facts = reply.get("search_information", {})
            status = reply.get("search_metadata", {}).get("status")
            # An empty result is a success that carries an error.
            empty = facts.get("organic_results_state", "").lower() == "fully empty"
            if status == "Success" and empty:
                return 0
            if status != "Success" or "error" in reply:
                said = str(reply.get("error", status)).replace(self._key, "KEY")[:200]
                raise web.TransientError(f"SerpApi did not finish the search: {said!r}.")
            return read_pages(self.name, facts.get("total_results"))

        asked = {
            "engine": "bing",
            "q": phrases.query(terms),
            "mkt": self.source,
            "api_key": self._key,
        }
        try:
            return web.get_json("SerpApi", self._url, asked, read, None, turn, LONGEST_WAIT_SECONDS)
        except ResourceExhaustedError as error:
            raise ResourceExhaustedError(
                f"{error} The searches of the hour, or of the plan, may be used up."
            ) from None
