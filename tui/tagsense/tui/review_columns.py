"""The two tables of a tag's review: its senses with their contexts, and its items."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from textual.content import Content

from tagsense.tui.listing import Column, gauge
from tagsense.tui.styling import SenseStyles, plain
from tagsense.tui.wording import tag_list
from tagsense.v1.common_pb2 import Sense
from tagsense.v1.contextualisation_pb2 import TaggedItem

_MOST_TAGS = 50  # more than a line holds; an item may have thousands


class SenseRow(NamedTuple):
    sense: Sense
    context: Sense | None = None

    @property
    def shown(self) -> Sense:
        return self.context or self.sense


def sense_rows(senses: Sequence[Sense]) -> Iterator[SenseRow]:
    yield SenseRow(Sense(label="All senses"))
    for sense in senses:
        yield SenseRow(sense)
        if len(sense.contexts) > 1:  # an only context is the sense itself
            yield from (SenseRow(sense, context) for context in sense.contexts)


def sense_columns(styles: SenseStyles) -> list[Column[SenseRow]]:
    def name(row: SenseRow, _: int) -> Content:
        if row.context:
            return plain(f"  └ {row.context.label}", styles.colour(row.sense.id))
        return styles.name(row.sense.id, row.sense.label)

    def items(row: SenseRow, _: int) -> Content:
        return plain(f"{row.shown.items:,}" if row.sense.id else "")

    def share(row: SenseRow, width: int) -> Content:
        colour = styles.colour(row.sense.id)
        return gauge(row.shown.share, width, colour) if row.sense.id else Content()

    def tags(row: SenseRow, _: int) -> Content:
        return plain(tag_list(row.shown.tags, 20), "$text-muted")

    return [
        Column("Sense or context", name, 18, grow=1),
        Column("Items", items, 9, right=True),
        Column("Share", share, 12, grow=1),
        Column("Goes with", tags, 23, grow=6),
    ]


def item_columns(styles: SenseStyles) -> list[Column[TaggedItem]]:
    def confidence(row: TaggedItem, width: int) -> Content:
        return gauge(row.resolved.confidence, width, styles.colour(row.resolved.sense_id))

    def sense(row: TaggedItem, _: int) -> Content:
        return styles.name(row.resolved.sense_id, row.resolved.sense)

    return [
        Column("Item", lambda row, _: plain(row.item.title or row.item.id), 24, grow=4),
        Column("Sense", sense, 14, grow=1),
        Column("Context", lambda row, _: plain(row.resolved.context), 10, grow=1, needs=120),
        Column("Confidence", confidence, 10),
        Column("Its other tags", _other_tags, 18, grow=6),
    ]


def _other_tags(row: TaggedItem, _: int) -> Content:
    """Those that decided the sense come first, in bold."""
    deciding = [evidence.tag for evidence in row.resolved.evidence]
    tags = [plain(tag, "bold") for tag in deciding]
    tags += [plain(tag, "$text-muted") for tag in row.tags[:_MOST_TAGS] if tag not in deciding]
    return Content(", ").join(tags) or plain("none", "italic $text-muted")
