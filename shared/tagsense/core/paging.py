"""Page tokens. A token holds the version, so that all pages of a list come from the same one."""

import re
from typing import NamedTuple

from tagsense.core import limits
from tagsense.core.errors import InvalidArgumentError


class Page(NamedTuple):
    version: str
    start: int
    stop: int

    @classmethod
    def parse(cls, token: str, size: int, version: str = "") -> "Page":
        size = min(size or limits.PAGE_SIZE, limits.PAGE_SIZE)
        if not token:
            return cls(version, 0, size)
        if not (parts := re.fullmatch(r"([0-9a-f]*)-([0-9]{1,10})", token)):
            raise InvalidArgumentError("page_token must come from the previous page's reply.")
        return cls(parts[1], int(parts[2]), int(parts[2]) + size)

    @property
    def rows(self) -> slice:
        return slice(self.start, self.stop)

    def next_token(self, total: int, version: str = "") -> str:
        return f"{version}-{self.stop}" if self.stop < total else ""
