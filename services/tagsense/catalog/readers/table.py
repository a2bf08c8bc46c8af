"""Reads a CSV or TSV of assignments."""

import polars as pl

from tagsense.catalog.readers import columns
from tagsense.catalog.readers.delimited import read_cells
from tagsense.catalog.readers.files import FileError
from tagsense.catalog.readers.header import Header, closeness, find_header
from tagsense.catalog.readers.options import ReadOptions
from tagsense.catalog.readers.source import Source
from tagsense.catalog.readers.text import read_text

NAME = "csv"

_EXPORT_HEADER = ["user", "item", "tag", "sense", "sense_id", "context", "confidence"]


def recognises(source: Source) -> bool:
    """Delimited text has no signature, so it takes whatever the other formats leave."""
    return True


def read(source: Source, options: ReadOptions) -> columns.Table:
    data, notes = read_text(source, options.encoding)
    header = find_header(data, columns.roles(options), options.separator)
    if closeness(header, columns.roles(options))[0] < 2:
        _refuse_other_kinds(source, header)
    chosen = columns.choose(header, options)
    rows, repeated_headers, quotes_are_text = read_cells(data, header, chosen)
    if header.names == _EXPORT_HEADER:
        # The export guards these cells from spreadsheets. A lone CR has become LF by now.
        rows = rows.with_columns(pl.all().str.replace(r"^'([=+\-@\t\r\n])", "$1"))

    table = columns.collect(rows, header, chosen, options)
    if repeated_headers:
        table.rows_read += repeated_headers
        table.skipped["repeated header line"] = repeated_headers
    table.notes += notes
    if quotes_are_text:
        table.notes.append("Kept quotes as part of the text, since they do not all enclose cells.")
    if b'"' in data and (broken := rows["tag"].str.contains("\n", literal=True)).any():
        # Valid CSV, but also what two stray quotes make of the rows between them.
        table.notes.append(
            f"Some tag cells span lines, first in data row {broken.arg_true()[0] + 1}; "
            "check its quotes if that is not intended."
        )
    return table


def _refuse_other_kinds(source: Source, header: Header) -> None:
    """Advice about columns would mislead for these."""
    if source.outline.lower().startswith(("<?xml", "<!doctype", "<html")):
        raise FileError("it is XML or HTML, but neither bookmarks nor Stack Exchange's Posts.xml.")
    if "tagID" in header.names and source.beside("tags.dat"):
        raise FileError("it is part of a HetRec 2011 set. Import the set's folder or zip.")
