"""Commands that import, build, describe and remove datasets."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tagsense.cli.options import PATH, method_options, together, with_client, with_dataset
from tagsense.cli.output import line, note, progress_bar, show, table, wants_json
from tagsense.client import Client
from tagsense.client.fetching import FLICKR_PHOTOS
from tagsense.core.configuration import options as configuration_options
from tagsense.tui.wording import counted, name_for
from tagsense.v1 import catalog_pb2 as pb
from tagsense.v1.common_pb2 import Spread

if TYPE_CHECKING:
    from tagsense.client.reading import Preview

_FETCH_OPTIONS = {"flickr": ["tags", "limit", "replace", "append"], "facebook": ["user"]}

_target_options = together(
    click.option("--name", help="The dataset. Default: after the source."),
    click.option("--replace", is_flag=True, help="Overwrite the dataset if it exists."),
    click.option("--append", is_flag=True, help="Add to the dataset if it exists."),
    click.option("--build/--no-build", default=True, help="Find every tag's senses too."),
)
_format_options = together(
    click.option("--format", help="Such as csv, json or netscape, if it is not recognised."),
    click.option("--user-column", help="The users' column, if it is not found."),
    click.option("--item-column", help="The items' column."),
    click.option("--tag-column", help="The tags' column."),
    click.option("--separator", help="Between cells: comma, tab, ';'…"),
    click.option("--tag-separator", help="Between the tags in a cell: comma, space, none…"),
    click.option("--encoding", help="Such as utf-8 or cp1251."),
)


@click.command("import")
@click.argument("paths", type=PATH, nargs=-1, metavar="[PATH]...")
@with_client
@_target_options
@click.option("--friends", type=PATH, help="A two-column file of friendships.")
@click.option("--likes", type=PATH, help="A user,like table, or one person's likes with --user.")
@click.option("--user", help="Whose --likes they are.")
@click.option("--aliases", type=PATH, help="A tag,alias table of other names for tags.")
@click.option(
    "--user-per-file/--no-user-per-file",
    default=None,
    help="Name each file's user after it. Default: if several files have no users.",
)
@click.option("--dry-run", is_flag=True, help="Show how the files are understood; store nothing.")
@_format_options
def import_(
    client: Client, paths: tuple[Path, ...], name: str | None, dry_run: bool, **options: Any
) -> None:
    """Import tables, bookmarks or data sets, and find their senses.

    A PATH is CSV, TSV, Excel, Parquet, JSON, a bookmark export, Posts.xml, MovieLens or HetRec:
    plain, compressed, zipped, or - for standard input.

    With no PATH, --name and --append add only --friends, --likes and --aliases to a dataset.
    """
    if not paths and not name:
        raise click.UsageError(
            "Give a PATH, or --name and --append with --friends, --likes or --aliases."
        )
    target = {key: options.pop(key) for key in ("replace", "append", "build")}
    if dry_run:
        _preview(client.preview_import(paths, **options))
        return
    with progress_bar() as on_progress:
        reply = client.import_file(
            paths, name=name or name_for(paths[0]), on_progress=on_progress, **target, **options
        )
    _report(reply)


@click.command()
@click.argument("source")
@click.argument("tags", nargs=-1)
@with_client
@_target_options
@click.option("--limit", type=int, help=f"For flickr: photos a tag. Default: {FLICKR_PHOTOS}.")
@click.option("--user", help="For facebook: the token holder's name in the dataset.")
def fetch(client: Client, source: str, name: str | None, build: bool, **options: Any) -> None:
    """Import delicious, movielens, lastfm, flickr or facebook.

    \b
    fetch delicious|movielens|lastfm  a public HetRec 2011 set
    fetch flickr TAG...               photos, with TAGSENSE_FLICKR_KEY
    fetch facebook --name DATASET     adds likes and friends, with TAGSENSE_FACEBOOK_TOKEN
    """
    taken = {key: options.pop(key) for key in _FETCH_OPTIONS.get(source, ["replace"])}
    if source == "facebook":
        del options["append"]  # it always does
    for key, value in options.items():
        if value:
            raise click.UsageError(f"fetch {source} takes no {'--' * (key != 'tags')}{key}.")
    with progress_bar() as on_progress:
        taken |= {"build": build, "on_progress": on_progress}
        if source == "flickr":
            reply = client.fetch_flickr(name=name, **taken)
        elif source != "facebook":
            reply = client.fetch(source, name=name, **taken)
        elif name:
            reply = client.fetch_facebook(dataset=name, **taken)
        else:
            raise click.UsageError("Give --name: the dataset to add the likes and friends to.")
    _report(reply)


@click.command()
@with_dataset
@click.option("--cluster", metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
@method_options
def build(client: Client, dataset: str, **options: Any) -> None:
    """Find and store the senses of every tag, on all cores."""
    with progress_bar() as on_progress:
        reply = client.build(dataset=dataset, on_progress=on_progress, **options)
    summary = f"{dataset}: {counted(reply.senses, 'sense')} of {counted(reply.tags, 'tag')}."
    show(reply, lambda _: line(summary))


@click.command()
@with_client
def datasets(client: Client) -> None:
    """List the datasets."""
    show(client.datasets(), _datasets)


@click.command()
@with_dataset
def stats(client: Client, dataset: str) -> None:
    """Summarise a dataset and its builds."""
    show(client.stats(dataset=dataset), _statistics)


@click.command()
@click.argument("dataset")
@with_client
@click.option("--yes", "-y", is_flag=True, help="Do not ask first on a terminal.")
def remove(client: Client, dataset: str, yes: bool) -> None:
    """Delete a dataset and its builds."""
    if not yes and sys.stdin.isatty():
        click.confirm(f"Delete dataset {dataset!r} for good?", abort=True, err=True)
    reply = client.remove(dataset)
    show(reply, lambda _: note(f"Removed {dataset}."))
    for text in reply.notes:
        note(text)


@click.command()
@with_dataset
@click.option("--user", help="With their assignments, likes and friendships.")
@click.option("--item", help="With its assignments and its title.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
def forget(client: Client, dataset: str, user: str | None, item: str | None, yes: bool) -> None:
    """Delete a user or an item from every version and cache."""
    if (user is None) == (item is None):
        raise click.UsageError("Give one of --user and --item.")
    subject = f"item {item!r}" if user is None else f"user {user!r}"
    if not yes:
        going = client.forget(dataset=dataset, user=user, item=item, dry_run=True).forgotten
        note(f"Forgetting {subject} takes from {dataset}: {_amounts(going)}.")
        note("Earlier versions go too, and so do the decisions that name what is gone.")
        if not sys.stdin.isatty():
            raise click.UsageError("Nothing was forgotten. With no terminal to ask on, give --yes.")
        click.confirm("Forget for good?", abort=True, err=True)
    with progress_bar() as on_progress:
        reply = client.forget(dataset=dataset, user=user, item=item, on_progress=on_progress)
    show(reply, lambda _: line(f"Forgot {subject} in {dataset}: {_amounts(reply.forgotten)}."))
    for text in reply.notes:
        note(text)


def _amounts(forgotten: pb.Forgotten) -> str:
    counts = (counted(count, field.name[:-1]) for field, count in forgotten.ListFields())
    return ", ".join(counts) or "nothing in the current version"


def _counts(dataset: pb.Dataset) -> str:
    kinds = ["assignment", "user", "item", "tag", "friendship", "like"]
    counts = (counted(count, kind) for kind in kinds if (count := getattr(dataset, kind + "s")))
    return f"{dataset.name}{' (synthetic)' * dataset.synthetic}: {', '.join(counts)}."


def _preview(preview: "Preview") -> None:
    if wants_json():
        print(json.dumps(asdict(preview), indent=2))
        return
    for file in preview.files:
        line(f"{file.name}: {file.format}")
        if file.columns:
            line("Columns: " + ", ".join(f"{k} = {name!r}" for k, name in file.columns.items()))
        table(["User", "Item", "Tag"], ([cell or "" for cell in row] for row in file.rows))
        print()
    for text in preview.notes:
        line(text)
    for reason, rows in preview.skipped.items():
        line(f"{rows:,} skipped: {reason}")
    counts = ", ".join(f"{kind} {count:,}" for kind, count in preview.counts.items() if count)
    line(f"Before repeats are merged: {counts}. Nothing was stored.")


def _report(reply: pb.StageDatasetResponse) -> None:
    for text in reply.notes:
        note(text)
    show(reply, _imported)


def _imported(reply: pb.StageDatasetResponse) -> None:
    listed = f" ({reply.assignments_read:,} assignments)" * (
        reply.assignments_read > reply.rows_read
    )
    skipped = sum(entry.rows for entry in reply.skipped)
    outcome = f"{reply.merged:,} merged as repeats, {skipped:,} skipped"
    line(f"Read {counted(reply.rows_read, 'row')}{listed}: {outcome}.")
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
                " ".join(configuration_options(built.configuration).values()),
                f"{built.tags:,}",
                _spread(built.senses_per_tag),
                _spread(built.tags_per_sense),
            ]
            for built in reply.builds
        ]
        table(["Build", ">Tags", ">Senses per tag", ">Tags per sense"], rows)
