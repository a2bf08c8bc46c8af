"""The senses that came or went with the last import."""

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tagsense.tui.deciding import explore
from tagsense.tui.decision_wording import diff_summary, what_happened
from tagsense.tui.listing import Column, Listing
from tagsense.tui.page import Page
from tagsense.tui.styling import plain
from tagsense.v1.curation_pb2 import Change, DiffResponse


class ChangesPage(Page):
    HELP = """
    The senses that **appeared**, **split**, **merged** or **vanished** between the version before
    and this one. Every other sense kept its id. Operators' decisions play no part.

    Press Enter to explore the tag.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Back", id="back"),
        Binding("enter", "explore", "Explore tag", id="explore_row"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._changes = Listing(_COLUMNS, id="changes")

    def body(self) -> ComposeResult:
        yield self._changes

    def load(self) -> None:
        options = self.choices.method_options()
        self._changes.border_title = plain(
            "Changes since the version before, largest first", "bold"
        )
        self.ask("changes", lambda client: client.diff(**options), self._show)

    def on_failure(self, topic: str, error: Exception) -> None:
        self._changes.show([])
        self._changes.border_subtitle = None

    @on(Listing.Opened)
    def action_explore(self) -> None:
        if change := self._changes.current:
            explore(self.app, change.tag)

    def _show(self, reply: DiffResponse) -> None:
        self._changes.show(reply.changes, self._changes.cursor, empty="No sense came or went.")
        self._changes.border_subtitle = diff_summary(reply)


_COLUMNS: list[Column[Change]] = [
    Column("Sense", lambda change, _: plain(change.sense_id, "bold"), 16, grow=1),
    Column("Label", lambda change, _: plain(change.label), 14, grow=1),
    Column("Items", lambda change, _: plain(f"{change.items:,}"), 7, right=True),
    Column("What happened", lambda change, _: plain(what_happened(change)), 26, grow=2),
]
