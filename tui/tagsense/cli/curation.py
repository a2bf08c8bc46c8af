"""Commands that correct senses, and show how they change."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from tagsense.cli.options import OUT, PATH, method_options, with_dataset
from tagsense.cli.output import line, note, show, table
from tagsense.client import Client
from tagsense.core.errors import NotFoundError
from tagsense.tui.decision_wording import diff_summary, imported, sentence, what_happened
from tagsense.tui.wording import counted
from tagsense.v1.curation_pb2 import Decision, DiffResponse


@click.command()
@click.argument("tag")
@click.argument("sense")
@click.argument("label")
@with_dataset
def rename(client: Client, **options: Any) -> None:
    """Give a sense a new label. SENSE is its id or its label."""
    show(client.rename(**options), _decided)


@click.command()
@click.argument("tag")
@click.argument("sense")
@click.argument("into")
@with_dataset
def merge(client: Client, **options: Any) -> None:
    """Make a sense part of another, which keeps its id and label."""
    show(client.merge(**options), _decided)


@click.command()
@click.argument("tag")
@click.argument("context")
@click.argument("label", required=False)
@with_dataset
def promote(client: Client, **options: Any) -> None:
    """Make a context a sense of its own."""
    show(client.promote(**options), _decided)


@click.command()
@click.argument("tag")
@click.argument("item")
@click.argument("sense")
@with_dataset
def pin(client: Client, **options: Any) -> None:
    """Fix the sense that a tag has on one item."""
    show(client.pin(**options), _decided)


@click.command()
@click.argument("tag")
@click.argument("aliases", metavar="ALIAS...", nargs=-1, required=True)
@with_dataset
def accept(client: Client, **options: Any) -> None:
    """Accept synonyms, so that a search for any covers all."""
    show(client.accept(**options), _decided)


@click.command()
@click.argument("tag")
@click.argument("aliases", metavar="ALIAS...", nargs=-1, required=True)
@with_dataset
def reject(client: Client, **options: Any) -> None:
    """Reject synonyms, so that they are not suggested again."""
    show(client.reject(**options), _decided)


@click.command()
@click.argument("tag", required=False)
@with_dataset
@click.option("--export", "target", type=OUT, help="Write them to this JSON file.")
@click.option("--import", "source", type=PATH, help="Add those in this exported file.")
def decisions(
    client: Client, dataset: str, tag: str | None, target: Path | None, source: Path | None
) -> None:
    """List, export or import operators' decisions."""
    if source and (tag or target):
        raise click.UsageError("--import takes neither a tag nor --export.")
    if source:
        added = client.import_decisions(source, dataset=dataset)
        show(added, lambda _: _imported(added.decisions))
    elif target:
        reply = client.export_decisions(target, dataset=dataset, tag=tag)
        wrote = f"Wrote {counted(len(reply.decisions), 'decision')} to {target}"
        show(reply, lambda _: line(wrote))
    else:
        show(client.decisions(dataset=dataset, tag=tag), lambda reply: _list(reply.decisions))


@click.command()
@click.argument("decision", metavar="[ID]", type=int, required=False)
@with_dataset
def undo(client: Client, dataset: str, decision: int | None) -> None:
    """Take back a decision. By default it is the latest, whoever made it."""
    if decision is None:
        if not (made := client.decisions(dataset=dataset).decisions):
            raise NotFoundError("There is no decision to undo.")
        decision = made[-1].id
    show(client.undo(decision, dataset=dataset), lambda d: line(f"Undid {d.id}: {sentence(d)}"))


@click.command()
@click.argument("tag", required=False)
@with_dataset
@click.option("--from", "from_version", metavar="VERSION", help="Default: the one before.")
@click.option("--to", "to_version", metavar="VERSION", help="Default: the current one.")
@click.option("--limit", "-n", type=int, help="How many. Default: all.")
@method_options
def diff(client: Client, **options: Any) -> None:
    """List the senses that appeared, split, merged or vanished."""
    show(client.diff(**options), _changes)


def _decided(decision: Decision) -> None:
    problem = f" Does not apply: {decision.problem}" if decision.problem else ""
    line(f"Decision {decision.id}: {sentence(decision)}{problem}")


def _list(made: Sequence[Decision]) -> None:
    if not made:
        note("There are no decisions.")
    for decision in made:
        _decided(decision)


def _imported(added: Sequence[Decision]) -> None:
    line(imported(added))
    for decision in added:
        if decision.problem:
            _decided(decision)


def _changes(reply: DiffResponse) -> None:
    if reply.changes:
        table(
            ["Sense", "Label", ">Items", "What happened"],
            ([c.sense_id, c.label, f"{c.items:,}", what_happened(c)] for c in reply.changes),
        )
    note(f"From {reply.from_version} to {reply.to_version}: {diff_summary(reply)}")
