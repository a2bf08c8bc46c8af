"""Commands about one tag."""

import sys
from pathlib import Path
from typing import Any

import click

from tagsense.cli.options import OUT, method_options, similarity_options, with_dataset
from tagsense.cli.output import note, show, table
from tagsense.client import Client
from tagsense.core.files import saving
from tagsense.tui.wording import counted, percent, tag_list
from tagsense.v1.clustering_pb2 import GetSensesResponse, ListAmbiguousTagsResponse
from tagsense.v1.common_pb2 import METHOD_FLICKR
from tagsense.v1.contextualisation_pb2 import ResolveResponse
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
@click.argument("out", type=OUT, required=False)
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
    size = f"{counted(len(reply.nodes), 'tag')}, {counted(len(reply.edges), 'edge')}"
    show(reply, lambda _: note(f"Wrote {size} to {out}, as GraphML."))


@click.command()
@with_dataset
@click.option(
    "--vague", is_flag=True, help="List the tags that mean nothing by themselves instead."
)
@click.option("--limit", "-n", type=int, default=50, show_default=True, help="How many.")
def ambiguous(client: Client, vague: bool, **options: Any) -> None:
    """Rank the tags by how clearly they split into senses."""
    show(client.ambiguous(vague=vague, **options), lambda reply: _ambiguous(reply, vague))


def _neighbours(reply: GetNeighboursResponse) -> None:
    if not reply.neighbours:
        note(f"{reply.tag!r} has no neighbours: no tag used twice or more appears with it.")
        return
    table(["Tag", ">Weight"], ([n.tag, f"{n.weight:.4f}"] for n in reply.neighbours))


def _senses(reply: GetSensesResponse) -> None:
    if not reply.senses:
        note(no_senses(reply))
        return
    if reply.vague:
        note(f"{reply.tag!r} is vague: it goes with many unrelated things, and means none of them.")
    rows = [
        [
            indent + group.label,
            percent(group.share),
            f"{group.items:,}",
            tag_list(group.tags, 6, True),
        ]
        for sense in reply.senses
        for indent, group in [("", sense), *(("  · ", context) for context in sense.contexts)]
    ]
    table(["Sense", ">Share", ">Items", "Tags"], rows)
    if any(sense.examples for sense in reply.senses):
        print()
        examples = (
            [s.label, s.id, "; ".join(i.title or i.id for i in s.examples[:3])]
            for s in reply.senses
        )
        table(["Sense", "Id", "Example items"], examples)


def _ambiguous(reply: ListAmbiguousTagsResponse, vague: bool) -> None:
    if reply.tags and vague:
        table(
            ["Tag", ">Vagueness", ">Items"],
            ([t.tag, f"{t.score:.2f}", f"{t.items:,}"] for t in reply.tags),
        )
    elif reply.tags:
        rows = (
            [t.tag, f"{t.score:.2f}", ", ".join(f"{s.label} {s.items:,}" for s in t.senses)]
            for t in reply.tags
        )
        table(["Tag", ">Clarity", "Items per sense"], rows)
    if not reply.tags_with_senses:
        note("No tag is used twice, so there is too little to learn from.")
        return
    note(
        f"Of {counted(reply.tags_with_senses, 'tag')} used twice or more: "
        f"{reply.ambiguous_total:,} ambiguous, {reply.vague_total:,} vague (see --vague)."
    )


def no_senses(reply: GetSensesResponse | ResolveResponse) -> str:
    if reply.configuration.method == METHOD_FLICKR:
        return f"Flickr has no clusters for {reply.tag!r}. Try `fetch flickr` instead."
    return f"{reply.tag!r} has no senses: there is too little to learn from."
