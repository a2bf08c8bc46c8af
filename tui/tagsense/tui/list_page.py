"""A screen that is one list, opened over another screen."""

from collections.abc import Sequence
from typing import ClassVar, Generic

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tagsense.tui.listing import LOADING, Column, Listing, Row
from tagsense.tui.page import Page
from tagsense.tui.styling import plain


class ListPage(Page, Generic[Row]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "Back", id="back")]

    def __init__(self, title: str, columns: Sequence[Column[Row]]) -> None:
        super().__init__()
        self.listing = Listing(columns)
        self.listing.border_title = plain(title, "bold")

    def body(self) -> ComposeResult:
        yield self.listing

    def clear(self) -> None:
        self.listing.clear(LOADING)

    def on_failure(self, topic: str, error: Exception) -> None:
        self.listing.clear()
