"""Commands that import files and outside sources."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tagsense.cli.datasets import size_of
from tagsense.cli.options import PATH, together, with_client
from tagsense.cli.output import line, note, progress_bar, show, table, wants_json
from tagsense.client import Client
from tagsense.client.fetching import FLICKR_PHOTOS
from tagsense.tui.wording import counted, name_for
from tagsense.v1 import catalog_pb2 as pb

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
    """Import files of tags, and find their senses.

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
    line(size_of(reply.dataset))
