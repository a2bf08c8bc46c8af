"""Splits delimited text into cells.

polars is fast, but it pads short rows, drops stray quotes and gives no line numbers. So it gets
only regular text: anything else is first tidied, or rejected, with the slower `csv` module.
"""

import csv
import io
import re
from collections.abc import Mapping
from contextlib import suppress

import polars as pl

from tagsense.catalog.readers.files import FileError
from tagsense.catalog.readers.header import Header

_QUOTED_CELL = r'"[^"]*(?:""[^"]*)*"'
_LONE_CARRIAGE_RETURN = re.compile(rb"\r(?!\n)")


def without_lone_carriage_returns(data: bytes) -> bytes:
    """Old Mac line ends become LF. CRLF stays, since polars and `csv` both read it."""
    if b"\r" in data and _LONE_CARRIAGE_RETURN.search(data):
        return re.sub(rb"\r+\n|\r", b"\n", data)
    return data


def read_cells(data: bytes, header: Header, columns: Mapping[str, int]) -> pl.DataFrame:
    """The columns at the given positions, as text, without the rows that are wholly blank."""
    lines = io.BytesIO(data)
    for _ in range(header.body_line):
        lines.readline()
    body = lines.read()
    # A separator at the end of the header line adds no column.
    width = max(i for i, name in enumerate(header.names) if name) + 1

    cells = _parse_if_regular(body, header.separator, width)
    if cells is None:
        cells = _parse(_tidy(body, header, width), header.separator, width)
    blank = [pl.col(name).str.strip_chars().fill_null("") == "" for name in cells.columns]
    # One column is enough to clear most files, and far cheaper than all of them.
    if cells.select(blank[0].any()).item():
        cells = cells.filter(~pl.all_horizontal(blank))
    if cells.is_empty():
        raise FileError(f"there are no rows below the header on line {header.first_line + 1}.")
    return cells.select(pl.nth(position).alias(role) for role, position in columns.items())


def _parse(body: bytes, separator: str, width: int) -> pl.DataFrame:
    return pl.read_csv(
        # Without a line to skip, polars takes a first cell such as `x^2` for a zlib signature.
        b"\n" + body,
        skip_lines=1,
        has_header=False,
        separator=separator,
        schema={str(position): pl.String for position in range(width)},
        raise_if_empty=False,
    )


def _parse_if_regular(body: bytes, separator: str, width: int) -> pl.DataFrame | None:
    with suppress(pl.exceptions.PolarsError):
        cells = _parse(body, separator, width)
        # polars refuses a long row, and a short one leaves a null in the last column.
        surely_regular = b'"' not in body and not cells.to_series(-1).has_nulls()
        if surely_regular or _is_regular(body, separator, width):
            return cells
    return None


def _is_regular(body: bytes, separator: str, width: int) -> bool:
    """Whether each line is empty or has `width` cells, with quotes only around whole cells."""
    mark = rf"\x{ord(separator):02x}"
    cell = rf'(?:{_QUOTED_CELL}|[^"\r\n{mark}]*)'
    row = rf"(?:{cell}(?:{mark}{cell}){{{width - 1}}})?"
    text = pl.Series([body]).cast(pl.String)
    return bool(text.str.contains(rf"\A(?:{row}\r?\n)*{row}\z").item())


def _tidy(body: bytes, header: Header, width: int) -> bytes:
    mark = re.escape(header.separator)
    padded_quotes = rf"(?<![^{mark}\n]) *({_QUOTED_CELL}) *(?![^{mark}\r\n])"
    if header.separator != " ":
        body = re.sub(padded_quotes.encode(), rb"\1", body)
    lines = io.TextIOWrapper(io.BytesIO(body), encoding="utf-8", newline="")
    reader = csv.reader(lines, delimiter=header.separator, strict=True)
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
