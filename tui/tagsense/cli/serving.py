"""Commands that run servers and look at them."""

import os
from dataclasses import replace

import click

from tagsense.cli.options import with_client
from tagsense.cli.output import line, show, table
from tagsense.client import Client, connect
from tagsense.core.settings import Settings
from tagsense.server.services import DEPENDENCIES
from tagsense.tui.wording import cache_summary
from tagsense.v1.status_pb2 import GetStatusResponse


# `status` and the logs spell it web_distance.
@click.command(context_settings={"token_normalize_func": lambda name: name.replace("_", "-")})
@click.argument(
    "services", nargs=-1, type=click.Choice([n.replace("_", "-") for n in DEPENDENCIES])
)
@click.option("--listen", metavar="HOST:PORT", help="Default: 127.0.0.1:50051.")
@click.option("--metrics", metavar="HOST:PORT", help="Serve Prometheus metrics there.")
@click.option("--allow-anonymous", is_flag=True, help="Listen beyond loopback without a token.")
@click.option("--demo/--no-demo", default=True, help="Generate the demo, if the catalog is here.")
def serve(
    services: tuple[str, ...],
    listen: str | None,
    metrics: str | None,
    allow_anonymous: bool,
    demo: bool,
) -> None:
    """Serve all the services over gRPC, or the ones named."""
    # gRPC's own lines would break up the JSON log.
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    from tagsense.server import hosting

    settings = Settings()
    settings = replace(
        settings,
        listen=listen or settings.listen,
        metrics_listen=metrics or settings.metrics_listen,
        allow_anonymous=allow_anonymous or settings.allow_anonymous,
    )
    hosted = [name.replace("-", "_") for name in services] or list(DEPENDENCIES)
    wanted = demo and "catalog" in hosted
    hosting.serve(
        settings, hosted, lambda: connect(home=settings.home).prepare_demo() if wanted else None
    )


@click.command()
@with_client
def status(client: Client) -> None:
    """Show each service's health, and the cache's."""
    show(client.status(), _status)


@click.command()
@click.option("--server", metavar="ADDRESS", help="Default: TAGSENSE_SERVER, else 127.0.0.1:50051.")
def health(server: str | None) -> None:
    """Exit with 0 if a server is ready. This is the standard gRPC health check."""
    from tagsense.server.remote import Channels, RemoteService

    settings = Settings()
    address = server or settings.server or Settings.DEFAULT_ADDRESS
    if problem := RemoteService("status", address, Channels(settings)).health_problem(
        whole_server=True
    ):
        raise click.ClickException(f"{address} is {problem}.")
    line("ready")


def _status(reply: GetStatusResponse) -> None:
    rows = (
        [s.name, s.problem or "ready", s.address or "here", f"{s.latency_seconds * 1000:.1f} ms"]
        for s in reply.services
    )
    table(["Service", "Health", "Where", ">Latency"], rows)
    line(cache_summary(reply))
