"""The remote call that this thread is answering, which passes to the calls that it makes."""

import time
from contextvars import ContextVar
from typing import NamedTuple

from tagsense.core.errors import PermissionDeniedError


class Call(NamedTuple):
    request_id: str = ""
    deadline: float = float("inf")  # on the monotonic clock
    hops: int = 0  # the servers that it has been through
    read_only: bool = False  # whether it came with the read-only token

    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()


current_call: ContextVar[Call] = ContextVar("current_call", default=Call())  # noqa: B039 (immutable)


def may_spend(provider: str) -> None:
    """Comes before every request to an outside service."""
    if current_call.get().read_only:
        raise PermissionDeniedError(
            f"That token is read-only, so it cannot spend {provider}'s quota."
        )
