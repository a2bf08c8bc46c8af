"""Commands that choose senses for profiles."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tagsense.cli.options import Profile, Query, Scoring, Tag
from tagsense.cli.output import line, note, show, table
from tagsense.cli.tags import no_senses
from tagsense.client.display import percent, tag_list
from tagsense.core.errors import InvalidArgumentError
from tagsense.v1.contextualisation_pb2 import ContextualiseResponse, ResolveResponse


def resolve(
    tag: Tag,
    query: Query,
    profile: Profile,
    xml: Annotated[bool, Option("--xml", help="Print the reply as cTag's XML.")] = False,
) -> None:
    """Say which sense of a tag a user, an item or a typed profile means."""
    if xml and query.json:
        raise InvalidArgumentError("Choose one of --xml and --json.")
    with query.open() as (client, dataset):
        reply = client.resolve(tag, dataset=dataset, **vars(profile))
    if xml:
        from tagsense.client.xml import ctag_xml

        print(ctag_xml(reply, dataset))
        _unknown(reply.unknown_tags)
    else:
        show(reply, query.json, _matches)


def contextualise(query: Query, profile: Profile) -> None:
    """Give every tag of a profile its sense."""
    if not (profile.profile or profile.user or profile.item):
        raise InvalidArgumentError("Give one of --profile, --user and --item.")
    with query.open() as (client, dataset):
        show(client.contextualise(dataset=dataset, **vars(profile)), query.json, _resolved)


def export(
    out: Annotated[Path, Argument(help="A .csv or .parquet file.", show_default=False)],
    query: Query,
    scoring: Scoring,
    by: Annotated[str, Option(help="Whose tags decide: the item's or the user's.")] = "item",
) -> None:
    """Write every assignment with its sense."""
    if out.suffix.lower() == ".graphml":
        raise InvalidArgumentError(f"For a tag's graph, run: tagsense graph TAG {out}")
    with query.open() as (client, dataset):
        reply = client.export(out, dataset=dataset, by=by, **vars(scoring))
    show(reply, query.json, lambda _: note(f"Wrote {reply.rows:,} assignments to {out}."))


def _unknown(tags: Sequence[str]) -> None:
    if tags:
        note(f"Not in this dataset, so ignored: {', '.join(tags)}.")


def _matches(reply: ResolveResponse) -> None:
    line(reply.contextualised)
    if not reply.matches:
        note(no_senses(reply.tag))
    else:
        rows = (
            [
                m.sense.label,
                f"{m.score:.4f}",
                percent(m.confidence),
                percent(m.sense.share),
                tag_list(m.evidence),
            ]
            for m in reply.matches
        )
        table(["Sense", ">Score", ">Confidence", ">Share", "Evidence"], rows)
        if reply.no_evidence:
            note("The profile holds no evidence about this tag, so its most common sense is first.")
    _unknown(reply.unknown_tags)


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
    _unknown(reply.unknown_tags)
