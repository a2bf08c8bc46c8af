"""Reads a CSV or TSV of assignments, plain or gzipped."""

from collections import Counter
from pathlib import Path

import polars as pl

from tagsense.catalog.collection import COLUMNS, Collection
from tagsense.catalog.readers.delimited import read_cells, without_lone_carriage_returns
from tagsense.catalog.readers.files import read_bytes
from tagsense.catalog.readers.header import Header, Role, find_columns, find_header, name_key
from tagsense.catalog.readers.options import ReadOptions
from tagsense.catalog.readers.tag_lists import split_tag_lists
from tagsense.catalog.readers.text import decode

USER_SPELLINGS = ("user userid", "username uid tagger", "owner author account member person")
_ITEM_SPELLINGS = (
    "item itemid",
    "resource resourceid movieid artistid bookmarkid bookid photoid postid questionid "
    "documentid docid articleid trackid productid objectid",
    "url uri link href",
    "itemname movie artist bookmark book photo post question document article track product",
    "id title",
)
_LIST_SPELLINGS = "tags taglist tagnames labels keywords hashtags"
_TAG_SPELLINGS = ("tag tags", f"tagname tagvalue label keyword hashtag {_LIST_SPELLINGS}")
_EXPORT_HEADER = ["user", "item", "tag", "sense", "sense_id", "context", "confidence"]


def read(path: Path, options: ReadOptions) -> Collection:
    data, encoding = decode(read_bytes(path), options.encoding)
    data = without_lone_carriage_returns(data)
    roles = {
        "user": Role(USER_SPELLINGS, options.user_column),
        "item": Role(_ITEM_SPELLINGS, options.item_column),
        "tag": Role(_TAG_SPELLINGS, options.tag_column),
    }
    header = find_header(data, roles, options.separator)
    columns = find_columns(header, roles)
    rows, repeated_headers, quotes_are_text = read_cells(data, header, columns)
    rows_read = rows.height + repeated_headers
    skipped = +Counter({"repeated header line": repeated_headers})

    notes = _notes_on_header(header, columns)
    if encoding != "utf_8" and not options.encoding:
        notes.append(f"Read the text as {encoding}; if letters look wrong, use --encoding.")
    if quotes_are_text:
        notes.append("Kept quotes as part of the text, since they do not all enclose cells.")
    if header.names == _EXPORT_HEADER:
        # The export guards these cells from spreadsheets. A lone CR has become LF by now.
        rows = rows.with_columns(pl.all().str.replace(r"^'([=+\-@\t\r\n])", "$1"))
    if b'"' in data and (broken := rows["tag"].str.contains("\n", literal=True)).any():
        # Valid CSV, but also what two stray quotes make of the rows between them.
        notes.append(
            f"Some tag cells span lines, first in data row {broken.arg_true()[0] + 1}; "
            "check its quotes if that is not intended."
        )
    tag_column = name_key(header.names[columns["tag"]])
    if options.tag_separator or tag_column in _LIST_SPELLINGS.split():
        rows, note = split_tag_lists(rows, options.tag_separator)
        notes.append(note)
    elif tag_column != "tag":
        notes.append("Read each cell as one tag; to split lists, use --tag-separator.")
    if "user" not in columns:
        rows = rows.with_columns(user=pl.lit(None, pl.String))
    assignments = rows.select(COLUMNS["assignments"])
    return Collection(assignments, rows_read=rows_read, skipped=skipped, notes=notes)


def _notes_on_header(header: Header, columns: dict[str, int]) -> list[str]:
    notes = [
        f"Took the {role}s from column {header.names[position]!r}; "
        f"to change that, use --{role}-column."
        for role, position in columns.items()
        if name_key(header.names[position]) not in (role, f"{role}s")
    ]
    if "user" not in columns:
        notes.append("Found no user column; if there is one, name it with --user-column.")
    if header.first_line:
        notes.append(f"Ignored what is above the header on line {header.first_line + 1}.")
    return notes
