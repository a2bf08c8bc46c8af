"""Calls the client off the interface's thread, and drops replies that come too late."""

from __future__ import annotations

import threading
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from textual.message_pump import MessagePump

from tagsense.core.errors import TagsenseError
from tagsense.tui.session import Link

if TYPE_CHECKING:
    from tagsense.client import Client

Reply = TypeVar("Reply")


class Asker:
    """Only the latest question on each topic is answered."""

    def __init__(self, owner: MessagePump, link: Link) -> None:
        self._owner = owner
        self._link = link
        self._turns: Counter[str] = Counter()
        # A held key must not pile up slow calls, and one hung call must not block the next.
        self._lanes: dict[str, threading.Semaphore] = defaultdict(lambda: threading.Semaphore(2))
        self.waiting: set[str] = set()

    def ask(
        self,
        topic: str,
        call: Callable[[Client], Reply],
        on_reply: Callable[[Reply], object],
        on_failure: Callable[[Exception], object],
    ) -> None:
        self.drop(topic)
        self.waiting.add(topic)
        turn, lane = self._turns[topic], self._lanes[topic]
        deliver = partial(self._owner.call_later, self._deliver, topic, turn)

        def work() -> None:
            try:
                with lane:
                    if turn == self._turns[topic]:
                        deliver(on_reply, call(self._link.client()))
            except (TagsenseError, OSError) as error:
                deliver(on_failure, error)
            except Exception as error:
                deliver(_raise, error)

        # Textual's thread workers are joined at exit, so a hung call would hold up quitting.
        threading.Thread(target=work, daemon=True).start()

    def drop(self, topic: str) -> None:
        self._turns[topic] += 1
        self.waiting.discard(topic)

    def _deliver(
        self, topic: str, turn: int, handler: Callable[[Any], object], value: object
    ) -> None:
        if turn == self._turns[topic]:
            self.waiting.discard(topic)
            handler(value)


def _raise(error: Exception) -> None:
    raise error
