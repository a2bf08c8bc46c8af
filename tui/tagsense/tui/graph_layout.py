"""Where a graph's labels and lines go on a grid of cells.

Each sense has a wedge around the centre and grows in it like a tree: a label takes the best free
place from which it can see its closest relative, and later labels keep off the line between them.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import pi, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, int]
Line = dict[Cell, int]  # the braille dots that are set in each cell

_DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))  # by column, then by row
_TRIES = 10  # places tried for a clear line, which bounds the time taken
_FULL = 1e6  # the cost of a place that is taken


class Label(NamedTuple):
    tag: str
    width: int
    sense: int = -1  # the centre has none


class Box(NamedTuple):
    x: int
    y: int
    width: int
    sense: int

    @property
    def middle(self) -> float:
        return self.x + self.width / 2


class Layout(NamedTuple):
    boxes: dict[str, Box]  # the centre first
    lines: list[tuple[int, Line]]  # each with its sense
    dropped: int


def lay_out(
    labels: Sequence[Label], edges: Mapping[tuple[str, str], float], width: int, height: int
) -> Layout:
    """`labels` has the centre first, and then the rest in the order that they should get room."""
    if not labels or labels[0].width > width or height < 1:
        return Layout({}, [], len(labels))
    grid = _Grid(labels, edges, width, height)
    grid.grow()
    grid.join_the_rest()
    return Layout(grid.boxes, grid.lines, len(labels) - len(grid.boxes))


def _trace(one: Box, other: Box) -> Iterator[tuple[Cell, int]]:
    """The dots between two labels. Lines leave from near a label's middle, so they fan out."""

    def port(box: Box, towards: Box) -> float:
        reach = box.width / 2 - 1
        return 2 * (box.middle + max(-reach, min(reach, (towards.middle - box.middle) / 3)))

    x0, x1, y0, y1 = port(one, other), port(other, one), 4 * one.y + 2, 4 * other.y + 2
    steps = int(max(abs(x1 - x0), abs(y1 - y0), 1))
    dx, dy = (x1 - x0) / steps, (y1 - y0) / steps
    for step in range(steps + 1):
        x, y = int(x0 + dx * step), int(y0 + dy * step)
        yield (x >> 1, y >> 2), _DOTS[x & 1][y & 3]


class _Grid:
    def __init__(
        self, labels: Sequence[Label], edges: Mapping[tuple[str, str], float], w: int, h: int
    ) -> None:
        self.width, self.height, self.centre = w, h, labels[0].tag
        self.boxes: dict[str, Box] = {}
        self.lines: list[tuple[int, Line]] = []
        self.senses: dict[int, list[Label]] = {}
        for label in sorted(labels[1:], key=lambda label: label.sense):
            self.senses.setdefault(label.sense, []).append(label)
        self.edges = sorted(edges, key=lambda pair: (-edges[pair], pair))
        self.relatives: dict[str, list[str]] = {}  # the closest first
        for one, other in self.edges:
            self.relatives.setdefault(one, []).append(other)
            self.relatives.setdefault(other, []).append(one)

        room = w * h / sum(label.width + 2 for label in labels)
        self.roomy = room > 2.6  # enough for every label, and for lines between them
        self.gap = min(3.5, max(2.2, 1.5 * sqrt(room)))  # rows that a label likes to have
        self.joined: set[frozenset[str]] = set()
        self.owners: dict[Cell, Box] = {}  # the cells of labels
        self.inked: set[Cell] = set()  # and those of lines
        self.taken = np.zeros((len(self.senses) + 1, h, w), bool)  # for each sense, then moatless
        self.layers = {sense: layer for layer, sense in enumerate(self.senses)}
        self.xs = np.arange(w, dtype=np.float32)[None, :] / 2  # in rows: a cell is twice as tall
        self.ys = np.arange(h, dtype=np.float32)[:, None]
        self.crowding = np.zeros((h, w), np.float32)
        self.costs = self._wedges()
        self._put(labels[0], (w - labels[0].width) // 2, (h - 1) // 2)

    def _wedges(self) -> dict[int, NDArray[np.float32]]:
        """What each place costs each sense: little at the heart of its wedge, much outside it."""
        across, down = (4 * self.xs + 1) / self.width - 1, (2 * self.ys + 1) / self.height - 1
        angles, radii = np.arctan2(down, across), np.hypot(across, down)
        sizes = [len(labels) + 4 for labels in self.senses.values()]
        costs, start = {}, -pi
        for sense, size in zip(self.senses, sizes, strict=True):
            half = pi * size / sum(sizes)
            heading = start + half if len(sizes) > 1 else 0
            if len(sizes) == 2 and self.width > 3 * self.height:
                heading -= pi / 2  # side by side suits a wide pane
            start += 2 * half
            cos, sin = float(np.cos(heading)), float(np.sin(heading))
            reach = 0.58 / max(abs(cos), abs(sin)) ** 0.8 + 0.012 * len(sizes)
            reach *= len(sizes) > 1  # a lone sense surrounds the centre
            away = np.hypot(
                (across - reach * cos) * self.width / 4, (down - reach * sin) * self.height / 2
            )
            turn = np.abs(angles - heading)
            outside = np.minimum(turn, np.abs(2 * pi - turn)) > half
            costs[sense] = (away + _FULL / 100 * outside + 20 * (radii < 0.22)).astype(np.float32)
        return costs

    def grow(self) -> None:
        """Senses take turns, so that each shows its heaviest tags."""
        waiting = {sense: list(labels) for sense, labels in self.senses.items()}
        for queue in waiting.values():
            head = queue.pop(0)
            if not (self._place(head, self.centre) or self._place(head, self.centre, squeeze=True)):
                queue.clear()
        while any(waiting.values()):
            for queue in filter(None, waiting.values()):
                # With room for all, order is free, and a tag waits for a relative to hang from.
                label = next(filter(self._parent, queue), queue[0]) if self.roomy else queue[0]
                queue.remove(label)
                if not self._place(label, self._parent(label)) and not self.roomy:
                    del queue[2:]  # the wedge is nearly full

    def _parent(self, label: Label) -> str:
        for tag in self.relatives.get(label.tag, ()):
            if tag in self.boxes and self.boxes[tag].sense == label.sense:
                return tag
        return ""

    def _place(self, label: Label, parent: str, squeeze: bool = False) -> bool:
        """To squeeze a label in is to ignore the moats."""
        head, places = parent == self.centre, self.width - label.width + 1
        if places < 1:
            return False
        middles = slice(label.width // 2, label.width // 2 + places)
        cost = self.costs[label.sense][:, middles] + self.crowding[:, middles]
        if parent and not head:
            box = self.boxes[parent]
            cost += np.sqrt((self.xs[:, middles] - box.middle / 2) ** 2 + (self.ys - box.y) ** 2)
        # Doubling the span at each step finds every place that would cover a taken cell.
        blocked, span = self.taken[-1 if squeeze else self.layers[label.sense]], 1
        while span < label.width:
            step = min(span, label.width - span)
            blocked, span = blocked[:, :-step] | blocked[:, step:], span + step
        cost[blocked] = _FULL

        options = []
        for _ in range(_TRIES if parent else 1):
            y, x = divmod(int(cost.argmin()), places)
            # Rather than vanish, a sense may start outside its wedge.
            if cost[y, x] >= (_FULL if head else _FULL / 100):
                break
            options.append((x, y))
            if parent and self._join(parent, label.tag, Box(x, y, label.width, label.sense)):
                options = [(x, y)]
                break
            cost[y, max(0, x - 3) : x + 4] = _FULL
        if options:
            self._put(label, *options[0])
        return bool(options)

    def _put(self, label: Label, x: int, y: int) -> None:
        box = self.boxes[label.tag] = Box(x, y, label.width, label.sense)
        end = x + label.width
        self.owners |= {(column, y): box for column in range(x, end)}
        self.taken[:, y, max(0, x - 2) : end + 2] = True
        # A moat keeps other senses off, and a narrower one leaves room for lines within a sense.
        for sense, layer in self.layers.items():
            foreign = sense != label.sense
            above, beside = self.roomy + foreign, 4 * self.roomy * foreign
            moat = slice(max(0, y - above), y + above + 1), slice(max(0, x - beside), end + beside)
            self.taken[layer][moat] = True
        rows = slice(max(0, y - 4), y + 5)
        sideways = np.maximum(np.abs(self.xs - box.middle / 2) - label.width / 4 - 2, 0)
        distance = np.sqrt(sideways**2 + (self.ys[rows] - y) ** 2)
        self.crowding[rows] += 5 * np.maximum(self.gap - distance, 0)

    def _join(self, placed: str, tag: str, box: Box, crossings: int = 2) -> bool:
        """Draws a line, unless it would run through a label or tangle with other lines."""
        start = self.boxes[placed]
        line: Line = {}
        for cell, dot in _trace(start, box):
            owner = self.owners.get(cell)
            if owner is start or (cell[1] == box.y and box.x <= cell[0] < box.x + box.width):
                continue
            if owner:
                return False
            line[cell] = line.get(cell, 0) | dot
        # Lines are bound to meet as they leave the centre.
        if placed != self.centre and len(self.inked.intersection(line)) > crossings:
            return False
        self.joined.add(frozenset((placed, tag)))
        self.lines.append((box.sense, line))
        self.inked.update(line)
        self.taken[:, [y for _, y in line], [x for x, _ in line]] = True
        return True

    def join_the_rest(self) -> None:
        """Adds the edges within senses that still have a clear run, the strongest first."""
        for one, other in self.edges:
            start, end = self.boxes.get(one), self.boxes.get(other)
            drawn = frozenset((one, other)) in self.joined
            if start and end and start.sense == end.sense and not drawn:
                self._join(one, other, end)
