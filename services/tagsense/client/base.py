"""What every group of calls needs."""

from collections.abc import Callable
from typing import Any, Self, TypeVar

from tagsense.core.blocks import Progress
from tagsense.core.settings import Settings
from tagsense.server.services import Services
from tagsense.v1.status_pb2 import GetStatusRequest, GetStatusResponse

OnProgress = Callable[[Progress], object]
Reply = TypeVar("Reply", bound=Any)


def ignore_progress(_: Progress) -> None:
    pass


class Connection:
    def __init__(
        self,
        services: Services,
        settings: Settings,
        address: str = "",
        disconnect: Callable[[], None] = lambda: None,
    ) -> None:
        self.address = address  # empty when embedded
        self._services = services
        self._settings = settings
        self._disconnect = disconnect

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._disconnect()

    def status(self) -> GetStatusResponse:
        return self._services.status.get_status(GetStatusRequest())


def all_pages(
    call: Callable[[Any], Reply], request: Any, field: str, limit: int | None = None
) -> Reply:
    """One reply that holds every page's entries in `field`, up to `limit`."""
    reply = call(request)
    entries = getattr(reply, field)
    while reply.next_page_token and (limit is None or len(entries) < limit):
        request.page_token = reply.next_page_token
        reply.ClearField("next_page_token")
        reply.MergeFrom(call(request))
    if limit is not None:
        del entries[limit:]
    return reply
