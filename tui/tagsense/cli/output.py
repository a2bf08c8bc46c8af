"""Results go to standard output; progress and notes to standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import click
from google.protobuf.message import Message

from tagsense.client.base import OnProgress
from tagsense.tui.wording import printable


def note(text: str) -> None:
    print(printable(text), file=sys.stderr)


def line(text: str) -> None:
    print(printable(text))


json_option = click.option(
    "--json",
    is_flag=True,
    expose_value=False,
    callback=lambda context, _, value: context.meta.update(json=value),
    help="Print the reply as JSON.",
)


def wants_json() -> bool:
    return bool(click.get_current_context().meta["json"])


def show(reply: Message, as_text: Callable[[Any], object]) -> None:
    if not wants_json():
        as_text(reply)
        return
    from google.protobuf.json_format import MessageToJson

    print(
        MessageToJson(
            reply, preserving_proto_field_name=True, always_print_fields_with_no_presence=True
        )
    )


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Aligned columns; those whose heading starts with `>` to the right.

    A terminal gets rich's wrapping. A pipe gets one plain line a row, for grep and its kin.
    """
    names = [heading.removeprefix(">") for heading in headings]
    right = [heading.startswith(">") for heading in headings]
    cells = [[printable(cell) for cell in row] for row in rows]
    (_wrapped if sys.stdout.isatty() else _plain)(names, right, cells)


def _plain(names: list[str], right: list[bool], rows: list[list[str]]) -> None:
    from rich.cells import cell_len

    widths = [max(map(cell_len, column)) for column in zip(names, *rows, strict=True)]
    for row in [names, *rows]:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        padded = (g + cell if r else cell + g for cell, g, r in zip(row, gaps, right, strict=True))
        print("  ".join(padded).rstrip())


def _wrapped(names: list[str], right: list[bool], rows: list[list[str]]) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table(box=None, pad_edge=False, header_style="bold underline")
    for name, to_right in zip(names, right, strict=True):
        grid.add_column(name, justify="right" if to_right else "left", overflow="fold")
    grid.columns[0].style = "bold cyan"
    for row in rows:
        grid.add_row(*map(Text, row))
    Console().print(grid)


@contextmanager
def progress_bar(prefix: str = "") -> Iterator[OnProgress]:
    """A bar on a terminal, else a line for each step. Work that reports nothing shows nothing."""
    shown: dict[str, Any] = {}
    with ExitStack() as stack:

        def on_progress(progress: tuple[str, int, int]) -> None:
            step, done, total = progress
            if not sys.stderr.isatty():
                if shown.get("step") != step:
                    note(f"{prefix}{step}…")
            else:
                if not shown:
                    shown["bar"] = stack.enter_context(_bar())
                if shown.get("step") != step:
                    if "task" in shown:
                        shown["bar"].remove_task(shown["task"])
                    shown["task"] = shown["bar"].add_task(prefix + step, total=total or None)
                shown["bar"].update(shown["task"], completed=done)
            shown["step"] = step

        yield on_progress


def _bar() -> Any:
    from rich.console import Console
    from rich.progress import Progress, TimeElapsedColumn

    columns = *Progress.get_default_columns()[:3], TimeElapsedColumn()
    return Progress(*columns, console=Console(stderr=True), transient=True)
