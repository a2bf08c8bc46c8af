"""Commands that find items."""

from typing import Any

import click

from tagsense.cli.options import profile_options, published_options, scoring_options, with_dataset
from tagsense.cli.output import note, show, table
from tagsense.cli.profiles import note_unknown
from tagsense.client import Client
from tagsense.core.text import normalise_tag
from tagsense.tui.wording import counted, decided_by, item_name, tag_list
from tagsense.v1.contextualisation_pb2 import RecommendResponse, SearchResponse


@click.command()
@click.argument("tag")
@with_dataset
@click.option("--limit", "-n", "page_size", type=int, help="Items on a page. Default: 20.")
@click.option("--page-token", metavar="TOKEN", help="From the previous page.")
@profile_options
@published_options
def search(client: Client, **options: Any) -> None:
    """List a tag's items, ranked for a profile. TAG|LABEL lists one sense's."""
    reply = client.search(**options)
    one_sense = normalise_tag(options["tag"]) != reply.resolved.tag
    personal = not one_sense and any(options[name] for name in ("profile", "user", "item", "likes"))
    show(reply, lambda _: _results(reply, personal))


@click.command()
@with_dataset
@click.option("--user", required=True, help="Whom to recommend to.")
@click.option("--limit", "-n", type=int, help="How many. Default: 10.")
@click.option("--senses/--no-senses", default=True, help="Match senses, or plain tags.")
@scoring_options
def recommend(client: Client, **options: Any) -> None:
    """List items that a user may like."""
    show(client.recommend(**options), _recommendations)


def _results(reply: SearchResponse, personal: bool) -> None:
    rows = (
        [
            item_name(e.item),
            e.resolved.sense,
            f"{e.score:.2f}" if e.score else "",
            ", ".join(e.tags[:6]),
        ]
        for e in reply.items
    )
    table(["Item", "Sense", ">Score", "Other tags"], rows)
    if personal:
        taken = f"Taken as {reply.resolved.contextualised}. {decided_by(reply.resolved)}"
        note(
            "There is no evidence, so the order is plain." if reply.resolved.no_evidence else taken
        )
        note_unknown(reply.resolved.unknown_tags)
    if reply.next_page_token:
        note(
            f"{counted(reply.total, 'item')} in all. For more: --page-token {reply.next_page_token}"
        )


def _recommendations(reply: RecommendResponse) -> None:
    if not reply.items:
        note("No other item shares a tag with this user's own tags and likes.")
        return
    table(
        ["Item", ">Score", "Because of"],
        ([item_name(r.item), f"{r.score:.3f}", tag_list(r.evidence)] for r in reply.items),
    )
