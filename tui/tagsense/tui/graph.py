"""A tag's graph, drawn in the terminal."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget

from tagsense.tui.styling import plain, sense_colour, sense_mark

if TYPE_CHECKING:
    from tagsense.tui.graph_layout import Layout
    from tagsense.v1.clustering_pb2 import GetGraphResponse

_BRAILLE = 0x2800


class GraphView(Widget, can_focus=True):
    """The tag in the centre and its senses around it. Any label can be followed."""

    DEFAULT_CSS = "GraphView { text-wrap: nowrap; text-overflow: clip; }"
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "move(-1, 0)", "Left", show=False),
        Binding("right", "move(1, 0)", "Right", show=False),
        Binding("up", "move(0, -1)", "Up", show=False),
        Binding("down", "move(0, 1)", "Down", show=False),
        Binding("enter", "follow", "Follow tag"),
    ]

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.selected = ""
        self._hovered = ""
        self._texts: dict[str, Content] = {}  # the centre first
        self._senses: dict[str, int] = {}
        self._edges: dict[tuple[str, str], float] = {}
        self._dimmed: set[int] = set()
        self._laid_out: tuple[tuple[int, int], Layout] | None = None

    def show(
        self, graph: GetGraphResponse, sense_ids: Sequence[str], dimmed: Collection[str] = ()
    ) -> None:
        """A sense's place in `sense_ids` gives its colour and its mark."""
        self.clear()
        if not graph.nodes:
            return
        positions = {sense_id: position for position, sense_id in enumerate(sense_ids)}
        self.selected = graph.tag
        self._texts[graph.tag] = plain(f" {graph.tag} ", "bold $background on $foreground")
        # The tag that names a sense leads it, as on its card. Then come the heaviest.
        for node in sorted(graph.nodes, key=lambda n: (n.tag != n.sense, -n.weight, n.tag)):
            if node.tag in self._texts:
                continue
            position = positions.setdefault(node.sense_id, len(positions))
            style = sense_colour(position)
            if node.sense_id in dimmed:
                self._dimmed.add(position)
                style += " dim"
            elif position not in self._senses.values():
                style += " bold"
            self._senses[node.tag] = position
            self._texts[node.tag] = plain(f"{sense_mark(position)} {node.tag}", style)
        self._edges = {(edge.source, edge.target): edge.weight for edge in graph.edges}

    def clear(self) -> None:
        self._texts, self._senses, self._edges, self._dimmed = {}, {}, {}, set()
        self.selected = self._hovered = ""
        self._laid_out = None
        self.refresh()

    @property
    def drawing(self) -> Layout:
        """The layout for the present size."""
        from tagsense.tui.graph_layout import Label, lay_out  # numpy would slow the first paint

        if self._laid_out is None or self._laid_out[0] != self.size:
            width, height = self.size
            labels = [
                Label(tag, text.cell_length, self._senses.get(tag, -1))
                for tag, text in self._texts.items()
            ]
            # The last row is kept for saying what was dropped.
            layout = lay_out(labels, self._edges, width, height - 1)
            self._laid_out = self.size, layout
            if self.selected not in layout.boxes:
                self.selected = next(iter(layout.boxes), "")
        return self._laid_out[1]

    def render(self) -> Content:
        if not self._texts:
            return Content()
        layout, (width, height) = self.drawing, self.size
        rows: list[dict[int, Content | tuple[str, str]]] = [{} for _ in range(height - 1)]
        dots: dict[tuple[int, int], int] = {}
        for sense, line in layout.lines:
            style = f"{sense_colour(sense)} {30 if sense in self._dimmed else 60}%"
            for (x, y), bits in line.items():
                dots[x, y] = dots.get((x, y), 0) | bits
                rows[y][x] = chr(_BRAILLE + dots[x, y]), style
        for tag, box in layout.boxes.items():
            rows[box.y][box.x] = self._label(tag)
        note = f"+{layout.dropped} more" if layout.dropped else ""
        if len(self._texts) == 1:
            note = "No related tags"
        return Content("\n").join([*map(_row, rows), plain(note.rjust(width), "$foreground 65%")])

    def _label(self, tag: str) -> Content:
        text = self._texts[tag]
        if tag == self.selected and self.has_focus:
            return text.stylize("bold not dim reverse" if tag in self._senses else "on $primary")
        return text.stylize("underline", 2) if tag == self._hovered else text

    def _tag_under(self, event: events.MouseEvent) -> str:
        """A related tag. Clicks are found here, as Textual would recolour links."""
        if self._senses and (at := event.get_content_offset(self)) is not None:
            for tag, box in self.drawing.boxes.items():
                if box.y == at.y and box.x <= at.x < box.x + box.width and tag in self._senses:
                    return tag
        return ""

    def _hover(self, tag: str) -> None:
        if tag != self._hovered:
            self._hovered = tag
            self.refresh()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover(self._tag_under(event))

    def on_leave(self) -> None:
        self._hover("")

    async def on_click(self, event: events.Click) -> None:
        if tag := self._tag_under(event):
            self.selected = tag
            await self.action_follow()

    async def action_follow(self) -> None:
        if self.selected in self._senses:
            await self.run_action(f"app.explore({self.selected!r})")

    def action_move(self, dx: int, dy: int) -> None:
        """Selects the nearest label that way, preferring those straight ahead."""
        boxes = self.drawing.boxes
        if self.selected not in boxes:
            return
        here, ahead = boxes[self.selected], []
        for tag, box in boxes.items():
            x, y = (box.middle - here.middle) / 2, box.y - here.y
            if (along := x * dx + y * dy) > 0:
                ahead.append((along + abs(x * dy) + 3 * abs(y * dx), tag))
        if ahead:
            self.selected = min(ahead)[1]
            self.refresh()


def _row(pieces: dict[int, Content | tuple[str, str]]) -> Content:
    """Pads by cells rather than by characters, which keeps wide ones aligned."""
    parts: list[str | Content | tuple[str, str]] = []
    column = 0
    for x, piece in sorted(pieces.items()):
        parts += [" " * (x - column), piece]
        column = x + (piece.cell_length if isinstance(piece, Content) else 1)
    return Content.assemble(*parts)
