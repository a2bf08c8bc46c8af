"""A plot in a pane, drawn afresh for each size and theme."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual.widget import Widget

Draw = Callable[[int, int, Sequence[str]], Text]  # from the width, the height and the colours


class Figure(Widget):
    _draw: Draw | str = ""

    def show(self, draw: Draw | str) -> None:
        """A string is said in place of a plot."""
        self._draw = draw
        self.refresh()

    def render(self) -> Text:
        if isinstance(self._draw, str):
            return Text(self._draw, "dim")
        colours = [self.app.theme_variables[f"sense-{number}"] for number in range(2)]
        return self._draw(*self.size, colours)
