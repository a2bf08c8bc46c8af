"""Logs as lines of JSON on standard error, and Prometheus metrics."""

import json
import sys
import time
from collections.abc import Iterator

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from tagsense.core.cache import Cache

_BUCKETS = (0.0005, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1, 2.5, 10, 60, 600)


def log(event: str, **fields: object) -> None:
    sys.stderr.write(json.dumps({"time": round(time.time(), 3), "event": event, **fields}) + "\n")


class Metrics:
    def __init__(self, cache: Cache) -> None:
        self.registry = CollectorRegistry()
        self._cache = cache
        self._seconds = Histogram(
            "tagsense_request_seconds",
            "Time to answer.",
            ["method"],
            registry=self.registry,
            buckets=_BUCKETS,
        )
        self._requests = Counter(
            "tagsense_requests", "Calls answered.", ["method", "code"], registry=self.registry
        )
        self._series: dict[tuple[str, str], tuple[Counter, Histogram]] = {}
        ProcessCollector(registry=self.registry)
        self.registry.register(self)

    def record(self, method: str, code: str, seconds: float) -> None:
        if (method, code) not in self._series:  # finding a series costs more than updating it
            self._series[method, code] = (
                self._requests.labels(method, code),
                self._seconds.labels(method),
            )
        requests, times = self._series[method, code]
        requests.inc()
        times.observe(seconds)

    def collect(self) -> Iterator[Metric]:
        # This process's own counts, as Prometheus adds up the replicas itself.
        state = Cache.state(self._cache)._replace(redis=self._cache.state().redis)
        yield CounterMetricFamily("tagsense_cache_hits", "Replies found in a cache.", state.hits)
        yield CounterMetricFamily("tagsense_cache_misses", "Replies that were not.", state.misses)
        yield GaugeMetricFamily("tagsense_redis_up", "Whether Redis answers.", state.redis == "up")
