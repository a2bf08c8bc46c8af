"""Reads a table of tags and their other names."""

from pathlib import Path

import polars as pl

from tagsense.catalog.readers.delimited import read_cells
from tagsense.catalog.readers.files import FileError
from tagsense.catalog.readers.header import Role, possible_headers
from tagsense.catalog.readers.text import text_at

_TAG = Role(("tag",))
_ALIAS = Role(("alias",))


def read(path: Path) -> pl.DataFrame:
    data = text_at(path)
    for header in possible_headers(data, None):
        if (tags := _TAG.positions(header)) and (aliases := _ALIAS.positions(header)):
            rows = read_cells(data, header, {"tag": tags[0], "alias": aliases[0]}).rows
            # An export guards these cells from spreadsheets.
            return rows.with_columns(pl.all().str.replace(r"^'([=+\-@])", "$1"))
    raise FileError("it needs the header tag,alias, then one alias a row.")
