"""Shares replies between replicas, and lets only one of them compute each.

Leases only save work. Without Redis, every caller computes what it needs.
"""

import hashlib
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

import redis

from tagsense.core.cache import Cache, CacheState, Compute
from tagsense.core.calls import current_call
from tagsense.core.errors import DeadlineExceededError
from tagsense.core.redis_link import PREFIX, RedisLink

EXPIRY_SECONDS = 24 * 60 * 60
LEASE_SECONDS = 3.0
_CHECKSUM_BYTES = 8
# A dataset's name never starts with "!", so these cannot meet an entry's key.
_ENTRY_LEASE = PREFIX + "!lease:"
_WORK_LEASE = PREFIX + "!exclusive:"
_COUNTS = [PREFIX + "!hits", PREFIX + "!misses"]
_CHANNEL = PREFIX + "announcements"
_PURGES = PREFIX + "purges"

# redis-py's Lock takes a round trip for each key, and cannot renew a lease lost in a flush.
# This takes or renews a whole batch. A key with no expiry is not a lease, and is replaced.
_TAKE = """
local taken = {}
for place, key in ipairs(KEYS) do
    if redis.call('pttl', key) < 0 or redis.pcall('get', key) == ARGV[1] then
        redis.call('set', key, ARGV[1], 'px', ARGV[2])
        taken[#taken + 1] = place - 1
    end
end
return taken
"""
_RELEASE = """
for _, key in ipairs(KEYS) do
    if redis.pcall('get', key) == ARGV[1] then redis.call('del', key) end
end
"""
_COUNT = """
local totals = {}
for place, key in ipairs(KEYS) do
    totals[place] = redis.pcall('incrby', key, ARGV[place])
    if type(totals[place]) ~= 'number' then
        redis.call('set', key, ARGV[place])
        totals[place] = tonumber(ARGV[place])
    end
end
return totals
"""


class RedisCache(Cache):
    def __init__(self, url: str, log: Callable[..., None]) -> None:
        super().__init__()
        self._link = RedisLink(url, log)
        self._leases: dict[str, list[str]] = {}  # by their holder's token
        self._counting = threading.Lock()
        self._reported = self._totals = (0, 0)
        self._link.every(LEASE_SECONDS / 4, self._renew)
        self._link.every(1.0, self.state)

    @contextmanager
    def exclusive(self, name: str) -> Iterator[None]:
        for _ in _attempts(f"another replica to finish {name!r}"):
            with self._lease([_WORK_LEASE + name]) as taken:
                if taken:
                    yield
                    return

    def announce(self, dataset: str) -> None:
        self._link.run(lambda client: client.publish(_CHANNEL, dataset))

    def listen(self, on_announcement: Callable[[str], object]) -> None:
        self._link.subscribe(_CHANNEL, on_announcement)

    def purge(self, dataset: str) -> bool:
        def delete(client: redis.Redis) -> bool:
            # A dataset's name holds none of a pattern's special characters.
            keys = client.scan_iter(f"{PREFIX}{dataset}:*", count=1000)
            while batch := list(islice(keys, 1000)):
                client.unlink(*batch)
            client.publish(_PURGES, dataset)
            return True

        purged = self._link.run(delete)
        self._drop(dataset)
        return bool(purged)

    def follow_purges(self) -> None:
        self._link.subscribe(_PURGES, self._drop)

    def state(self) -> CacheState:
        """Counts cover all the replicas. The others' are about a second behind."""
        with self._counting:
            own = (self._hits, self._misses)
            hits, misses = own[0] - self._reported[0], own[1] - self._reported[1]
            if totals := self._link.script(_COUNT, _COUNTS, hits, misses):
                self._reported, self._totals = own, (totals[0], totals[1])
                return CacheState("up", *self._totals)
            return CacheState("down", self._totals[0] + hits, self._totals[1] + misses)

    def close(self) -> None:
        self.state()  # hands in the last counts
        self._link.close()

    def _fetch_missing(self, keys: list[str], compute: Compute, owner: bool) -> list[bytes]:
        places = {key: place for place, key in enumerate(keys)}
        found: dict[str, bytes] = {}

        def read(wanted: list[str]) -> list[str]:
            found.update(self._read(wanted))
            return [key for key in wanted if key not in found]

        def work_out(wanted: list[str]) -> dict[str, bytes]:
            self._count(misses=len(wanted))
            values = dict(zip(wanted, compute([places[key] for key in wanted]), strict=True))
            found.update(values)
            return values

        if not owner:
            if missing := read(keys):
                work_out(missing)
            return [found[key] for key in keys]
        # Leases are given back before any waiting, so overlapping batches cannot deadlock.
        for _ in _attempts("another replica to compute the answer"):
            if missing := read([key for key in keys if key not in found]):
                with self._lease([_ENTRY_LEASE + key for key in missing]) as taken:
                    # The last holder may have finished between the read and the lease.
                    if mine := read([missing[place] for place in taken]):
                        self._write(work_out(mine))
            if len(found) == len(keys):
                break
        return [found[key] for key in keys]

    def _read(self, keys: list[str]) -> dict[str, bytes]:
        if not keys:
            return {}
        stored: Any = self._link.run(lambda client: client.mget([PREFIX + key for key in keys]))
        found = {
            key: sealed[_CHECKSUM_BYTES:]
            for key, sealed in zip(keys, stored or (), strict=False)
            if sealed and sealed == _seal(key, sealed[_CHECKSUM_BYTES:])
        }
        self._count(hits=len(found))
        return found

    def _write(self, values: dict[str, bytes]) -> None:
        def write(client: redis.Redis) -> None:
            pipeline = client.pipeline(transaction=False)
            for key, value in values.items():
                pipeline.set(PREFIX + key, _seal(key, value), ex=EXPIRY_SECONDS)
            pipeline.execute()

        self._link.run(write)

    @contextmanager
    def _lease(self, names: list[str]) -> Iterator[list[int]]:
        """Holds the leases that are free, and gives their positions: all, if Redis is down."""
        token = uuid.uuid4().hex
        taken = self._take(token, names)
        if taken is None:
            taken = list(range(len(names)))
        if taken:
            self._leases[token] = [names[place] for place in taken]
        try:
            yield taken
        finally:
            if taken:
                self._link.script(_RELEASE, self._leases.pop(token), token)

    def _take(self, token: str, names: list[str]) -> list[int] | None:
        taken: list[int] | None = self._link.script(_TAKE, names, token, int(LEASE_SECONDS * 1000))
        return taken

    def _renew(self) -> None:
        for token, names in self._leases.copy().items():
            self._take(token, names)
            if token not in self._leases:  # released meanwhile, and so just taken again
                self._link.script(_RELEASE, names, token)


def _seal(key: str, value: bytes) -> bytes:
    """The checksum covers the key, so that a sound value in the wrong place is a miss too."""
    checksum = hashlib.blake2b(key.encode() + b"\0" + value, digest_size=_CHECKSUM_BYTES)
    return checksum.digest() + value


def _attempts(awaited: str) -> Iterator[None]:
    """Yields at once, then after growing pauses, until the call's time runs out."""
    pause = 0.002
    while True:
        yield
        left = current_call.get().seconds_left()
        if left <= 0:
            raise DeadlineExceededError(f"The deadline passed while waiting for {awaited}.")
        time.sleep(min(pause, left))
        pause = min(pause * 2, 0.1)
