"""Reads JSON or JSON Lines: objects that each name an item and its tags."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np
import polars as pl

from tagsense.catalog.collection import Collection
from tagsense.catalog.readers import columns
from tagsense.catalog.readers.files import FileError
from tagsense.catalog.readers.header import Header
from tagsense.catalog.readers.options import ReadOptions
from tagsense.catalog.readers.source import Source
from tagsense.catalog.readers.text import read_text

NAME = "json"

MAX_DEPTH = 64

# Strict enough to let a table start with a title such as "[draft]".
_START = re.compile(r'\{\s*["}]|\[\s*[{\["\]]')
_VALUE = re.compile(r"\S")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))


def recognises(source: Source) -> bool:
    # By name too, so that broken JSON is reported as JSON and not as a table.
    return bool(_START.match(source.outline)) or source.name.endswith((".json", ".jsonl"))


def read(source: Source, options: ReadOptions) -> Collection:
    data, notes = read_text(source, options.encoding)
    _check_depth(data)
    records = _records(list(_documents(data.decode())), options)
    header = Header(list(dict.fromkeys(chain.from_iterable(records))))
    chosen = columns.choose(header, options, "each record")
    rows = pl.DataFrame(_column(records, role, header.names[at]) for role, at in chosen.items())
    table = columns.collect(rows, header, chosen, options)
    table.notes += notes
    if rows["tag"].dtype == pl.List and not options.tag_separator:
        cells = (record.get(table.columns["tag"]) for record in records)
        if text := next((cell for cell in cells if cell and type(cell) is str), None):
            table.notes.append(
                f"Read text among the lists, such as {text[:60]!r}, as one tag; "
                "to split it, use --tag-separator."
            )
    return table


def _check_depth(data: bytes) -> None:
    """Before parsing, since the parser's own limit depends on the version of Python."""
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = np.frombuffer(unescaped.translate(None, _NOT_STRUCTURE), np.uint8)
    quotes = marks == ord('"')
    brackets = marks[~quotes & ~np.logical_xor.accumulate(quotes)]
    steps = np.where((brackets == ord("[")) | (brackets == ord("{")), 1, -1)
    if steps.cumsum().max(initial=0) > MAX_DEPTH:
        raise FileError(f"it is nested more than {MAX_DEPTH} levels deep, which is the limit.")


def _documents(text: str) -> Iterator[Any]:
    # Numbers stay as written, as they do in a CSV.
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None)
    end = 0
    while start := _VALUE.search(text, end):
        try:
            document, end = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            cause = error.msg.removesuffix(" at").removesuffix(" starting")
            raise FileError(
                f"line {error.lineno}, column {error.colno} is not valid JSON ({cause})."
            ) from None
        yield document


def _records(documents: list[Any], options: ReadOptions) -> list[dict[str, Any]]:
    match documents:
        case [list(records)]:
            pass
        case [dict(outer)] if not columns.roles(options)["item"].positions(Header(list(outer))):
            # An API's reply wraps its records, as in {"count": 2, "results": [...]}.
            inner = [v for v in outer.values() if v and type(v) is list and type(v[0]) is dict]
            records = inner[0] if len(inner) == 1 else documents
        case _:
            records = documents
    if not records:
        raise FileError("it holds no records.")
    for number, record in enumerate(records, start=1):
        if type(record) is not dict:
            raise FileError(f'record {number} is not an object, such as {{"item": …, "tags": …}}.')
    return records


def _column(records: list[dict[str, Any]], role: str, key: str) -> pl.Series:
    cells = [record.get(key) for record in records]
    listed = role == "tag" and list in set(map(type, cells))
    lists = [cell if type(cell) is list else [cell] for cell in cells] if listed else None
    values = list(chain.from_iterable(lists)) if lists else cells
    if not set(map(type, values)) <= {str, type(None)}:
        number, wrong = next(
            (number, value)
            for number, each in enumerate(lists or ([cell] for cell in cells), start=1)
            for value in each
            if not isinstance(value, str | None)
        )
        raise FileError(f"{key!r} in record {number} holds {json.dumps(wrong)[:60]}, not text.")
    try:
        return pl.Series(role, lists or cells, pl.List(pl.String) if listed else pl.String)
    except (UnicodeError, TypeError):
        raise FileError(f"a value of {key!r} has half of a \\u surrogate pair.") from None
