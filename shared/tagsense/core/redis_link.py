"""The connection to Redis, behind a breaker, so that an outage costs one timeout at most."""

import re
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any, TypeVar
from urllib.parse import urlsplit

import redis
from redis.backoff import NoBackoff
from redis.connection import parse_url
from redis.retry import Retry

from tagsense.core.errors import InvalidArgumentError

T = TypeVar("T")

PREFIX = "tagsense:1:"
TIMEOUT_SECONDS = 0.5
_PROBE_SECONDS = 1.0
_FAILURES = (redis.RedisError, OSError)


class RedisLink:
    def __init__(self, url: str, log: Callable[..., None]) -> None:
        self._pool = _pool(url)
        self._client = redis.Redis(connection_pool=self._pool)
        self._log = log
        self._lock = threading.Lock()
        self._up: bool | None = None
        self._closed = threading.Event()
        self._threads: list[threading.Thread] = []
        self._probe()
        self.every(_PROBE_SECONDS, self._probe)

    @property
    def up(self) -> bool:
        return bool(self._up) and not self._closed.is_set()

    def run(self, command: Callable[[redis.Redis], T]) -> T | None:
        """The command's result, or None if it fails or Redis is known to be down."""
        if not self.up:
            return None
        try:
            return command(self._client)
        except _FAILURES as error:
            self._record(error)
            return None

    def script(self, source: str, keys: list[str], *arguments: str | int) -> Any:
        """Runs Lua, like `run`. Sending the source each time survives a restart."""
        return self.run(lambda client: client.eval(source, len(keys), *keys, *arguments))

    def every(self, seconds: float, task: Callable[[], object]) -> None:
        """Repeats a task on a daemon thread of its own until the link is closed."""

        def repeat() -> None:
            while not self._closed.wait(seconds):
                task()

        thread = threading.Thread(target=repeat, name="tagsense-redis", daemon=True)
        thread.start()
        self._threads.append(thread)

    def subscribe(self, channel: str, on_message: Callable[[str], object]) -> None:
        """Calls back with each message. Those that are sent during an outage are lost."""
        subscribed = threading.Event()

        def receive(client: redis.Redis) -> None:
            with closing(client.pubsub()) as subscription:
                subscription.subscribe(channel)
                while self.up:
                    message = subscription.get_message(timeout=0.2)
                    if message and message["type"] == "subscribe":
                        subscribed.set()
                    elif message and message["type"] == "message":
                        # One bad message must not end the subscription.
                        with suppress(Exception):
                            on_message(message["data"].decode())

        def stay_subscribed() -> None:
            # Redis may drop a subscriber while it is well, so this does not open the breaker.
            with suppress(*_FAILURES):
                if self.up:
                    receive(self._client)

        self.every(0.1, stay_subscribed)
        if self.up:
            subscribed.wait(2 * TIMEOUT_SECONDS)

    def close(self) -> None:
        self._closed.set()
        for thread in self._threads:
            thread.join(4 * TIMEOUT_SECONDS)  # a slow callback must not hold up a shutdown
        self._pool.disconnect(inuse_connections=False)

    def _probe(self) -> None:
        try:
            # A full or read-only Redis answers PING, and would make the breaker flap.
            self._client.set(PREFIX + "!probe", b"", ex=10)
        except _FAILURES as error:
            self._record(error)
        else:
            self._record(None)

    def _record(self, error: Exception | None) -> None:
        with self._lock:
            was_up, self._up = self._up, error is None
            if was_up == self._up:
                return
            if error is None:
                self._log("redis_up")
            else:
                # Only the class: the server's own words can quote the password.
                self._log("redis_down", reason=type(error).__name__)
                # Each idle connection to a vanished host would cost another timeout later.
                self._pool.disconnect(inuse_connections=False)


def _pool(url: str) -> redis.ConnectionPool:
    try:
        options = parse_url(url)  # type: ignore[no-untyped-call]
        parts = urlsplit(url)
        # redis-py would quietly fall back on localhost, or on database 0.
        if parts.scheme == "unix":
            complete = bool(parts.path)
        else:
            complete = bool(parts.hostname and re.fullmatch(r"/?\d*", parts.path))
        if not complete:
            raise ValueError
        options.get("host", "").encode("idna")  # fails now, and not at each connection
        options |= {
            "socket_timeout": TIMEOUT_SECONDS,
            "socket_connect_timeout": TIMEOUT_SECONDS,
            "socket_keepalive": True,
            "retry": Retry(NoBackoff(), 0),
            "decode_responses": False,
            # No handshake, so that a burst of new connections is cheap.
            "protocol": 2,
            "driver_info": None,
            # A thread holds one connection at most, so the threads are the real limit.
            "max_connections": 1 << 20,
        }
        if parts.scheme == "unix":
            del options["socket_keepalive"]
        pool = redis.ConnectionPool(**options)
        pool.connection_class(**pool.connection_kwargs)  # refuses unknown options
    except (ValueError, TypeError, redis.RedisError):
        # Neither the URL nor the cause is shown, as they can hold a password.
        raise InvalidArgumentError(
            "The Redis URL is malformed. Write it as redis://[:PASSWORD@]HOST[:PORT][/DATABASE]."
        ) from None
    return pool
