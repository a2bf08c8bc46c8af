"""A collection as the stream of messages that stages it, and back."""

from collections.abc import Iterable, Iterator
from typing import Any

import polars as pl

from tagsense.catalog.collection import COLUMNS, Collection, empty_table
from tagsense.core import limits
from tagsense.core.blocks import Progress
from tagsense.core.errors import InvalidArgumentError
from tagsense.v1.catalog_pb2 import StageDatasetRequest

# gRPC refuses a message over 4 MiB.
_BATCH_BYTES = 3 << 20
# Few enough that each batch's copies reuse the memory of the one before.
_BATCH_ROWS = 1 << 12


def to_batches(collection: Collection) -> Iterator[tuple[StageDatasetRequest, Progress]]:
    """Empties the collection's tables as it goes, so that a large one is not held twice."""
    for name in COLUMNS:
        table = getattr(collection, name)
        setattr(collection, name, empty_table(name))
        for start in range(0, len(table), _BATCH_ROWS):
            progress = Progress("Loading", min(start + _BATCH_ROWS, len(table)), len(table))
            for batch in _encode(table.slice(start, _BATCH_ROWS)):
                yield batch, progress


def _encode(rows: pl.DataFrame) -> Iterator[StageDatasetRequest]:
    # The oldest layout holds only these rows' text; the newest shares the whole column's buffers.
    data = rows.write_ipc_stream(None, compat_level=pl.CompatLevel.oldest()).getvalue()
    if len(data) <= _BATCH_BYTES:
        yield StageDatasetRequest(arrow=data)
    else:
        # One character past the limit is enough for the catalog to see that a cell is too long.
        rows = rows.select(pl.all().str.head(limits.NAME_LENGTH + 1))
        for half in rows.iter_slices(max(len(rows) // 2, 1)):
            yield from _encode(half)


def from_batches(batches: Iterable[StageDatasetRequest]) -> Collection:
    parts = {name: [empty_table(name)] for name in COLUMNS}
    received = 0
    for batch in batches:
        for name, table in _tables(batch):
            parts[name].append(table)
            received += len(table)
        limits.check("The number of rows", received, limits.ROWS)
    tables: dict[str, Any] = {name: pl.concat(tables) for name, tables in parts.items()}
    return Collection(**tables)


def _tables(batch: StageDatasetRequest) -> Iterator[tuple[str, pl.DataFrame]]:
    for name, columns in COLUMNS.items():
        if rows := getattr(batch, name):
            cells = {column: [getattr(row, column) for row in rows] for column in columns}
            yield name, pl.DataFrame(cells)
    if arrow := batch.arrow:  # each use of the field copies it
        try:
            table = pl.read_ipc_stream(arrow)
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
            raise InvalidArgumentError(f"`arrow` is not an Arrow IPC stream: {error}") from None
        kinds = [name for name, columns in COLUMNS.items() if tuple(table.columns) == columns]
        if not kinds or any(dtype != pl.String for dtype in table.dtypes):
            expected = " or ".join(f"({', '.join(columns)})" for columns in COLUMNS.values())
            raise InvalidArgumentError(f"`arrow` must have the text columns {expected}.")
        yield kinds[0], table
