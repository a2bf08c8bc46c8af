"""Who may listen where, and call what."""

import hmac
import ipaddress

from tagsense.core.errors import (
    FailedPreconditionError,
    InvalidArgumentError,
    PermissionDeniedError,
    UnauthenticatedError,
)
from tagsense.core.settings import Settings


def listening_address(address: str, settings: Settings) -> tuple[str, int]:
    host, _, port = address.rpartition(":")
    if not (port.isascii() and port.isdigit() and int(port) < 65536):
        raise InvalidArgumentError(f"Cannot listen on {address!r}. Write it as HOST:PORT.")
    host = host or "127.0.0.1"
    if not (
        _is_loopback(host) or settings.token or settings.read_token or settings.allow_anonymous
    ):
        raise FailedPreconditionError(
            f"Listening on {address} would let anyone who reaches it read and delete your data. "
            "Set TAGSENSE_TOKEN, or pass --allow-anonymous."
        )
    return host, int(port)


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


class Gate:
    def __init__(self, settings: Settings) -> None:
        if settings.token and settings.token == settings.read_token:
            raise InvalidArgumentError("TAGSENSE_READ_TOKEN must differ from TAGSENSE_TOKEN.")
        self._full, self._reading = settings.token.encode(), settings.read_token.encode()

    def admit(self, authorization: str, read_only: bool) -> bool:
        """Refuses the call, or says whether its token is the read-only one."""
        if not (self._full or self._reading):
            return False
        scheme, _, offered = authorization.encode().partition(b" ")
        if scheme.lower() != b"bearer" or not offered:
            raise UnauthenticatedError("This server needs a token. Set TAGSENSE_TOKEN.")
        if hmac.compare_digest(offered, self._full):
            return False
        if not hmac.compare_digest(offered, self._reading):
            raise UnauthenticatedError("This server does not know that token.")
        if not read_only:
            raise PermissionDeniedError("That token is read-only, and this call is not.")
        return True
