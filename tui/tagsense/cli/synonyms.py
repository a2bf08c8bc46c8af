"""The command that suggests synonyms."""

from pathlib import Path
from typing import Any

import click

from tagsense.cli.options import OUT, with_dataset
from tagsense.cli.output import note, show, table
from tagsense.client import Client
from tagsense.client.synonyms import reason_of, write_aliases
from tagsense.tui.wording import counted
from tagsense.v1.similarity_pb2 import ListSynonymsResponse

_SHOWN = 50


@click.command()
@click.argument("tag", required=False)
@with_dataset
@click.option("--limit", "-n", type=int, help=f"How many groups. Default {_SHOWN}; all with --out.")
@click.option("--out", type=OUT, help="Write a CSV to edit and give to import --aliases.")
def synonyms(client: Client, limit: int | None, out: Path | None, **options: Any) -> None:
    """Suggest groups of tags that mean the same."""
    reply = client.synonyms(limit=_SHOWN if limit is None and not out else limit, **options)
    if out is None:
        show(reply, _groups)
        return
    rows = counted(write_aliases(reply.groups, out), "row")
    show(reply, lambda _: note(f"Wrote {rows} to {out}. Check them, then use import --aliases."))


def _groups(reply: ListSynonymsResponse) -> None:
    if not reply.groups:
        note("There are no synonyms to suggest.")
        return
    rows = (
        [group.tag, f"{group.uses:,}", m.tag, f"{m.uses:,}", reason_of(m), f"{m.score:.2f}"]
        for group in reply.groups
        for m in group.members
    )
    table(["Tag", ">Uses", "Alias", ">Uses", "Reason", ">Score"], rows)
    note(f"{len(reply.groups):,} of {counted(reply.total, 'group')}. These are only suggestions.")
