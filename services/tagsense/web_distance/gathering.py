"""Gets the counts of one job, asking the provider only for what nobody has asked yet."""

import time
from collections.abc import Generator, Sequence

from tagsense.core.cache import Cache
from tagsense.core.calls import may_spend
from tagsense.core.settings import Settings
from tagsense.v1 import web_distance_pb2 as pb
from tagsense.web_distance.counts import CountStore
from tagsense.web_distance.pacing import Pacer
from tagsense.web_distance.providers.base import NoCountError, Provider, Terms, known, unknown

_DAY_NANOSECONDS = 24 * 3600 * 1e9


class Gatherer:
    def __init__(
        self,
        provider: Provider,
        counts: CountStore,
        cache: Cache,
        settings: Settings,
        offline: bool,
    ) -> None:
        self._provider, self._counts, self._cache = provider, counts, cache
        self._days, self._offline = settings.count_days, offline
        self._pacer = Pacer(counts, provider, settings.requests_per_minute or provider.per_minute)
        self._start = time.time_ns()  # so that nothing expires during the job

    def gather(
        self, wanted: Sequence[Terms]
    ) -> Generator[pb.RequestProgress, None, dict[Terms, pb.PageCount]]:
        given = {terms: self._provider.given(terms) for terms in wanted}
        found = {terms: count for terms, count in given.items() if count is not None}
        rest = [terms for terms in given if terms not in found]
        stored = self._counts.get(self._provider, rest) if rest else {}
        if self._offline:
            problem = "It is not stored, and nothing is asked offline."
            found |= {terms: unknown(terms, problem) for terms in rest} | stored
        else:
            found |= {terms: count for terms, count in stored.items() if self._is_fresh(count)}

        missing = [terms for terms in rest if terms not in found]
        seconds = max(len(missing) - 1, 0) * self._pacer.interval
        plan = {"counts": len(given), "requests": len(missing)}
        yield pb.RequestProgress(**plan, seconds=seconds)
        for done, terms in enumerate(missing, 1):
            try:
                found[terms] = self._renew(terms, stored.get(terms, pb.PageCount()))
            except NoCountError as error:  # raised through the cache, so that nothing keeps it
                found[terms] = unknown(terms, str(error))
            yield pb.RequestProgress(**plan, done=done, seconds=seconds)
        return {terms: aged(count) for terms, count in found.items()}

    def _is_fresh(self, count: pb.PageCount) -> bool:
        days = self._days if count.pages else min(self._days, self._provider.zero_days)
        return self._start - count.counted_at.ToNanoseconds() <= days * _DAY_NANOSECONDS

    def _renew(self, terms: Terms, stale: pb.PageCount) -> pb.PageCount:
        # The cache never expires an entry, so the key names the count that is being replaced.
        # No dataset's name starts with "!".
        provider = self._provider
        key = f"!count:{provider.kind}:{provider.source}:{terms}:{stale.counted_at.ToNanoseconds()}"
        (value,) = self._cache.fetch([key], lambda _: [self._ask(terms).SerializeToString()])
        count = pb.PageCount.FromString(value)
        if not self._is_fresh(count):
            return self._renew(terms, count)
        if self._fresh_in_store(terms) is None:  # it came from a replica with another store
            self._keep(count)
        return count

    def _ask(self, terms: Terms) -> pb.PageCount:
        may_spend(self._provider.name)
        while True:
            with self._pacer.alone():
                if (count := self._fresh_in_store(terms)) is not None:
                    return count
                if not self._pacer.delay():
                    pages = self._provider.ask(terms, self._pacer.turn)
                    self._keep(count := known(terms, pages, time.time_ns()))
                    return count
            self._pacer.wait()  # without the lock, or a long job would starve other callers

    def _fresh_in_store(self, terms: Terms) -> pb.PageCount | None:
        count = self._counts.get(self._provider, [terms]).get(terms)
        return count if count is not None and self._is_fresh(count) else None

    def _keep(self, count: pb.PageCount) -> None:
        provider = self._provider
        self._counts.put(
            [pb.StoredCount(provider=provider.kind, source=provider.source, count=count)]
        )


def aged(count: pb.PageCount) -> pb.PageCount:
    if count.HasField("counted_at"):
        count.age_seconds = max(time.time_ns() - count.counted_at.ToNanoseconds(), 0) / 1e9
    return count
