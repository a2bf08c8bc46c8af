"""Runs a gRPC server for some of the services, and forwards the calls for the rest."""

import signal
import threading
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection
from prometheus_client import start_http_server

from tagsense.core import kernels
from tagsense.core.cache import Cache
from tagsense.core.errors import FailedPreconditionError, InvalidArgumentError
from tagsense.core.redis_cache import RedisCache
from tagsense.core.settings import Settings, read_secret
from tagsense.core.store import Store
from tagsense.server.access import Gate, listening_address
from tagsense.server.handlers import handler_for
from tagsense.server.methods import full_name
from tagsense.server.remote import MESSAGE_BYTES, Channels, RemoteService
from tagsense.server.services import NAMES, Services, host_of, wire
from tagsense.server.telemetry import Metrics, log
from tagsense.server.warming import warm

# A thread for each call in progress. Past this, calls are refused rather than queued: a forwarded
# call can come back here, and would wait for ever behind the calls that are waiting for it.
MOST_CALLS = 512
_DRAIN_SECONDS = 10
_HEALTH_SECONDS = 0.5
_WARM_DATASETS = 8
_OPTIONS = [
    ("grpc.so_reuseport", 0),  # otherwise two servers share a port without a word
    ("grpc.max_receive_message_length", MESSAGE_BYTES),
    ("grpc.http2.min_ping_interval_without_data_ms", 5000),
]


def serve(settings: Settings, hosted: Collection[str], prepare: Callable[[], object]) -> None:
    """Serves until SIGTERM or SIGINT. `prepare` runs before the services report ready."""
    if settings.read_token and settings.servers and not settings.token:
        raise InvalidArgumentError(
            "Set TAGSENSE_TOKEN too: the servers need it to call each other."
        )
    kernels.always_compile()
    stopping = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())
    with ExitStack() as stack:
        cache = RedisCache(settings.redis_url, log) if settings.redis_url else Cache()
        stack.enter_context(closing(cache))
        store, channels = Store(settings.home), stack.enter_context(closing(Channels(settings)))
        services = wire(
            settings,
            store,
            cache,
            hosted,
            lambda name: RemoteService(name, settings.servers.get(host_of(name), ""), channels),
        )
        services.status.holding_back = "warming up"
        server, checks = _start(settings, services, Metrics(cache))

        def get_ready() -> None:
            _attempt(prepare)
            for dataset in sorted(store.names(), key=store.published_at)[-_WARM_DATASETS:]:
                warm_up(dataset)
            services.status.holding_back = ""

        def warm_up(dataset: str) -> None:
            _attempt(partial(warm, services, store, hosted, dataset))

        cache.listen(warm_up)
        cache.follow_purges()
        threading.Thread(target=get_ready, daemon=True).start()
        for pause in _report_health(services, hosted, checks):
            store.close_deleted()
            if stopping.wait(pause):
                break
        log("stopping")
        checks.enter_graceful_shutdown()
        server.stop(_DRAIN_SECONDS).wait()
    log("stopped")


def _attempt(preparation: Callable[[], object]) -> None:
    """The other datasets can be served whatever goes wrong with one, so it is only logged."""
    try:
        preparation()
    except Exception as error:
        log("unprepared", error=repr(error))


def _start(
    settings: Settings, services: Services, metrics: Metrics
) -> tuple[grpc.Server, health.HealthServicer]:
    server = grpc.server(
        ThreadPoolExecutor(MOST_CALLS), options=_OPTIONS, maximum_concurrent_rpcs=MOST_CALLS
    )
    gate = Gate(settings)
    for name in NAMES:
        service, handlers = handler_for(name, getattr(services, name), gate, metrics)
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(service, handlers)])
        server.add_registered_method_handlers(service, handlers)
    checks = health.HealthServicer()
    for service in ["", *map(full_name, NAMES)]:
        checks.set(service, health_pb2.HealthCheckResponse.NOT_SERVING)
    health_pb2_grpc.add_HealthServicer_to_server(checks, server)
    listed = [*map(full_name, NAMES), health.SERVICE_NAME, reflection.SERVICE_NAME]
    reflection.enable_server_reflection(listed, server)

    address = _listen(server, settings)
    metrics_address = _expose(metrics, settings) if settings.metrics_listen else ""
    server.start()
    log("listening", address=address, metrics=metrics_address, tls=bool(settings.tls_cert))
    return server, checks


def _listen(server: grpc.Server, settings: Settings) -> str:
    host, port = listening_address(settings.listen, settings)
    if bool(settings.tls_cert) != bool(settings.tls_key):
        raise InvalidArgumentError("Set both TAGSENSE_TLS_CERT and TAGSENSE_TLS_KEY, or neither.")
    # gRPC takes one of a name's addresses for enough, so a second server would get the other.
    address = f"{'127.0.0.1' if host == 'localhost' else host}:{port}"
    try:
        if settings.tls_cert:
            key = read_secret("TLS_KEY", settings.tls_key)
            chain = read_secret("TLS_CERT", settings.tls_cert)
            port = server.add_secure_port(address, grpc.ssl_server_credentials([(key, chain)]))
        else:
            port = server.add_insecure_port(address)
    except RuntimeError:
        causes = "the port is already in use, or the address is not this machine's"
        causes += ", or the TLS key and certificate are not a valid pair" * bool(settings.tls_cert)
        raise FailedPreconditionError(f"Cannot listen on {address}: {causes}.") from None
    return f"{host}:{port}"


def _expose(metrics: Metrics, settings: Settings) -> str:
    host, port = listening_address(settings.metrics_listen, settings)
    try:
        exporter, _ = start_http_server(port, host.strip("[]"), metrics.registry)
    except OSError as error:
        raise FailedPreconditionError(
            f"Cannot serve metrics on {host}:{port}: {error.strerror}."
        ) from None
    return f"{host}:{exporter.server_port}"


def _report_health(
    services: Services, hosted: Collection[str], checks: health.HealthServicer
) -> Iterator[float]:
    """Checks for ever, and yields the seconds to wait between checks."""
    codes = health_pb2.HealthCheckResponse.NOT_SERVING, health_pb2.HealthCheckResponse.SERVING
    reported = None
    while True:
        problems = {status.name: status.problem for status in services.status.check_all()}
        ready = not any(problems[name] for name in hosted)
        if problems != reported:
            for name in NAMES:
                checks.set(full_name(name), codes[not problems.get(host_of(name))])
            checks.set("", codes[ready])
            troubled = {name: why for name, why in problems.items() if why}
            log("health", ready=ready, problems=troubled)
        reported = problems
        yield _HEALTH_SECONDS if ready else _HEALTH_SECONDS / 5
