"""Which services can answer, as this process sees them."""

from __future__ import annotations

import time
from collections.abc import Mapping
from typing import TYPE_CHECKING

from tagsense.core.cache import Cache
from tagsense.core.store import Store
from tagsense.v1 import status_pb2 as pb

if TYPE_CHECKING:
    from tagsense.server.remote import RemoteService


class StatusService:
    def __init__(
        self,
        store: Store,
        cache: Cache,
        remotes: Mapping[str, RemoteService | None],
        dependencies: Mapping[str, list[str]],
    ) -> None:
        self._store = store
        self._cache = cache
        self._remotes = remotes
        self._dependencies = dependencies
        self.holding_back = ""  # why the hosted services are not ready yet, or any more

    def get_status(self, _: pb.GetStatusRequest) -> pb.GetStatusResponse:
        state = self._cache.state()
        return pb.GetStatusResponse(
            services=self.check_all(),
            redis=state.redis,
            cache_hits=state.hits,
            cache_misses=state.misses,
        )

    def check_all(self) -> list[pb.ServiceStatus]:
        found: dict[str, pb.ServiceStatus] = {}
        for name, remote in self._remotes.items():  # each comes after those that it calls
            start = time.perf_counter()
            if remote:
                problem = remote.health_problem()
            else:
                lacking = [other for other in self._dependencies[name] if not found[other].ready]
                problem = self.holding_back or self._store.problem()
                problem = problem or "".join(f"waiting for {other}" for other in lacking[:1])
            found[name] = pb.ServiceStatus(
                name=name,
                address=remote.address if remote else "",
                ready=not problem,
                problem=problem,
                latency_seconds=time.perf_counter() - start,
            )
        return list(found.values())
