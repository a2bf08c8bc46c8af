"""A mapped list of strings, which opens at once however long it is."""

import re
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from itertools import chain, pairwise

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
        text = self._text.tobytes()  # which is quicker to slice
        return (text[start:end].decode() for start, end in pairwise(self._starts))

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
        pattern, place = re.compile(re.escape(text.encode()), re.IGNORECASE), 0
        found: list[int] = []
        while len(found) < most and (match := pattern.search(self._text, place)):
            index = bisect_right(self._starts, match.start()) - 1
            place = self._starts[index + 1]
            if match.end() <= place:  # else it straddles two names
                found.append(index)
        return np.array(found, np.int64)

    def around(self, name: str) -> list[str]:
        index = bisect_left(self, name)
        return [self[i] for i in range(max(0, index - _NEARBY), min(len(self), index + _NEARBY))]


class ExtendedNames(Names):
    """Sorted names, followed by a few more."""

    def __init__(self, names: Names, more: list[str]) -> None:
        self._text, self._starts = names._text, names._starts
        self._names, self._more = names, more
        self._places = {name: len(names) + place for place, name in enumerate(more)}

    def __len__(self) -> int:
        return len(self._names) + len(self._more)

    def __getitem__(self, index: int) -> str:
        beyond = index - len(self._names)
        return self._more[beyond] if beyond >= 0 else self._names[index]

    def all(self) -> Iterator[str]:
        return chain(self._names.all(), self._more)

    def find(self, name: str) -> int | None:
        return self._places.get(name, self._names.find(name))
