"""Commands about one tag."""

import sys
from pathlib import Path
from typing import Any

import click

from tagsense.cli.options import PATH, method_options, similarity_options, with_dataset
from tagsense.cli.output import note, show, table
from tagsense.client import Client
from tagsense.client.display import percent, tag_list
from tagsense.core.files import saving
from tagsense.v1.clustering_pb2 import GetSensesResponse
from tagsense.v1.similarity_pb2 import GetNeighboursResponse


@click.command()
@click.argument("tag")
@with_dataset
@click.option("-k", "--k", type=int, help="How many. Default 20.")
@similarity_options
def similar(client: Client, **options: Any) -> None:
    """List the tags most like a tag."""
    show(client.similar(**options), _neighbours)


@click.command()
@click.argument("tag")
@with_dataset
@method_options
def senses(client: Client, **options: Any) -> None:
    """List a tag's senses, most common first."""
    show(client.senses(**options), _senses)


@click.command()
@click.argument("tag")
@click.argument("out", type=PATH, required=False)
@with_dataset
@method_options
def graph(client: Client, out: Path | None, **options: Any) -> None:
    """Write a tag's graph as GraphML, to OUT or standard output."""
    from tagsense.client.xml import write_graphml

    reply = client.graph(**options)
    if out is None:
        show(reply, lambda _: write_graphml(reply, sys.stdout.buffer))
        return
    with saving(out) as file:
        write_graphml(reply, file)
    show(
        reply, lambda _: note(f"Wrote {len(reply.nodes)} tags, {len(reply.edges)} edges to {out}.")
    )


def _neighbours(reply: GetNeighboursResponse) -> None:
    if not reply.neighbours:
        note(f"{reply.tag!r} has no neighbours: no tag used twice or more appears with it.")
        return
    table(["Tag", ">Weight"], ([n.tag, f"{n.weight:.4f}"] for n in reply.neighbours))


def _senses(reply: GetSensesResponse) -> None:
    if not reply.senses:
        note(no_senses(reply.tag))
        return
    rows = (
        [
            sense.label,
            percent(sense.share),
            f"{sense.items:,}",
            tag_list(sense.tags, 6, weights=True),
        ]
        for sense in reply.senses
    )
    table(["Sense", ">Share", ">Items", "Tags"], rows)


def no_senses(tag: str) -> str:
    return f"{tag!r} has no senses: there is too little to learn from."
