"""Checks the tags and counts that callers send."""

import time

from tagsense.core import limits
from tagsense.core.errors import InvalidArgumentError
from tagsense.core.text import normalise_tag
from tagsense.v1 import web_distance_pb2 as pb
from tagsense.web_distance.providers.base import known, terms_of

_CLOCK_SKEW_SECONDS = 24 * 3600


def checked_tag(tag: str) -> str:
    limits.check("The length of a tag", len(tag := normalise_tag(tag)), limits.TAG_LENGTH)
    if not tag:
        raise InvalidArgumentError("A tag cannot be empty.")
    return tag


def checked_count(number: int, stored: pb.StoredCount) -> pb.StoredCount:
    """The count as the store spells it. `number` is its place in the import."""
    limits.check("The number of counts", number, limits.IMPORTED_COUNTS)
    count = stored.count
    try:
        if stored.provider not in (pb.PROVIDER_WIKIPEDIA, pb.PROVIDER_BING):
            raise InvalidArgumentError("Its provider must be wikipedia or bing.")
        if not 0 < len(stored.source) <= limits.NAME_LENGTH:
            raise InvalidArgumentError("Its source must be a wiki's address or Bing's market.")
        if not count.HasField("pages"):
            raise InvalidArgumentError("It has no number of pages.")
        if not 0 < count.counted_at.seconds < time.time() + _CLOCK_SKEW_SECONDS:
            raise InvalidArgumentError("It needs a date, which cannot be in the future.")
        limits.check("The number of pages", count.pages, limits.PAGES)
        limits.check("The number of terms", len(count.terms), 2)
        terms = terms_of(*map(checked_tag, count.terms))
        count = known(terms, count.pages, count.counted_at.ToNanoseconds())
    except (InvalidArgumentError, ValueError) as error:
        raise InvalidArgumentError(f"Count {number:,}: {error} Nothing was imported.") from None
    return pb.StoredCount(provider=stored.provider, source=stored.source, count=count)
