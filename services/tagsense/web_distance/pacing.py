"""One request at a time to a source, at one rate, among all who share the store."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from math import isinf
from zlib import crc32

from tagsense.core.calls import current_call
from tagsense.core.errors import DeadlineExceededError, ResourceExhaustedError
from tagsense.core.files import locked
from tagsense.web_distance.counts import CountStore
from tagsense.web_distance.providers.base import LONGEST_WAIT_SECONDS, Provider


class Pacer:
    def __init__(self, counts: CountStore, provider: Provider, per_minute: float) -> None:
        self._counts, self._provider = counts, provider
        self.interval = 60 / per_minute

    @contextmanager
    def alone(self) -> Iterator[None]:
        name = f"{self._provider.kind}-{crc32(self._provider.source.encode()):08x}.lock"
        left = current_call.get().seconds_left()
        with ExitStack() as stack:
            try:
                timeout = -1 if isinf(left) else max(left, 0)
                stack.enter_context(locked(self._counts.folder / name, timeout))
            except TimeoutError:
                raise self._too_late() from None
            yield

    def delay(self) -> float:
        """The seconds until the next request may go."""
        return max(self._counts.next_slot(self._provider) - time.time(), 0)

    def wait(self) -> None:
        delay = self.delay()
        if delay > max(LONGEST_WAIT_SECONDS, self.interval):
            raise ResourceExhaustedError(
                f"{self._provider.name} asked for a pause. Try again in {delay:,.0f} s."
            )
        if delay > current_call.get().seconds_left():
            raise self._too_late()
        time.sleep(delay)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """One attempt at a request, by a caller who is `alone`."""
        from tagsense.core.web import TransientError

        self.wait()
        pause = self.interval
        try:
            yield
        except TransientError as error:
            pause = max(pause, error.wait or 0)
            raise
        finally:
            self._counts.set_next_slot(self._provider, time.time() + pause)

    def _too_late(self) -> DeadlineExceededError:
        return DeadlineExceededError(
            f"The deadline leaves no time to wait for a turn at {self._provider.name}."
        )
