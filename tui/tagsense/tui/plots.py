"""Scatter plots as text. The command line uses them too, so nothing here imports Textual."""

import math
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import NamedTuple

import plotext
from rich.text import Text

from tagsense.tui.wording import printable

# Several series differ in shape as well as colour. One alone is drawn in finer dots.
_MARKS = "●■▲◆▼★"
_DOTS = "[\u2801-\u28ff]+"
_COLOURS = ("cyan", "yellow", "green", "magenta", "blue", "red")
_LEAST_WIDTH, _LEAST_HEIGHT = 20, 7


class Axis(NamedTuple):
    label: str
    log: bool = False

    def holds(self, value: float) -> bool:
        return math.isfinite(value) and (value > 0 or not self.log)

    def place(self, value: float) -> float:
        return math.log10(value) if self.log else value


def scatter(
    series: Mapping[str, Sequence[tuple[float, float]]],
    width: int,
    height: int,
    *,
    x: Axis,
    y: Axis,
    colours: Sequence[str] = _COLOURS,
) -> Text:
    """Named series of (x, y) points, within `width` by `height` cells. `colours` are Rich's.

    Points that an axis cannot hold, such as zero on a log scale, are left out. plotext has one
    figure, so call this from one thread.
    """
    placed = {
        name: [(x.place(a), y.place(b)) for a, b in points if x.holds(a) and y.holds(b)]
        for name, points in series.items()
    }
    if not any(placed.values()):
        return Text("Nothing to plot.", "dim")
    if width < _LEAST_WIDTH or height < _LEAST_HEIGHT:
        return Text("No room to plot.", "dim")

    several = len(placed) > 1
    marks = dict(zip(placed, cycle(_MARKS if several else ["braille"])))
    heading = Text.assemble((f"↑ {printable(y.label)}", "dim"))
    body = Text(_draw(placed, marks, width, height - 2, x, y))
    body.highlight_regex("[\u2500-\u257f]+", "dim")  # the frame
    for (name, mark), colour in zip(marks.items(), cycle(colours)):
        body.highlight_regex(mark if several else _DOTS, colour)
        if several:
            heading.append(f"  {mark} {printable(name)}", colour)
    heading.truncate(width, overflow="ellipsis")
    footing = Text(f"{printable(x.label)} →", "dim")
    footing.align("right", width)
    return Text("\n", no_wrap=True).join([heading, body, footing])


def _draw(
    placed: Mapping[str, list[tuple[float, float]]],
    marks: Mapping[str, str],
    width: int,
    height: int,
    x: Axis,
    y: Axis,
) -> str:
    plotext.terminal.limit(False, False)
    figure = plotext.figure
    figure.clear()
    figure.plot_size(width, height)
    for name, points in placed.items():
        if points:
            figure.draw(figure.signal(*map(list, zip(*points, strict=True)), marker=marks[name]))
    xs, ys = zip(*(point for points in placed.values() for point in points), strict=True)
    for name, axis, values, room in [("x", x, xs, width // 7), ("y", y, ys, height // 2)]:
        if axis.log:  # plotext's own log ticks fall between the round numbers
            low = math.floor(min(values))
            high = max(*values, low + 1)
            powers = range(low, math.floor(high) + 1, math.ceil((high - low) / room))
            figure.ruler(name).lim(low, high)
            figure.ruler(name).ticks(list(powers), [_power_of_ten(power) for power in powers])
    return "\n".join(figure.build().string(colorless=True).splitlines())


def _power_of_ten(power: int) -> str:
    if 0 <= power < 9:
        return f"{10 ** (power % 3)}{['', 'k', 'M'][power // 3]}"
    return f"{10.0**power:g}"
