"""Commands that build, list, describe and remove datasets."""

import sys
from typing import Any

import click

from tagsense.cli.options import method_options, with_client, with_dataset
from tagsense.cli.output import line, note, progress_bar, show, table
from tagsense.client import Client
from tagsense.core.configuration import options as configuration_options
from tagsense.tui.wording import counted
from tagsense.v1 import catalog_pb2 as pb
from tagsense.v1.common_pb2 import Spread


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


def size_of(dataset: pb.Dataset) -> str:
    kinds = ["assignment", "user", "item", "tag", "friendship", "like"]
    counts = (counted(count, kind) for kind in kinds if (count := getattr(dataset, kind + "s")))
    return f"{dataset.name}{' (synthetic)' * dataset.synthetic}: {', '.join(counts)}."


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
    line(size_of(reply.dataset))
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
