"""Reads the first sheet of a workbook that has items and tags."""

import zipfile
from collections.abc import Iterator

import polars as pl

from tagsense.catalog.collection import Collection
from tagsense.catalog.readers import columns
from tagsense.catalog.readers.files import FileError, check_size
from tagsense.catalog.readers.header import LINES_SEARCHED, Header, closeness
from tagsense.catalog.readers.options import ReadOptions
from tagsense.catalog.readers.source import Source

NAME = "excel"

_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}


def recognises(source: Source) -> bool:
    """Any other zip has been opened as an archive by now."""
    return source.is_zip or source.head.startswith(_XLS_SIGNATURE)


def is_workbook(archive: zipfile.ZipFile) -> bool:
    return not _WORKBOOK_PARTS.isdisjoint(archive.namelist())


def read(source: Source, options: ReadOptions) -> Collection:
    sheets = _sheets(source)
    roles = columns.roles(options)
    headers = [(name, header) for name, cells in sheets.items() for header in _headers(cells)]
    if not headers:
        raise FileError("the workbook is empty.")
    usable = dict.fromkeys(name for name, header in headers if closeness(header, roles)[0] == 2)
    first = next(iter(usable), None)
    name, header = max(
        (pair for pair in headers if first in (None, pair[0])),
        key=lambda pair: closeness(pair[1], roles),
    )
    place = f"the header in row {header.first_line + 1} of sheet {name!r}"
    chosen = columns.choose(header, options, place)
    filled = pl.any_horizontal(pl.all().str.strip_chars() != "")
    body = sheets[name].slice(header.body_line).filter(filled)
    if body.is_empty():
        raise FileError(f"there are no rows below {place}.")
    rows = body.select(pl.nth(position).alias(role) for role, position in chosen.items())
    table = columns.collect(rows, header, chosen, options)
    if len(sheets) > 1:
        table.notes.append(f"Read only sheet {name!r}, the first with items and tags.")
    return table


def _sheets(source: Source) -> dict[str, pl.DataFrame]:
    import fastexcel

    if source.is_zip:
        with source.open_zip() as archive:
            check_size(sum(member.file_size for member in archive.infolist()))
    try:
        book = fastexcel.read_excel(source.read())
        return {
            name: book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string").to_polars()
            for name in book.sheet_names
        }
    except fastexcel.FastExcelError as error:
        cause = str(error).partition("\n")[0]
        raise FileError(f"it is damaged, protected or not a workbook ({cause}).") from None


def _headers(cells: pl.DataFrame) -> Iterator[Header]:
    for number, row in enumerate(cells.head(LINES_SEARCHED).rows()):
        if any(names := [(cell or "").strip() for cell in row]):
            yield Header(names, first_line=number, body_line=number + 1)
