"""Commands about one tag."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tagsense.cli.options import Method, Query, Similarity, Tag
from tagsense.cli.output import note, show, table
from tagsense.client.display import percent, tag_list
from tagsense.core.files import saving
from tagsense.v1.clustering_pb2 import GetSensesResponse
from tagsense.v1.similarity_pb2 import GetNeighboursResponse


def similar(
    tag: Tag,
    query: Query,
    similarity: Similarity,
    k: Annotated[int, Option("-k", "--k", help="How many.")] = 20,
) -> None:
    """List the tags most like a tag."""
    with query.open() as (client, dataset):
        show(client.similar(tag, dataset=dataset, k=k, **vars(similarity)), query.json, _neighbours)


def senses(tag: Tag, query: Query, method: Method) -> None:
    """List a tag's senses, most common first."""
    with query.open() as (client, dataset):
        show(client.senses(tag, dataset=dataset, **vars(method)), query.json, _senses)


def graph(
    tag: Tag,
    query: Query,
    method: Method,
    out: Annotated[Path | None, Argument(help="A file. Default: standard output.")] = None,
) -> None:
    """Write the graph of a tag's neighbours and senses as GraphML."""
    from tagsense.client.xml import write_graphml

    with query.open() as (client, dataset):
        reply = client.graph(tag, dataset=dataset, **vars(method))
    if out is None:
        show(reply, query.json, lambda _: write_graphml(reply, sys.stdout.buffer))
        return
    with saving(out) as file:
        write_graphml(reply, file)
    summary = f"Wrote {len(reply.nodes)} tags and {len(reply.edges)} edges to {out}."
    show(reply, query.json, lambda _: note(summary))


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
