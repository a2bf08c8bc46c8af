"""The remote call that this thread is answering, which passes to the calls that it makes."""

import time
from contextvars import ContextVar
from typing import NamedTuple


class Call(NamedTuple):
    request_id: str = ""
    deadline: float = float("inf")  # on the monotonic clock
    hops: int = 0  # the servers that it has been through

    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()


current_call: ContextVar[Call] = ContextVar("current_call", default=Call())  # noqa: B039 (immutable)
