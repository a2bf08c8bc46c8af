"""A table that fits its width, and draws only the rows in view."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.visual import Visual

from tagsense.tui.styling import bar, plain
from tagsense.tui.wording import percent

Row = TypeVar("Row")
LOADING = "Loading…"
_GAP = 2


@dataclass(frozen=True)
class Column(Generic[Row]):
    title: str
    cell: Callable[[Row, int], Content]  # from a row, and the width that it may fill
    width: int
    grow: int = 0  # its part of the room left over
    right: bool = False
    needs: int = 0  # a narrower table leaves it out


class Listing(ScrollView, Generic[Row], can_focus=True, inherit_bindings=False):
    """DataTable would scroll sideways instead, and cannot show the theme's colours in a cell."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"listing--cursor"}
    DEFAULT_CSS = """
    Listing { height: 1fr; overflow-x: hidden; text-wrap: nowrap; }
    Listing { border-subtitle-color: $text-muted; }
    Listing > .listing--cursor { background: $foreground 8%; }
    Listing:focus > .listing--cursor { background: $primary 20%; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "step(1)", show=False),
        Binding("up", "step(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("home", "jump(0)", show=False),
        Binding("end", "jump(-1)", show=False),
    ]

    @dataclass
    class Event(Message):
        listing: "Listing[Any]"

        @property
        def control(self) -> "Listing[Any]":
            return self.listing

    class Moved(Event):
        """The operator moved the cursor."""

    class Opened(Event):
        """The row under the cursor was clicked."""

    class NearEnd(Event):
        """The last rows are coming into view."""

    def __init__(self, columns: Sequence[Column[Row]], id: str | None = None) -> None:
        super().__init__(id=id, classes="pane")
        self.columns = columns
        self.rows: list[Row] = []
        self.cursor = 0
        self._empty = LOADING

    @property
    def current(self) -> Row | None:
        return self.rows[self.cursor] if self.rows else None

    def show(self, rows: Iterable[Row], cursor: int = 0, empty: str = "") -> None:
        """`empty` is said in place of no rows."""
        self.rows, self._empty = list(rows), empty
        self.virtual_size = Size(0, len(self.rows) + 1)
        cursor = max(min(cursor, len(self.rows) - 1), 0)
        if cursor != self.cursor or not self.rows:
            self.cursor = cursor
            self.call_after_refresh(self._reveal)
        self.refresh(layout=True)

    def clear(self, saying: str = "") -> None:
        self.show([], empty=saying)
        self.border_subtitle = None

    def move_to(self, cursor: int) -> None:
        cursor = max(min(cursor, len(self.rows) - 1), 0)
        if cursor != self.cursor:
            self.cursor = cursor
            self.post_message(self.Moved(self))
        self._reveal()
        self.refresh()

    def action_step(self, by: int) -> None:
        self.move_to(self.cursor + by)

    def action_page(self, by: int) -> None:
        self.action_step(by * (self.size.height - 1))

    def action_jump(self, place: int) -> None:
        self.move_to(place % max(len(self.rows), 1))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or not offset.y:
            return
        place = self.scroll_offset.y + offset.y - 1
        if place == self.cursor:
            self.post_message(self.Opened(self))
        elif place < len(self.rows):
            self.move_to(place)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if new_value > old_value and new_value + self.size.height >= self.max_scroll_y:
            self.post_message(self.NearEnd(self))

    def render_line(self, y: int) -> Strip:
        width, style = self.scrollable_content_region.width, self.visual_style
        place = self.scroll_offset.y + y - 1
        if not self.rows:
            line = plain(f"  {self._empty}" * (y == 1), "$text-muted")
        elif y == 0:
            line = self._line(width, " ", lambda c, _: plain(c.title, "bold $text-muted"))
        elif place < len(self.rows):
            row, mark = self.rows[place], " "
            if place == self.cursor:
                mark, style = "▸", self.get_visual_style("listing--cursor")
            line = self._line(width, mark, lambda column, room: column.cell(row, room))
        else:
            line = Content(" ")
        [strip] = Visual.to_strips(self, line.truncate(width, pad=True), width, 1, style)
        return strip

    def _line(self, width: int, mark: str, cell: Callable[[Column[Row], int], Content]) -> Content:
        columns = [column for column in self.columns if column.needs <= width]
        spare = max(width - sum(column.width + _GAP for column in columns), 0)
        parts = sum(column.grow for column in columns) or 1
        cells = []
        for column in columns:
            room = column.width + spare * column.grow // parts
            text = cell(column, room).truncate(room, ellipsis=True)
            padding = room - text.cell_length
            cells.append(text.pad_left(padding) if column.right else text.pad_right(padding))
        return Content.assemble((f"{mark} ", "$text-primary"), Content(" " * _GAP).join(cells))

    def _reveal(self) -> None:
        # Two lines, because the heading covers the first in view.
        self.scroll_to_region(Region(0, self.cursor, 1, 2), animate=False, immediate=True)


def count_column(
    title: str, count: Callable[[Row], int], width: int = 9, grow: int = 0
) -> Column[Row]:
    return Column(title, lambda row, _: plain(f"{count(row):,}"), width, grow, right=True)


def gauge(fraction: float, width: int, style: str = "$primary") -> Content:
    """A cell with a percentage and its bar."""
    return Content.assemble(f"{percent(fraction):>4} ", bar(fraction, width - 5, style))
