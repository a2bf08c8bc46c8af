"""The senses that came or went with the last import."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from textual import on
from textual.binding import Binding, BindingType

from tagsense.core.errors import FailedPreconditionError
from tagsense.tui.decision_wording import diff_summary, what_happened
from tagsense.tui.list_page import ListPage
from tagsense.tui.listing import Column, Listing, count_column
from tagsense.tui.styling import plain
from tagsense.v1.curation_pb2 import Change, DiffResponse

if TYPE_CHECKING:
    from tagsense.client import Client


class ChangesPage(ListPage[Change]):
    HELP = """
    The senses that **appeared**, **split**, **merged** or **vanished** between the version before
    and this one. Every other sense kept its id. Operators' decisions play no part.

    Press Enter to explore the tag.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "explore", "Explore tag", id="explore_row"),
    ]

    def __init__(self) -> None:
        super().__init__("Changes since the version before, largest first", _COLUMNS)

    def load(self) -> None:
        options = self.choices.method_options()

        def compare(client: Client) -> DiffResponse | str:
            try:
                return client.diff(**options)
            except FailedPreconditionError as error:  # as after a first import, which is no fault
                return str(error)

        self.ask("changes", compare, self._show)

    @on(Listing.Opened)
    def action_explore(self) -> None:
        if change := self.listing.current:
            self.app.action_explore(change.tag)

    def _show(self, reply: DiffResponse | str) -> None:
        if isinstance(reply, str):
            self.listing.clear(reply)
            return
        self.listing.show(reply.changes, self.listing.cursor, empty="No sense came or went.")
        self.listing.border_subtitle = diff_summary(reply)


_COLUMNS: list[Column[Change]] = [
    Column("Sense", lambda change, _: plain(change.sense_id, "bold"), 16, grow=1),
    Column("Label", lambda change, _: plain(change.label), 14, grow=1),
    count_column("Items", lambda change: change.items),
    Column("What happened", lambda change, _: plain(what_happened(change)), 24, grow=2),
]
