"""Commands that import, build, describe and remove datasets."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from tagsense.cli.options import Common, Method, Query
from tagsense.cli.output import line, note, progress_bar, show, table
from tagsense.core.configuration import options
from tagsense.v1 import catalog_pb2 as pb
from tagsense.v1.common_pb2 import Spread

Replace = Annotated[bool, Option("--replace", help="Overwrite the dataset if it exists.")]
Build = Annotated[bool, Option(help="Find every tag's senses with the default method.")]


def _format_option(text: str) -> Any:
    return Option(help=text, rich_help_panel="If the file is misread", show_default=False)


@dataclass
class Format:
    user_column: Annotated[str | None, _format_option("The users' column.")] = None
    item_column: Annotated[str | None, _format_option("The items' column.")] = None
    tag_column: Annotated[str | None, _format_option("The tags' column.")] = None
    separator: Annotated[str | None, _format_option("Between cells: comma, tab, ';'…")] = None
    tag_separator: Annotated[
        str | None, _format_option("Between the tags in a cell: comma, space, json, none…")
    ] = None
    encoding: Annotated[str | None, _format_option("Such as utf-8 or cp1251.")] = None


def import_(
    path: Annotated[Path, Argument(help="A CSV or TSV file, or a HetRec folder or zip.")],
    common: Common,
    file_format: Format,
    name: Annotated[str | None, Option(help="The dataset. Default: the file's name.")] = None,
    friends: Annotated[Path | None, Option(help="A two-column file of friendships.")] = None,
    replace: Replace = False,
    append: Annotated[bool, Option("--append", help="Add to the dataset if it exists.")] = False,
    build: Build = True,
) -> None:
    """Import a file of (user, item, tag) rows and find its senses."""
    with common.connect() as client, progress_bar() as on_progress:
        reply = client.import_file(
            path,
            name=name or "-".join(path.absolute().name.split(".")[0].split()),
            friends=friends,
            replace=replace,
            append=append,
            build=build,
            on_progress=on_progress,
            **vars(file_format),
        )
    _report(reply, common.json)


def fetch(
    source: Annotated[str, Argument(help="delicious, movielens or lastfm.")],
    common: Common,
    name: Annotated[str | None, Option(help="The dataset. Default: the source's name.")] = None,
    replace: Replace = False,
    build: Build = True,
) -> None:
    """Download a HetRec 2011 dataset from GroupLens, and import it."""
    with common.connect() as client, progress_bar() as on_progress:
        reply = client.fetch(
            source, name=name, replace=replace, build=build, on_progress=on_progress
        )
    _report(reply, common.json)


def build(query: Query, method: Method) -> None:
    """Find and store the senses of every tag, on all cores."""
    with query.open() as (client, dataset), progress_bar() as on_progress:
        reply = client.build(dataset=dataset, on_progress=on_progress, **vars(method))
    summary = f"{dataset}: {reply.senses:,} senses of {reply.tags:,} tags."
    show(reply, query.json, lambda _: line(summary))


def datasets(common: Common) -> None:
    """List the datasets."""
    with common.connect() as client:
        show(client.datasets(), common.json, _datasets)


def stats(query: Query) -> None:
    """Summarise a dataset and its builds."""
    with query.open() as (client, dataset):
        show(client.stats(dataset=dataset), query.json, _statistics)


def remove(
    dataset: Annotated[str, Argument(help="The dataset.", show_default=False)],
    common: Common,
    yes: Annotated[bool, Option("--yes", "-y", help="Do not ask first on a terminal.")] = False,
) -> None:
    """Delete a dataset and its builds."""
    if not yes and sys.stdin.isatty():
        typer.confirm(f"Delete dataset {dataset!r} for good?", abort=True, err=True)
    with common.connect() as client:
        show(client.remove(dataset), common.json, lambda _: note(f"Removed {dataset}."))


def _counts(dataset: pb.Dataset) -> str:
    kinds = ["assignments", "users", "items", "tags", "friendships", "likes"]
    counts = (f"{count:,} {kind}" for kind in kinds if (count := getattr(dataset, kind)))
    return f"{dataset.name}{' (synthetic)' * dataset.synthetic}: {', '.join(counts)}."


def _report(reply: pb.StageDatasetResponse, as_json: bool) -> None:
    for text in reply.notes:
        note(text)
    show(reply, as_json, _imported)


def _imported(reply: pb.StageDatasetResponse) -> None:
    listed = f" ({reply.assignments_read:,} assignments)" * (
        reply.assignments_read > reply.rows_read
    )
    skipped = sum(entry.rows for entry in reply.skipped)
    outcome = f"{reply.merged:,} merged as repeats, {skipped:,} skipped"
    line(f"Read {reply.rows_read:,} rows{listed}: {outcome}.")
    for entry in reply.skipped:
        line(f"  {entry.rows:,} skipped: {entry.reason}")
    line(_counts(reply.dataset))


def _datasets(reply: pb.ListDatasetsResponse) -> None:
    if not reply.datasets:
        note("No datasets yet. Import a file, or try the built-in demo: tagsense senses sf")
        return
    rows = (
        [
            dataset.name,
            *(f"{n:,}" for n in (dataset.users, dataset.items, dataset.tags, dataset.assignments)),
            dataset.problem or "synthetic" * dataset.synthetic or "imported last" * dataset.latest,
        ]
        for dataset in reply.datasets
    )
    table(["Dataset", ">Users", ">Items", ">Tags", ">Assignments", "Note"], rows)


def _spread(spread: Spread) -> str:
    return f"{spread.mean:,.2f} ± {spread.deviation:,.2f}"


def _statistics(reply: pb.GetStatisticsResponse) -> None:
    line(_counts(reply.dataset))
    print()
    rows = [["item", _spread(reply.tags_per_item), _spread(reply.assignments_per_item)]]
    if reply.dataset.users:
        rows.insert(0, ["user", _spread(reply.tags_per_user), _spread(reply.assignments_per_user)])
    table(["Per", ">Tags", ">Assignments"], rows)
    if reply.builds:
        print()
        rows = [
            [
                " ".join(options(built.configuration).values()),
                f"{built.tags:,}",
                _spread(built.senses_per_tag),
                _spread(built.tags_per_sense),
            ]
            for built in reply.builds
        ]
        table(["Build", ">Tags", ">Senses per tag", ">Tags per sense"], rows)
