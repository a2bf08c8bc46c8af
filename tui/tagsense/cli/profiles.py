"""Commands that choose senses for profiles."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from tagsense.cli.options import (
    OUT,
    profile_options,
    published_options,
    scoring_options,
    with_dataset,
)
from tagsense.cli.output import line, note, show, table, wants_json
from tagsense.cli.tags import no_senses
from tagsense.client import Client
from tagsense.tui.wording import counted, decided_by, percent, tag_list
from tagsense.v1.contextualisation_pb2 import ContextualiseResponse, ResolveResponse


@click.command()
@click.argument("tag")
@with_dataset
@profile_options
@published_options
@click.option("--xml", is_flag=True, help="Print the reply as cTag's XML.")
def resolve(client: Client, xml: bool, **options: Any) -> None:
    """Say which sense of a tag a user, item or profile means."""
    if xml and wants_json():
        raise click.ClickException("Choose one of --xml and --json.")
    reply = client.resolve(**options)
    if xml:
        from tagsense.client.xml import ctag_xml

        print(ctag_xml(reply, options["dataset"]))
        note_unknown(reply.unknown_tags)
    else:
        show(reply, _matches)


@click.command()
@with_dataset
@profile_options
def contextualise(client: Client, **options: Any) -> None:
    """Give every tag of a profile its sense."""
    if not any(options[name] for name in ("profile", "user", "item", "likes")):
        raise click.ClickException("Give one of --profile, --user, --item and --likes.")
    show(client.contextualise(**options), _resolved)


@click.command()
@click.argument("out", type=OUT)
@with_dataset
@click.option("--by", metavar="item|user", help="Whose tags decide. Default: the item's.")
@click.option("--tag", help="Only this tag.")
@click.option("--min-confidence", type=float, help="Only rows at least this sure, from 0 to 1.")
@click.option("--doubtful-first", is_flag=True, help="Order by rising confidence, for review.")
@scoring_options
def export(client: Client, out: Path, **options: Any) -> None:
    """Write every assignment with its sense, as .csv or .parquet."""
    if out.suffix.lower() == ".graphml":
        raise click.ClickException(f"For a tag's graph, run: tagsense graph TAG {out}")
    reply = client.export(out, **options)
    show(reply, lambda _: note(f"Wrote {counted(reply.rows, 'assignment')} to {out}."))


def note_unknown(tags: Sequence[str]) -> None:
    if tags:
        note(f"Not in this dataset, so ignored: {', '.join(tags[:20])}{', …' * (len(tags) > 20)}.")


def _matches(reply: ResolveResponse) -> None:
    line(reply.contextualised)
    if not reply.matches:
        note(no_senses(reply))
    else:
        rows = (
            [
                m.sense.label + " (unclassified)" * m.unclassified,
                f"{m.score:.4f}",
                percent(m.confidence),
                percent(m.sense.share),
                tag_list(m.evidence),
            ]
            for m in reply.matches
        )
        table(["Sense", ">Score", ">Confidence", ">Share", "Evidence"], rows)
        note(decided_by(reply))
    note_unknown(reply.unknown_tags)


def _resolved(reply: ContextualiseResponse) -> None:
    rows = (
        [
            tag.contextualised,
            f"{tag.weight:.4g}",
            percent(tag.confidence) if tag.sense else "",
            "(no evidence)" if tag.no_evidence and tag.sense else tag_list(tag.evidence),
        ]
        for tag in reply.tags
    )
    table(["Tag", ">Weight", ">Confidence", "Evidence"], rows)
    note_unknown(reply.unknown_tags)
