"""What the service needs of a provider."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from tagsense.core import limits
from tagsense.v1 import web_distance_pb2 as pb

Terms = tuple[str, ...]  # one tag, two in name order, or none for all pages
Turn = Callable[[], AbstractContextManager[object]]  # surrounds each attempt at a request

# Wikimedia's Retry-After runs to about 40 s. A longer wait is the caller's to decide on.
LONGEST_WAIT_SECONDS = 60.0


class NoCountError(Exception):
    """The provider answered, but not with a count that can be trusted."""


class Provider:
    kind: pb.Provider
    name: str  # for messages
    source: str
    per_minute = float("inf")
    zero_days = float("inf")  # how long its zeros are believed

    def given(self, terms: Terms) -> pb.PageCount | None:
        """The answer, if it takes no request. It is not stored."""
        raise NotImplementedError

    def ask(self, terms: Terms, turn: Turn) -> int:
        """Requests a count that is not given. Raises `NoCountError` rather than guess."""
        raise NotImplementedError

    def caveat(self, tag: str) -> str:
        """A sentence, if the tag's counts may be those of another."""
        return ""


def terms_of(*tags: str) -> Terms:
    return tuple(sorted(set(tags)))


def known(terms: Terms, pages: int, nanoseconds: int) -> pb.PageCount:
    count = pb.PageCount(terms=terms, pages=pages)
    count.counted_at.FromNanoseconds(nanoseconds)
    return count


def unknown(terms: Terms, problem: str) -> pb.PageCount:
    return pb.PageCount(terms=terms, problem=problem)


def read_pages(provider: str, value: object) -> int:
    if type(value) is not int or not 0 <= value <= limits.PAGES:
        raise NoCountError(f"{provider} gave no count.")
    return value
