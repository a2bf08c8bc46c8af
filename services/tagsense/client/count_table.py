"""Stored page counts as a CSV file, which a spreadsheet can open and which reads back exactly."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path

from google.protobuf.timestamp_pb2 import Timestamp

from tagsense.core.choices import name_of, parse
from tagsense.core.errors import InvalidArgumentError
from tagsense.core.files import saving
from tagsense.v1.web_distance_pb2 import PageCount, Provider, StoredCount

_COLUMNS = ["provider", "source", "a", "b", "pages", "counted_at"]
# A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. A tag's
# own apostrophe gets one too, so that reading can tell them apart.
_RISKY = r"(?=['=+\-@\t\r\n])"


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows(
        [re.sub(f"^{_RISKY}", "'", cell) if isinstance(cell, str) else cell for cell in row]
        for row in [header, *rows]
    )
    with saving(path) as file:
        file.write(text.getvalue().encode())


def write(path: Path, counts: Iterable[StoredCount]) -> None:
    rows = (
        [
            name_of(Provider, stored.provider),
            stored.source,
            *[*stored.count.terms, "", ""][:2],
            stored.count.pages,
            stored.count.counted_at.ToJsonString(),
        ]
        for stored in counts
    )
    write_table(path, _COLUMNS, rows)


def read(path: Path) -> list[StoredCount]:
    # These load polars, which is too slow for a query.
    from tagsense.catalog.readers import delimited, files, header, text

    with files.reported_as(path):
        data = text.text_at(path)
        found = header.find_header(
            data, {"item": header.Role(("provider",)), "tag": header.Role(("pages",))}, None
        )
        columns = {}
        for name in _COLUMNS:
            positions = header.Role((), name).positions(found)
            if len(positions) != 1:
                raise files.FileError(
                    f"the header has {'more than one' if positions else 'no'} {name} column. "
                    f"A count table has the columns {', '.join(_COLUMNS)}."
                )
            columns[name] = positions[0]
        counts = []
        for number, row in enumerate(delimited.read_cells(data, found, columns).rows.rows(), 1):
            try:
                counts.append(_count(*(re.sub(f"^'{_RISKY}", "", cell or "") for cell in row)))
            except InvalidArgumentError as error:
                raise files.FileError(f"data row {number}: {error}") from None
        return counts


def _count(provider: str, source: str, a: str, b: str, pages: str, date: str) -> StoredCount:
    if not provider.strip():
        raise InvalidArgumentError("It names no provider.")
    if not re.fullmatch("[0-9]{1,18}", pages.strip()):
        raise InvalidArgumentError(f"The pages must be a whole number, not {pages[:80]!r}.")
    count = PageCount(terms=filter(None, [a, b]), pages=int(pages), counted_at=_time(date.strip()))
    return StoredCount(provider=parse(Provider, provider), source=source, count=count)


def _time(text: str) -> Timestamp:
    time = Timestamp()
    try:
        if text.endswith("Z"):  # as exported, to the nanosecond
            time.FromJsonString(text)
        else:
            given = datetime.fromisoformat(text)
            time.FromDatetime(given.replace(tzinfo=given.tzinfo or UTC))
    except (ValueError, OverflowError):
        raise InvalidArgumentError(
            f"The date must be like 2026-01-31 or 2026-01-31T09:30:00Z, not {text[:80]!r}."
        ) from None
    return time
