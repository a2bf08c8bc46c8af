"""A mapped list of strings, which opens at once however long it is."""

import re
import sys
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from itertools import islice

import numpy as np

from tagsense.core.arrays import Array

# Suggestions for a mistyped name are drawn from this many names around it in sort order.
_NEARBY = 5000


class Names:
    def __init__(self, arrays: Mapping[str, Array], name: str) -> None:
        self._text = memoryview(arrays[f"{name}.text"].data)
        self._starts = memoryview(arrays[f"{name}.starts"].data)

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, index: int) -> str:
        return str(self._text[self._starts[index] : self._starts[index + 1]], "utf-8")

    def all(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self)))

    def take(self, ids: Array) -> list[str]:
        return [self[index] for index in ids.tolist()]

    def find(self, name: str) -> int | None:
        """The position of `name`, in a sorted list."""
        index = bisect_left(self, name)
        return index if index < len(self) and self[index] == name else None

    def starting_with(self, text: str) -> range:
        return range(bisect_left(self, text), bisect_left(self, text + chr(sys.maxunicode)))

    def containing(self, text: str, most: int) -> Array:
        """The first names that hold `text`, in any case of its ASCII letters."""
        wanted = text.encode()
        # Looking ahead finds a match inside one that straddles two names.
        found = re.finditer(b"(?=%s)" % re.escape(wanted), self._text, re.IGNORECASE)
        places = np.array([match.start() for match in islice(found, most)], np.int64)
        starts = np.asarray(self._starts)
        ends = starts.searchsorted(places, "right")
        return np.unique(ends[places + len(wanted) <= starts[ends]] - 1)

    def around(self, name: str) -> list[str]:
        index = bisect_left(self, name)
        return [self[i] for i in range(max(0, index - _NEARBY), min(len(self), index + _NEARBY))]
