"""The tags with several senses, ranked; or the vague ones."""

from dataclasses import replace
from itertools import accumulate, pairwise
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from tagsense.core.errors import FailedPreconditionError
from tagsense.tui.listing import LOADING, Column, Listing, count_column
from tagsense.tui.page import Page
from tagsense.tui.review import ReviewPage
from tagsense.tui.styling import bar, key_hint, link, plain, sense_colour, sense_mark
from tagsense.tui.wording import counted
from tagsense.v1.clustering_pb2 import AmbiguousTag, ListAmbiguousTagsResponse

_PAGE = 200


class AmbiguousPage(Page):
    HELP = """
    **Ambiguous** tags have several senses. **Clarity**, from 0 to 1, is how cleanly a tag's items
    split between them. The bar shows each sense's share in that sense's shape.

    **Vague** tags go with so many unrelated things that they have no real senses.

    Press Enter, or click the chosen row, to review a tag's items and export its retag plan. More
    tags load as you scroll. The ranking always comes from the usage method.

    Press `s` for the opposite problem: **synonyms**, several tags with one meaning.
    Press `l` to list every **decision**, and `c` for what the last import **changed**.
    """
    DEFAULT_CSS = """
    AmbiguousPage #kinds { height: 1; padding: 0 1; link-style: none; text-wrap: nowrap; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "review", "Review", id="review"),
        Binding("e", "explore", "Explore", id="explore_row"),
        Binding("v", "switch", "Switch list", id="vague"),
        Binding("s", "app.open('synonyms')", "Synonyms", id="synonyms"),
        Binding("l", "app.open('decisions')", "Decisions", show=False, id="decisions"),
        Binding("c", "app.open('changes')", "Changes", show=False, id="changes"),
        Binding("b", "build", "Build", id="build"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._tags = Listing(_AMBIGUOUS, id="tags")
        self._vague = self._needs_build = False
        self._listed = ("", False)  # the dataset, and whether its vague tags
        self._total = 0

    def body(self) -> ComposeResult:
        yield Static(id="kinds")
        yield self._tags

    def load(self, more: int = 0) -> None:
        wanted = dataset, vague = self.choices.dataset, self._vague
        limit = max(len(self._tags.rows) + more, _PAGE) if wanted == self._listed else _PAGE
        self.ask(
            "tags",
            lambda client: client.ambiguous(dataset=dataset, vague=vague, limit=limit),
            lambda reply: self._show(wanted, reply),
        )

    def clear(self, saying: str = LOADING) -> None:
        self._tags.clear(saying)
        self._tags.border_title = None
        self.query_one("#kinds", Static).update()

    def on_failure(self, topic: str, error: Exception) -> None:
        self._needs_build = isinstance(error, FailedPreconditionError)
        self.clear("Press b to build its senses." * self._needs_build)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._needs_build if action == "build" else super().check_action(action, parameters)

    def on_listing_near_end(self) -> None:
        if len(self._tags.rows) < self._total and not self.asker.waiting:
            self.load(more=_PAGE)

    @on(Listing.Opened)
    def action_review(self) -> None:
        if self.is_active and (row := self._tags.current):
            self.app.push_screen(ReviewPage(row.tag))

    def action_explore(self) -> None:
        if row := self._tags.current:
            self.app.action_explore(row.tag)

    def action_switch(self) -> None:
        self._vague = not self._vague
        if self.choices.dataset:
            self.load()

    def action_build(self) -> None:
        self.app.jobs.build(self.choices.dataset)

    def _show(self, listed: tuple[str, bool], reply: ListAmbiguousTagsResponse) -> None:
        tags, vague = self._tags, listed[1]
        cursor = tags.cursor if listed == self._listed else 0
        self._listed, self._needs_build = listed, False
        self._total = reply.vague_total if vague else reply.ambiguous_total
        tags.columns = _VAGUE if vague else _AMBIGUOUS
        tags.show(reply.tags, cursor, empty=f"No tag here is {'vague' if vague else 'ambiguous'}.")
        tags.border_title = plain(
            "Vague tags, most used first" if vague else "Ambiguous tags, clearest first", "bold"
        )
        tags.border_subtitle = f"{len(tags.rows):,} of {self._total:,}"
        self.query_one("#kinds", Static).update(
            Content.assemble(
                ("v ", "bold $text-accent"),
                _kind(f"{reply.ambiguous_total:,} ambiguous", not vague),
                _kind(f"{reply.vague_total:,} vague", vague),
                (f" of {counted(reply.tags_with_senses, 'tag')} with senses", "$text-muted"),
                "  ",
                key_hint("l", "decisions", "app.open('decisions')"),
                "  ",
                key_hint("c", "changes", "app.open('changes')"),
            )
        )
        self.refresh_bindings()


def _kind(title: str, chosen: bool) -> Content:
    return plain(f"[{title}]", "bold") if chosen else link(f" {title} ", "screen.switch")


def _shares(tag: AmbiguousTag, width: int) -> Content:
    total = sum(sense.items for sense in tag.senses) or 1
    # Rounding the running total, not each share, keeps every bar the same length.
    ends = [round(width * items / total) for items in accumulate(s.items for s in tag.senses)]
    return Content("").join(
        Content.styled(sense_mark(position) * (end - start), sense_colour(position))
        for position, (start, end) in enumerate(pairwise([0, *ends]))
    )


def _counts(tag: AmbiguousTag, _: int) -> Content:
    return Content("  ").join(
        Content.assemble(
            plain(f"{sense_mark(position)} {sense.label}", sense_colour(position)),
            f" {sense.items:,}",
        )
        for position, sense in enumerate(tag.senses)
    )


def _vagueness(tag: AmbiguousTag, width: int) -> Content:
    return Content.assemble(f"{tag.score:.2f} ", bar(tag.score, min(width - 5, 30), "$primary"))


_TAG: Column[AmbiguousTag] = Column("Tag", lambda tag, _: plain(tag.tag, "bold"), 13, grow=1)
_ITEMS: Column[AmbiguousTag] = count_column("Items", lambda tag: tag.items)
_AMBIGUOUS: list[Column[AmbiguousTag]] = [
    _TAG,
    Column("Clarity", lambda tag, _: plain(f"{tag.score:.2f}"), 7, right=True),
    replace(_ITEMS, needs=100),
    Column("Shares", _shares, 10, grow=2),
    Column("Items per sense", _counts, 34, grow=6),
]
_VAGUE = [_TAG, _ITEMS, Column("Vagueness", _vagueness, 34, grow=8)]
