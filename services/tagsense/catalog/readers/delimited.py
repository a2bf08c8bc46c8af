"""Splits delimited text into cells.

polars is fast, but it pads short rows, drops stray quotes and gives no line numbers. So it gets
only regular text: anything else is first tidied, or rejected, with the slower `csv` module.
"""

import csv
import io
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

import polars as pl

from tagsense.catalog.readers.files import FileError
from tagsense.catalog.readers.header import Header

_QUOTED_CELL = r'"[^"]*(?:""[^"]*)*"'


class Cells(NamedTuple):
    rows: pl.DataFrame
    repeated_headers: int
    quotes_are_text: bool


def read_cells(data: bytes, header: Header, columns: Mapping[str, int]) -> Cells:
    """The columns at the given positions, as text, without blank rows or repeats of the header."""
    lines = io.BytesIO(data)
    above = [lines.readline() for _ in range(header.body_line)]
    start = lines.tell()
    # A separator at the end of the header line adds no column.
    width = max(i for i, name in enumerate(header.names) if name) + 1

    quoted_header = any(b'"' in line for line in above[header.first_line :])
    has_quotes = data.find(b'"', start) >= 0
    may_be_literal = has_quotes and header.separator == "\t" and not quoted_header
    literal = may_be_literal and _quotes_are_text(data[start:], width)
    cells = None if literal else _parse_if_regular(data, start, header, width, has_quotes)
    if cells is None:
        tidied = _tidy(data[start:], header, width, literal=literal)
        cells = _parse(tidied, 0, header.separator, width)
    # Spaces sort before "!". One comparison clears most files, far more cheaply than trimming.
    if (first := cells.to_series(0)).has_nulls() or (first < "!").any():
        cells = cells.filter(pl.any_horizontal(pl.all().str.strip_chars() != ""))
    height = cells.height
    if header.body_line > header.first_line:
        cells = _without_header(cells, header, above[-1])
    if cells.is_empty():
        raise FileError(f"there are no rows below the header on line {header.first_line + 1}.")
    rows = cells.select(pl.nth(position).alias(role) for role, position in columns.items())
    return Cells(rows, height - rows.height, literal)


def _without_header(cells: pl.DataFrame, header: Header, line: bytes) -> pl.DataFrame:
    written = line.decode().rstrip("\r\n").split(header.separator)[: cells.width][-1]
    if not any(
        (cells.to_series(-1) == name).any() for name in {written, header.names[cells.width - 1]}
    ):
        return cells
    # Each of several files joined end to end may bring its own byte-order mark.
    same = [
        pl.col(column).fill_null("").str.strip_chars('\ufeff" \t') == name
        for column, name in zip(cells.columns, header.names, strict=False)
    ]
    return cells.filter(~pl.all_horizontal(same))


def _quotes_are_text(body: bytes, width: int) -> bool:
    """Whether each line is a whole tab-separated row, and some quote does not enclose a cell."""
    text = pl.Series([body]).cast(pl.String)
    row = rf"(?:[^\t\n]*(?:\t[^\t\n]*){{{width - 1}}})?[ \t\r]*"
    cell = r'(?: *"(?:[^"\t\n]|"")*" *\r?|[^"\t\n]*)'
    return bool(
        text.str.contains(rf"\A(?:{row}\n)*{row}\z").item()
        and not text.str.contains(rf"\A(?:{cell}[\t\n])*{cell}\z").item()
    )


def _parse(data: bytes, skipped: int, separator: str, width: int) -> pl.DataFrame:
    # polars takes a first cell such as `x^2` for a zlib signature. Only then is a copy worth it.
    if data.startswith(b"x"):
        data, skipped = b"\n" + data, skipped + 1
    return pl.read_csv(
        data,
        skip_lines=skipped,
        has_header=False,
        separator=separator,
        schema={str(position): pl.String for position in range(width)},
        raise_if_empty=False,
    )


def _parse_if_regular(
    data: bytes, start: int, header: Header, width: int, has_quotes: bool
) -> pl.DataFrame | None:
    with suppress(pl.exceptions.PolarsError):
        cells = _parse(data, header.body_line, header.separator, width)
        # polars refuses a long row, and a short one leaves a null in the last column.
        surely_regular = not has_quotes and not cells.to_series(-1).has_nulls()
        if surely_regular or _is_regular(data[start:], header.separator, width):
            return cells
    return None


def _is_regular(body: bytes, separator: str, width: int) -> bool:
    """Whether each line is empty or has `width` cells, with quotes only around whole cells."""
    mark = rf"\x{ord(separator):02x}"
    cell = rf'(?:{_QUOTED_CELL}|[^"\r\n{mark}]*)'
    row = rf"(?:{cell}(?:{mark}{cell}){{{width - 1}}})?"
    text = pl.Series([body]).cast(pl.String)
    return bool(text.str.contains(rf"\A(?:{row}\r?\n)*{row}\z").item())


def _tidy(body: bytes, header: Header, width: int, *, literal: bool) -> bytes:
    mark = re.escape(header.separator)
    padded_quotes = rf"(?<![^{mark}\n]) *({_QUOTED_CELL}) *(?![^{mark}\r\n])"
    if header.separator != " " and not literal:
        body = re.sub(padded_quotes.encode(), rb"\1", body)
    lines = io.TextIOWrapper(io.BytesIO(body), encoding="utf-8", newline="")
    quote = None if literal else '"'
    reader = csv.reader(lines, delimiter=header.separator, quotechar=quote, strict=True)
    tidied = io.StringIO()
    writer = csv.writer(tidied, delimiter=header.separator)
    line = header.body_line + 1
    try:
        for row in reader:
            if any(map(str.strip, row)):
                if len(row) < width or any(map(str.strip, row[width:])):
                    raise _ragged_row(line, row, width, header.separator)
                writer.writerow(row[:width])
            line = header.body_line + reader.line_num + 1
    except csv.Error as error:
        raise FileError(
            f"the row on line {line} has an unclosed quote, or text after a closing one ({error}). "
            'Put the whole cell in quotes, and write each quote inside it as "".'
        ) from None
    return tidied.getvalue().encode()


def _ragged_row(line: int, row: list[str], width: int, separator: str) -> FileError:
    found = "1 cell" if len(row) == 1 else f"{len(row)} cells"
    fix = (
        "Complete the row or remove it."
        if len(row) < width
        else f"Put quotes around a cell that holds {separator!r}."
    )
    return FileError(f"line {line} has {found}, not {width}: {separator.join(row)[:80]!r}. {fix}")
