"""Reads a gold file into the messages that carry it."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from tagsense.catalog.readers.delimited import read_cells, without_lone_carriage_returns
from tagsense.catalog.readers.files import FileError, read_bytes, reported_as
from tagsense.catalog.readers.header import Role, find_header
from tagsense.catalog.readers.text import decode
from tagsense.core import limits
from tagsense.v1.evaluation_pb2 import EvaluateRequest, GoldRow

_ROLES = {
    "item": Role(("item itemid",)),
    "tag": Role(("tag",)),
    "sense": Role(("sense",)),
    "user": Role(("user userid",)),
}
# gRPC refuses a message over 4 MiB.
_BATCH_BYTES = 1 << 20
_FRAMING_BYTES = 16


def read(path: Path) -> pl.DataFrame:
    with reported_as(path):
        data = without_lone_carriage_returns(decode(read_bytes(path), None).utf8)
        header = find_header(data, _ROLES, None)
        columns = {}
        for name, role in _ROLES.items():
            positions = role.positions(header)
            if len(positions) == 1:
                columns[name] = positions[0]
            elif positions or name != "user":
                raise FileError(
                    f"the header on line {header.first_line + 1} has "
                    f"{'more than one' if positions else 'no'} {name} column. "
                    "A gold file has the columns item, tag and sense, and may have user."
                )
        return read_cells(data, header, columns).rows


def to_batches(rows: pl.DataFrame) -> Iterator[EvaluateRequest]:
    # One character past the limit is enough for a cell to match nothing.
    rows = rows.select(pl.all().str.head(limits.NAME_LENGTH + 1))
    sizes = pl.sum_horizontal(pl.all().str.len_bytes()).cast(pl.Int64) + _FRAMING_BYTES
    numbered = rows.with_columns(batch=sizes.cum_sum() // _BATCH_BYTES)
    for batch in numbered.partition_by("batch", include_key=False):
        yield EvaluateRequest(gold=[GoldRow(**row) for row in batch.iter_rows(named=True)])
