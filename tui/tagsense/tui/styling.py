"""Users' text as text, and the colour and the mark of each sense."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rich.style import Style as RichStyle
from textual.content import Content
from textual.style import Style
from textual.theme import Theme
from textual.widgets import Static

from tagsense.tui.wording import printable

if TYPE_CHECKING:
    from tagsense.v1.common_pb2 import Sense

# Okabe and Ito's hues, which colour-blind people can tell apart, tuned for each background.
_ON_DARK = ["#56b4e9", "#f0a830", "#3ecf9a", "#e58fc0", "#e8dc5a", "#f07850", "#a99bf5", "#b0b8c0"]
_ON_LIGHT = ["#00649e", "#9a5b00", "#00704f", "#a63a78", "#6f6600", "#b23c0a", "#5b45c4", "#525a63"]
# Each sense also has a shape, so that nothing depends on colour alone.
_MARKS = "●■▲◆▼★✚◗○□△◇▽☆"


def _theme(name: str, colours: list[str], dark: bool, **surfaces: str) -> Theme:
    variables = {f"sense-{number}": colour for number, colour in enumerate(colours)}
    # Textual's own are relative to the background, which it does not apply inside a text.
    variables["text-muted"], variables["text-disabled"] = (
        ("#96a0ac", "#525c68") if dark else ("#5c646e", "#b0b2b0")
    )
    return Theme(
        name,
        colours[0],
        accent=colours[1],
        warning=colours[1],
        success=colours[2],
        dark=dark,
        variables=variables,
        **surfaces,  # type: ignore[arg-type]
    )


DARK = _theme(
    "tagsense-dark",
    _ON_DARK,
    True,
    background="#14181d",
    surface="#1a1f26",
    panel="#252c36",
    foreground="#dde3ea",
    error="#f0605a",
)
LIGHT = _theme(
    "tagsense-light",
    _ON_LIGHT,
    False,
    background="#fbfaf7",
    surface="#f3f1ec",
    panel="#e3e0d8",
    foreground="#20252b",
    error="#b3261e",
)


def sense_variables(dark: bool) -> dict[str, str]:
    """The colours of senses, for a theme that is not ours."""
    variables = (DARK if dark else LIGHT).variables
    return {name: value for name, value in variables.items() if name.startswith("sense")}


def sense_colour(position: int) -> str:
    """A style for the sense at this place in its tag's list."""
    return f"$sense-{position % len(_ON_DARK)}"


def sense_mark(position: int) -> str:
    return _MARKS[position % len(_MARKS)]


def plain(text: str, style: str = "") -> Content:
    """Every tag, name, title and error goes through here: a bare `str` would be read as markup."""
    return Content.styled(printable(text), style) if style else Content(printable(text))


def link(text: str, action: str, style: str = "") -> Content:
    """Text that runs an action when clicked. Never put users' text in `action` but by `!r`."""
    return plain(text, style).stylize(Style.from_meta({"@click": action}))


def sense_name(position: int, label: str) -> Content:
    return plain(f"{sense_mark(position)} {label}", f"bold {sense_colour(position)}")


class SenseStyles:
    """One tag's senses by id, in the colours and marks that Explore gives them."""

    def __init__(self, senses: Sequence[Sense] = ()) -> None:
        self.follow(senses)

    def follow(self, senses: Sequence[Sense]) -> None:
        self._senses = senses
        self._positions = {sense.id: position for position, sense in enumerate(senses)}

    def colour(self, sense_id: str) -> str:
        return sense_colour(self._positions.get(sense_id, 0))

    def mark(self, sense_id: str) -> str:
        return sense_mark(self._positions[sense_id]) if sense_id in self._positions else " "

    def name(self, sense_id: str, label: str) -> Content:
        known = sense_id in self._positions
        return sense_name(self._positions[sense_id], label) if known else plain(label)

    def names(self) -> dict[str, Content]:
        return {sense.id: self.name(sense.id, sense.label) for sense in self._senses}


def key_hint(key: str, text: str, action: str) -> Content:
    """A key that the footer has no room for."""
    return Content.assemble((f"{key} ", "bold $text-accent"), link(text, action))


def switch(values: Iterable[object], current: object, action: str) -> Content:
    """Every value on a line, the current one in brackets. A click passes its value to `action`."""
    return Content("").join(
        plain(f"[{value}]", "bold")
        if value == current
        else link(f" {value} ", f"{action}({value!r})")
        for value in values
    )


def bar(fraction: float, width: int, style: str) -> Content:
    filled = max(round(fraction * width), fraction > 0)
    return Content.assemble(("━" * filled, style), ("┄" * (width - filled), "$text-disabled"))


class Linked(Static):
    """Text whose links keep their own colours."""

    @property
    def link_style(self) -> RichStyle:
        return RichStyle()
