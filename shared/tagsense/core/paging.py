"""Page tokens. A token holds the version, so that all pages of a list come from the same one."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from google.protobuf.message import Message

from tagsense.core import limits
from tagsense.core.errors import InvalidArgumentError

_MOST_BYTES = 3 << 20


class Page(NamedTuple):
    version: str
    start: int
    stop: int

    @classmethod
    def parse(cls, token: str, size: int, version: str = "", most: int = 0) -> "Page":
        size = min(size or limits.PAGE_SIZE, most or limits.PAGE_SIZE)
        if not token:
            return cls(version, 0, size)
        if not (parts := re.fullmatch(r"([0-9a-f]*)-([0-9]{1,10})", token)):
            raise InvalidArgumentError("page_token must come from the previous page's reply.")
        return cls(parts[1], int(parts[2]), int(parts[2]) + size)

    @property
    def rows(self) -> slice:
        return slice(self.start, self.stop)

    def fitted(self, entries: Sequence[Message]) -> "Page":
        """The page, cut short if its entries would pass gRPC's default message limit."""
        sizes = accumulate(entry.ByteSize() for entry in entries)
        return self._replace(stop=self.start + max(sum(size < _MOST_BYTES for size in sizes), 1))

    def next_token(self, total: int, version: str = "") -> str:
        return f"{version}-{self.stop}" if self.stop < total else ""
