"""Gets JSON from an outside service. Import it only when needed: httpx is slow to load.

A query or a header may hold a key, so errors and logs never quote either.
"""

import ipaddress
import json
import logging
import time
from collections.abc import Callable, Container, Mapping
from contextlib import AbstractContextManager, nullcontext
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any, TypeVar

import httpx
import stamina

from tagsense.core.calls import current_call, may_spend
from tagsense.core.errors import (
    DeadlineExceededError,
    FailedPreconditionError,
    ResourceExhaustedError,
    UnavailableError,
)

ATTEMPTS = 3
TIMEOUT_SECONDS = 15.0
LONGEST_WAIT_SECONDS = 20.0
MAX_BYTES = 10_000_000
_WAIT_SECONDS = 0.5

T = TypeVar("T")


class TransientError(UnavailableError):
    """A failure that is worth another try, after `wait` seconds."""

    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait


class _ThrottledError(TransientError):
    pass


def get_json(
    provider: str,
    url: str,
    parameters: Mapping[str, str | int],
    read: Callable[[Any], T],
    headers: Mapping[str, str] | None = None,
    turn: Callable[[], AbstractContextManager[object]] = nullcontext,
    longest_wait: float = LONGEST_WAIT_SECONDS,
    statuses: Container[int] = (200,),
) -> T:
    """What `read` makes of the JSON of a reply with one of `statuses`.

    `provider` is for messages. `read` may raise `TransientError`, and need not check the shape of
    what it gets. Each attempt is made inside a `turn`, so that a rate limit covers the retries too.
    """
    may_spend(provider)
    failures = 0

    def backoff(error: BaseException) -> bool | float:
        nonlocal failures
        if not isinstance(error, TransientError):
            return False
        failures += 1
        wait = error.wait or _WAIT_SECONDS * failures
        return wait <= min(longest_wait, current_call.get().seconds_left()) and wait

    @stamina.retry(on=backoff, attempts=ATTEMPTS, timeout=None)
    def attempt() -> T:  # with no arguments, as stamina would log them
        with turn():
            body, wait = _download(provider, url, parameters, headers, statuses)
            try:
                return read(json.loads(body))
            except TransientError as error:
                error.wait = wait or error.wait  # MediaWiki sends Retry-After with status 200
                raise
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
                raise TransientError(f"{provider} sent a reply that cannot be read.") from None

    try:
        return attempt()
    except _ThrottledError as error:
        raise ResourceExhaustedError(str(error)) from None


def _download(
    provider: str,
    url: str,
    parameters: Mapping[str, str | int],
    headers: Mapping[str, str] | None,
    statuses: Container[int],
) -> tuple[bytearray, float | None]:
    """The body, and the wait that the reply asks for."""
    seconds = min(TIMEOUT_SECONDS, _seconds_left(provider))
    body, end = bytearray(), time.monotonic() + seconds
    try:
        client = _client(_is_loopback(httpx.URL(url).host))
        with client.stream(
            "GET", url, params=parameters, headers=headers, timeout=seconds
        ) as response:
            if response.status_code not in statuses:
                raise _failure(provider, response)
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > MAX_BYTES:
                    raise UnavailableError(f"{provider} sent more than {MAX_BYTES:,} bytes.")
                if time.monotonic() > end:  # httpx times each read, so a trickle never ends
                    raise httpx.ReadTimeout("")
    except httpx.TimeoutException:
        _seconds_left(provider)
        raise TransientError(f"{provider} did not answer in time.") from None
    except (httpx.InvalidURL, httpx.UnsupportedProtocol, httpx.LocalProtocolError, ValueError):
        raise FailedPreconditionError(
            f"The address, key or proxy that is set for {provider} is not valid."
        ) from None
    except httpx.HTTPError as error:
        raise TransientError(f"Could not reach {provider} ({type(error).__name__}).") from None
    return body, _retry_after(response.headers.get("Retry-After", ""))


def _seconds_left(provider: str) -> float:
    if (left := current_call.get().seconds_left()) <= 0:
        raise DeadlineExceededError(f"The deadline passed while waiting for {provider}.")
    return left


def _failure(provider: str, response: httpx.Response) -> Exception:
    status = response.status_code
    wait = _retry_after(response.headers.get("Retry-After", ""))
    message = f"{provider} answered {status} {httpx.codes.get_reason_phrase(status)}".strip() + "."
    if wait:
        message += f" Try again in {wait:,.0f} s."
    if status == httpx.codes.TOO_MANY_REQUESTS:
        return _ThrottledError(message, wait)
    if response.is_server_error:
        return TransientError(message, wait)
    return FailedPreconditionError(f"{message} Check the address and key that are set for it.")


def _retry_after(header: str) -> float | None:
    """The header holds seconds or a date."""
    try:
        if header.isdigit():
            return float(header)
        return max(parsedate_to_datetime(header).timestamp() - time.time(), 0)
    except (ValueError, OverflowError):
        return None


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@cache
def _client(direct: bool) -> httpx.Client:
    """Shared, to keep connections. It follows no redirect, which would pass the key on."""
    logging.getLogger("httpx").addFilter(_without_query)
    # Otherwise each retry prints a bare line among a server's lines of JSON.
    logging.getLogger("stamina").addHandler(logging.NullHandler())
    return httpx.Client(trust_env=not direct, headers={"User-Agent": "tagsense"})


def _without_query(record: logging.LogRecord) -> bool:
    """httpx logs every URL, in a program that has logging turned on."""
    if isinstance(record.args, tuple):
        record.args = tuple(
            part.copy_with(query=None, userinfo=b"") if isinstance(part, httpx.URL) else part
            for part in record.args
        )
    return True
