"""Reads a gold file, or a file of stated senses, into the messages that carry it."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import polars as pl

from tagsense.catalog.readers.delimited import read_cells
from tagsense.catalog.readers.files import FileError, reported_as
from tagsense.catalog.readers.header import Role, find_header
from tagsense.catalog.readers.text import text_at
from tagsense.core import limits
from tagsense.v1.evaluation_pb2 import EvaluateRequest, EvaluateSearchRequest, GoldRow, StatedSense

_ROLES = {
    "item": Role(("item itemid",)),
    "tag": Role(("tag",)),
    "sense": Role(("sense",)),
    "user": Role(("user userid",)),
}
_STATED_ROLES = {
    "user": _ROLES["user"],
    "tag": _ROLES["tag"],
    "first": Role(("first sense1",)),
    "second": Role(("second sense2",)),
    "rating": Role(("rating",)),
}
# gRPC refuses a message over 4 MiB.
_BATCH_BYTES = 1 << 20
_FRAMING_BYTES = 16


def read(path: Path) -> pl.DataFrame:
    advice = "A gold file has the columns item, tag and sense, and may have user."
    with reported_as(path):
        return _read(path, _ROLES, advice, optional="user")


def read_stated(path: Path) -> pl.DataFrame:
    advice = "A file of stated senses has the columns user, tag, first, second and rating."
    with reported_as(path):
        rows = _read(path, _STATED_ROLES, advice).with_columns(pl.col("rating").str.strip_chars())
        if bad := sorted(set(rows["rating"]) - set("12345")):
            raise FileError(f"a rating must be a whole number from 1 to 5, not {bad[0][:80]!r}.")
        return rows


def to_batches(rows: pl.DataFrame) -> Iterator[EvaluateRequest]:
    for batch in _batches(rows):
        yield EvaluateRequest(gold=[GoldRow(**row) for row in batch])


def to_stated_batches(rows: pl.DataFrame) -> Iterator[EvaluateSearchRequest]:
    for batch in _batches(rows):
        for row in batch:
            row["rating"] = int(row["rating"])
        yield EvaluateSearchRequest(stated=[StatedSense(**row) for row in batch])


def _read(path: Path, roles: Mapping[str, Role], advice: str, optional: str = "") -> pl.DataFrame:
    data = text_at(path)
    header = find_header(data, _ROLES, None)  # the tag column finds it in either kind of file
    columns = {}
    for name, role in roles.items():
        positions = role.positions(header)
        if len(positions) == 1:
            columns[name] = positions[0]
        elif positions or name != optional:
            raise FileError(
                f"the header on line {header.first_line + 1} has "
                f"{'more than one' if positions else 'no'} {name} column. {advice}"
            )
    return read_cells(data, header, columns).rows


def _batches(rows: pl.DataFrame) -> Iterator[list[dict[str, Any]]]:
    # One character past the limit is enough for a cell to match nothing.
    rows = rows.select(pl.all().str.head(limits.NAME_LENGTH + 1))
    sizes = pl.sum_horizontal(pl.all().str.len_bytes()).cast(pl.Int64) + _FRAMING_BYTES
    numbered = rows.with_columns(batch=sizes.cum_sum() // _BATCH_BYTES)
    for batch in numbered.partition_by("batch", include_key=False):
        yield batch.to_dicts()
