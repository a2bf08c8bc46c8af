"""The options that several commands share. Their names are the client's keywords."""

from collections.abc import Callable
from functools import reduce, wraps
from pathlib import Path
from typing import Any

import click

from tagsense.cli.output import json_option, progress_bar
from tagsense.client import Client, connect
from tagsense.client.datasets import DEMO
from tagsense.core.choices import names
from tagsense.core.errors import NotFoundError
from tagsense.v1.common_pb2 import Aggregation, Method, Metric, Space
from tagsense.v1.contextualisation_pb2 import Evidence, Scorer, Weighting

Command = Callable[..., None]
Decorator = Callable[[Command], Command]


class _OutputPath(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value == "-":  # it would make a file of that name
            self.fail("Name a file, or /dev/stdout for a pipe.", param, ctx)
        return super().convert(value, param, ctx)


PATH = click.Path(path_type=Path)
OUT = _OutputPath(path_type=Path)


def together(*decorators: Decorator) -> Decorator:
    return lambda command: reduce(lambda inner, outer: outer(inner), reversed(decorators), command)


def choice(name: str, enum: Any, text: str) -> Decorator:
    return click.option(name, metavar="|".join(names(enum)), help=text)


def with_client(command: Command) -> Command:
    """Passes the command a client."""

    @json_option
    @click.option("--server", metavar="ADDRESS", help="Default: TAGSENSE_SERVER, else embedded.")
    @wraps(command)
    def run(server: str | None, **options: Any) -> None:
        with connect(server) as client:
            command(client, **options)

    return run


def with_dataset(command: Command) -> Command:
    """Passes the command a client, and the `dataset` to ask about."""

    @with_client
    @click.option("--dataset", "-d", metavar="NAME", help="Default: the last imported, else demo.")
    @wraps(command)
    def run(client: Client, dataset: str | None, **options: Any) -> None:
        name = dataset or client.default_dataset()
        if name == DEMO and not client.address:
            with progress_bar("Preparing the synthetic demo: ") as on_progress:
                client.prepare_demo(on_progress)
        try:
            command(client, dataset=name, **options)
        except NotFoundError as error:
            if dataset or name == DEMO or f"dataset {name!r}" in str(error):
                raise
            # An import changes the default, which is easy to miss.
            raise NotFoundError(f"{error} The dataset is {name!r}; -d chooses another.") from None

    return run


def _read_likes(_: click.Context, __: click.Parameter, path: Path | None) -> list[str] | None:
    return Client.read_likes(path) if path else None


similarity_options = together(
    choice("--metric", Metric, "Default: jaccard."),
    choice("--aggregation", Aggregation, "Default: projection."),
    choice("--space", Space, "What tags are compared over. Default: items."),
)
method_options = together(
    choice("--method", Method, "How senses are found. Default: usage."),
    similarity_options,
    click.option("--t1", type=int, help="For ctag: neighbours of the tag. Default: 20."),
    click.option("--t2", type=int, help="For ctag: neighbours of each of those. Default: 5."),
)
scoring_options = together(
    choice("--weighting", Weighting, "The profile's weights. Default: tf."),
    choice("--scorer", Scorer, "Default: the method's own."),
    method_options,
)
profile_options = together(
    click.option("--profile", metavar="TAGS", help="Typed tags: books=0.3,sci-fi=0.7."),
    click.option("--user", help="The tags that this user gave."),
    click.option("--item", help="The tags that this item was given."),
    click.option("--likes", type=PATH, callback=_read_likes, help="A file of things liked."),
    choice("--evidence", Evidence, "For --user: whose tags and likes count. Default: both."),
    scoring_options,
)
published_options = together(
    click.option(
        "--alpha", type=float, help="Merge senses that overlap this much. With dice: 0.3."
    ),
    click.option("-k", "--k", type=int, help="Keep this many senses. With dice: 4."),
    click.option("--beta", type=float, help="Lower scores are unclassified. With dice: 0.25."),
)
