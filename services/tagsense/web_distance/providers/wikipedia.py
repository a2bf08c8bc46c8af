"""Counts the articles of Wikipedia, or of any MediaWiki."""

import re
from collections.abc import Callable
from typing import Any

from tagsense.core.errors import FailedPreconditionError
from tagsense.core.settings import Settings
from tagsense.v1 import web_distance_pb2 as pb
from tagsense.web_distance.providers import phrases
from tagsense.web_distance.providers.base import (
    LONGEST_WAIT_SECONDS,
    NoCountError,
    Provider,
    Terms,
    Turn,
    read_pages,
    unknown,
)

_LONGEST_QUERY = 300
_BUSY = ("maxlag", "ratelimited", "cirrussearch-too-busy-error", "cirrussearch-backend-error")
_BUSY_SECONDS = 5.0
_COMMON = {"action": "query", "format": "json", "formatversion": "2", "maxlag": "5"}
_STATISTICS = {"meta": "siteinfo", "siprop": "statistics"}
_SEARCH = {
    "list": "search",
    "srwhat": "text",  # otherwise titles are tried first
    "srinfo": "totalhits",
    "srprop": "",
    "srlimit": "1",
    "srnamespace": "0",
}


class Wikipedia(Provider):
    kind = pb.PROVIDER_WIKIPEDIA
    name = "Wikipedia"

    def __init__(self, settings: Settings) -> None:
        self._url = settings.wikipedia_url
        # Replies and exports show the source, so it holds no password and no query.
        self.source = re.sub(r"(?<=//)[^/]*@|[?#].*", "", self._url)
        # Wikimedia allows more to a client that says who runs it.
        self.per_minute = 200 if settings.contact else 10
        self._agent = f"tagsense ({settings.contact})" if settings.contact else "tagsense"

    def given(self, terms: Terms) -> pb.PageCount | None:
        if len(phrases.query(terms)) > _LONGEST_QUERY:
            return unknown(terms, f"{self.name} takes queries of {_LONGEST_QUERY} characters.")
        return unknown(terms, problem) if (problem := phrases.problem(terms)) else None

    def caveat(self, tag: str) -> str:
        return phrases.caveat(self.name, tag)

    def ask(self, terms: Terms, turn: Turn) -> int:
        if not terms:
            return self._query(_STATISTICS, lambda found: found["statistics"].get("articles"), turn)
        return self._query({**_SEARCH, "srsearch": phrases.query(terms)}, self._hits, turn)

    def _hits(self, found: Any) -> object:
        facts = found.get("searchinfo", {})
        if facts.get("approximate_totalhits", False) is not False:
            raise NoCountError(f"{self.name} gave only a lower bound.")
        return facts.get("totalhits")

    def _query(self, parameters: dict[str, str], pick: Callable[[Any], object], turn: Turn) -> int:
        from tagsense.core import web

        def read(reply: Any) -> int:
            if "error" in reply:  # failures come with HTTP 200 too
                code = str(reply["error"]["code"])[:100]
                message = f"{self.name} failed with {code!r}."
                if code in _BUSY:
                    raise web.TransientError(message, _BUSY_SECONDS)
                raise FailedPreconditionError(message)
            if reply.get("warnings"):  # as when a search times out part of the way through
                raise NoCountError(f"{self.name} sent a warning, so its count may be partial.")
            return read_pages(self.name, pick(reply["query"]))

        headers = {"User-Agent": self._agent}
        return web.get_json(
            self.name, self._url, _COMMON | parameters, read, headers, turn, LONGEST_WAIT_SECONDS
        )
