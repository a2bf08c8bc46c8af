"""Stands for a service in another process, with the methods and the errors of the real one."""

from collections.abc import Callable, Iterator
from typing import Any

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from tagsense.core.calls import current_call
from tagsense.core.errors import (
    DeadlineExceededError,
    InvalidArgumentError,
    TagsenseError,
    UnavailableError,
    error_for,
)
from tagsense.core.settings import Settings, read_secret
from tagsense.server.methods import Method, full_name, methods_of
from tagsense.server.services import host_of

REQUEST_ID, HOPS = "x-request-id", "x-tagsense-hops"
# In the trailing metadata of an error that tagsense raised, as opposed to the transport.
OWN_ERROR = "x-tagsense-error"
# Servers call each other with the full token, so this carries the first caller's restriction.
READ_ONLY = "x-tagsense-read-only"
MOST_HOPS = 8
MESSAGE_BYTES = 64 << 20

_HEALTH_SECONDS = 1.0
_CHANNEL_OPTIONS = [
    # Otherwise `http_proxy` captures even loopback addresses.
    ("grpc.enable_http_proxy", 0),
    ("grpc.max_receive_message_length", MESSAGE_BYTES),
    # A service that comes back is used within a second, and one that hangs is given up.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
    ("grpc.dns_min_time_between_resolutions_ms", 1000),
    ("grpc.keepalive_time_ms", 10_000),
    ("grpc.http2.ping_timeout_ms", 10_000),
    ("grpc.http2.max_pings_without_data", 0),
    # A name with several addresses, such as a scaled Compose service, uses them all.
    ("grpc.lb_policy_name", "round_robin"),
    ("grpc.use_local_subchannel_pool", 1),
]


class Channels:
    """One channel for each address."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._open: dict[str, grpc.Channel] = {}
        if not (settings.token.isascii() and settings.token.isprintable()):
            raise InvalidArgumentError("The token must be printable ASCII.")

    def to(self, address: str) -> grpc.Channel:
        if address.lower().startswith(("http://", "https://", "grpc://")):
            raise InvalidArgumentError(
                f"A server's address is HOST:PORT or tls://HOST:PORT, not {address!r}."
            )
        if address not in self._open:
            target, authority = address.removeprefix("tls://"), self.settings.tls_ca
            if authority or target != address:
                roots = read_secret("TLS_CA", authority) if authority else None
                credentials = grpc.ssl_channel_credentials(roots)
                self._open[address] = grpc.secure_channel(target, credentials, _CHANNEL_OPTIONS)
            else:
                self._open[address] = grpc.insecure_channel(target, _CHANNEL_OPTIONS)
        return self._open[address]

    def close(self) -> None:
        for channel in self._open.values():
            channel.close()


class RemoteService:
    def __init__(self, name: str, address: str, channels: Channels) -> None:
        self.name = name
        self.address = address
        self._channels = channels
        token = channels.settings.token
        self._credentials: tuple[tuple[str, str], ...] = (
            (("authorization", f"Bearer {token}"),) if token else ()
        )
        for method in methods_of(name):
            setattr(self, method.name, self._caller(method))

    def health_problem(self, whole_server: bool = False) -> str:
        """Why the service cannot answer, or "" if it can."""
        if not self.address:
            return "no address is set"
        request = health_pb2.HealthCheckRequest(
            service="" if whole_server else full_name(self.name)
        )
        try:
            stub = health_pb2_grpc.HealthStub(self._channels.to(self.address))
            status = stub.Check(request, timeout=_HEALTH_SECONDS).status
        except grpc.RpcError:
            return "unreachable"
        return "" if status == health_pb2.HealthCheckResponse.SERVING else "not ready"

    def _caller(self, method: Method) -> Callable[[Any], Any]:
        if not self.address:
            return self._unplaced
        invoke = getattr(self._channels.to(self.address), method.shape)(
            method.path,
            request_serializer=method.request.SerializeToString,
            response_deserializer=method.response.FromString,
        )
        # Imports, builds and exports take as long as their data needs.
        quick = method.shape == "unary_unary" and method.read_only
        default = self._channels.settings.timeout if quick else None

        def start(request: Any) -> Any:
            call, metadata, timeout = current_call.get(), self._credentials, default
            if call.hops:
                metadata = (*metadata, (REQUEST_ID, call.request_id), (HOPS, str(call.hops)))
            if call.read_only:
                metadata = (*metadata, (READ_ONLY, "1"))
            if call.deadline < float("inf"):
                # A little less, so that there is time to say which service did not answer.
                timeout = call.seconds_left() - min(0.05 * call.seconds_left(), 0.1)
            try:
                return invoke(request, timeout=timeout, metadata=metadata)
            except grpc.RpcError as error:
                raise self._translate(error) from None

        if method.shape.endswith("stream"):
            return lambda request: self._stream(start(request))
        return start

    def _stream(self, replies: Any) -> Iterator[Any]:
        try:
            yield from replies
        except grpc.RpcError as error:
            raise self._translate(error) from None
        finally:
            replies.cancel()

    def _unplaced(self, _: Any) -> None:
        variable = f"TAGSENSE_{host_of(self.name).upper()}_SERVER"
        raise UnavailableError(
            f"The {self.name} service is not hosted here, and {variable} is not set."
        )

    def _translate(self, error: Any) -> TagsenseError:
        code, details, place = error.code().name, error.details() or "", f"at {self.address}"
        if any(key == OWN_ERROR for key, _ in error.trailing_metadata() or ()):
            return error_for(code, details)
        if code == DeadlineExceededError.code:
            return DeadlineExceededError(f"The {self.name} service {place} did not answer in time.")
        # A server that stops cancels what it could not finish.
        if code in (UnavailableError.code, "CANCELLED"):
            cause = details.rpartition("last error: ")[2][:200]
            return UnavailableError(f"The {self.name} service {place} is unavailable ({cause}).")
        return error_for(code, f"The {self.name} service {place} failed: {details}")
