"""The options that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any

from typer import Argument, Option

from tagsense.cli.output import progress_bar
from tagsense.client import Client, connect
from tagsense.client.datasets import DEMO

Tag = Annotated[str, Argument(metavar="TAG", help="A tag, in any case.", show_default=False)]


def _option(panel: str, text: str, *names: str) -> Any:
    return Option(*names, help=text, rich_help_panel=panel, show_default=False)


@dataclass
class Common:
    json: Annotated[bool, Option("--json", help="Print the reply as JSON.")] = False

    def connect(self) -> Client:
        return connect()


@dataclass
class Query(Common):
    dataset: Annotated[
        str | None, Option("--dataset", "-d", help="Default: the last imported, else demo.")
    ] = None

    @contextmanager
    def open(self) -> Iterator[tuple[Client, str]]:
        with self.connect() as client:
            dataset = self.dataset or client.default_dataset()
            if dataset == DEMO:
                with progress_bar("Preparing the synthetic demo: ") as on_progress:
                    client.prepare_demo(on_progress)
            yield client, dataset


@dataclass
class Similarity:
    metric: Annotated[
        str | None, _option("Similarity", "jaccard (default), matching, overlap, dice or cosine.")
    ] = None
    aggregation: Annotated[
        str | None, _option("Similarity", "projection (default) or distributional.")
    ] = None
    space: Annotated[str | None, _option("Similarity", "Over items (default) or users.")] = None


@dataclass
class Method(Similarity):
    method: Annotated[str | None, _option("Method", "How senses are found: ctag.")] = None
    t1: Annotated[int | None, _option("Method", "Neighbours of the tag (20).", "--t1")] = None
    t2: Annotated[int | None, _option("Method", "Neighbours of each of those (5).", "--t2")] = None


@dataclass
class Scoring(Method):
    weighting: Annotated[str | None, _option("Profile", "tf (default), tfidf or bm25.")] = None
    scorer: Annotated[str | None, _option("Profile", "cosine (default) or dot.")] = None


@dataclass
class Profile(Scoring):
    profile: Annotated[str | None, _option("Profile", "Typed tags: books=0.3,sci-fi=0.7.")] = None
    user: Annotated[str | None, _option("Profile", "The tags that this user gave.")] = None
    item: Annotated[str | None, _option("Profile", "The tags that this item was given.")] = None
