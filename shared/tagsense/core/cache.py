"""Keeps replies in this process. `RedisCache` extends it to several replicas.

A key holds the dataset's version and every parameter, so an entry is never stale.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

# Gets the positions of the keys that are missing, and returns their values in that order.
Compute = Callable[[list[int]], list[bytes]]

NOT_PURGED = "Redis could not be purged, so it may hold replies about this dataset for a day."

_MOST_BYTES = 32 << 20
_ENTRY_OVERHEAD = 200


class CacheState(NamedTuple):
    redis: str  # "off", "up" or "down"
    hits: int
    misses: int


class Cache:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._entries: OrderedDict[str, bytes] = OrderedDict()
        self._bytes = self._hits = self._misses = 0

    def fetch(self, keys: Sequence[str], compute: Compute, owner: bool = True) -> list[bytes]:
        """The keys' values. A key starts with its dataset's name and a colon.

        A caller that only asks another service for what is missing is not the `owner`.
        """
        with self._lock:
            found = {key: self._entries[key] for key in keys if key in self._entries}
            for key in found:
                self._entries.move_to_end(key)
            self._hits += len(found)
        if missing := {key: place for place, key in enumerate(keys) if key not in found}:
            places = list(missing.values())
            values = self._fetch_missing(
                list(missing), lambda asked: compute([places[index] for index in asked]), owner
            )
            found |= self._remember(dict(zip(missing, values, strict=True)))
        return [found[key] for key in keys]

    @contextmanager
    def exclusive(self, name: str) -> Iterator[None]:
        """Waits until no other replica is doing the work called `name`."""
        yield

    def announce(self, dataset: str) -> None:
        """Tells the replicas that a dataset has a new version."""

    def listen(self, on_announcement: Callable[[str], object]) -> None:
        """Calls back, on another thread, with each dataset that is announced."""

    def purge(self, dataset: str) -> bool:
        """Drops a dataset's entries everywhere. False if some could not be reached."""
        self._drop(dataset)
        return True

    def follow_purges(self) -> None:
        """From now on, drops what other replicas purge."""

    def state(self) -> CacheState:
        return CacheState("off", self._hits, self._misses)

    def close(self) -> None:
        pass

    def _fetch_missing(self, keys: list[str], compute: Compute, owner: bool) -> list[bytes]:
        self._count(misses=len(keys))
        return compute(list(range(len(keys))))

    def _drop(self, dataset: str) -> None:
        with self._lock:
            for key in [key for key in self._entries if key.startswith(f"{dataset}:")]:
                self._bytes -= len(self._entries.pop(key)) + _ENTRY_OVERHEAD

    def _count(self, hits: int = 0, misses: int = 0) -> None:
        with self._lock:
            self._hits += hits
            self._misses += misses

    def _remember(self, values: dict[str, bytes]) -> dict[str, bytes]:
        with self._lock:
            for key in values.keys() - self._entries.keys():
                self._entries[key] = values[key]
                self._bytes += len(values[key]) + _ENTRY_OVERHEAD
            while self._bytes > _MOST_BYTES:
                self._bytes -= len(self._entries.popitem(last=False)[1]) + _ENTRY_OVERHEAD
        return values
