"""What every group of calls needs."""

from collections.abc import Callable
from typing import Any, Self, TypeVar

from tagsense.core.blocks import Progress
from tagsense.core.settings import Settings
from tagsense.server.services import Services

OnProgress = Callable[[Progress], object]
Reply = TypeVar("Reply", bound=Any)


def ignore_progress(_: Progress) -> None:
    pass


class Connection:
    def __init__(self, services: Services, settings: Settings) -> None:
        self._services = services
        self._settings = settings

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """An embedded client holds only mapped files, which go when it does."""


def all_pages(call: Callable[[Any], Reply], request: Any) -> Reply:
    reply = call(request)
    while reply.next_page_token:
        request.page_token = reply.next_page_token
        reply.ClearField("next_page_token")
        reply.MergeFrom(call(request))
    return reply
