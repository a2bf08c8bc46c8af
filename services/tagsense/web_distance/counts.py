"""The counts that were paid for, and each source's next free moment, in one SQLite file."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from tagsense.core.errors import FailedPreconditionError
from tagsense.v1 import web_distance_pb2 as pb
from tagsense.web_distance.providers.base import Provider, Terms, known

if TYPE_CHECKING:
    import sqlite3

FORMAT = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS counts (
    provider INTEGER, source TEXT, terms TEXT, pages INTEGER NOT NULL, nanoseconds INTEGER NOT NULL,
    PRIMARY KEY (provider, source, terms)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS slots (
    provider INTEGER, source TEXT, seconds REAL NOT NULL, PRIMARY KEY (provider, source)
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_OF_SOURCE = "WHERE provider = ? AND source = ?"


class CountStore:
    def __init__(self, home: Path) -> None:
        self.folder = home.absolute() / "counts"

    def get(self, provider: Provider, wanted: Iterable[Terms]) -> dict[Terms, pb.PageCount]:
        """Those that are stored, however old."""
        query = f"SELECT pages, nanoseconds FROM counts {_OF_SOURCE} AND terms = ?"
        with self._connected() as database:
            return {
                terms: known(terms, *row)
                for terms in wanted
                for row in database.execute(query, (provider.kind, provider.source, _text(terms)))
            }

    def put(self, counts: Iterable[pb.StoredCount]) -> None:
        rows = (
            (
                stored.provider,
                stored.source,
                _text(stored.count.terms),
                stored.count.pages,
                stored.count.counted_at.ToNanoseconds(),
            )
            for stored in counts
        )
        with self._connected() as database:
            database.executemany("REPLACE INTO counts VALUES (?, ?, ?, ?, ?)", rows)

    def all(self) -> Iterator[pb.StoredCount]:
        # Read at once, so that a slow reader does not hold up the writers.
        with self._connected() as database:
            rows = database.execute("SELECT * FROM counts ORDER BY 1, 2, 3").fetchall()
        for provider, source, terms, pages, nanoseconds in rows:
            count = known(json.loads(terms), pages, nanoseconds)
            yield pb.StoredCount(provider=provider, source=source, count=count)

    def next_slot(self, provider: Provider) -> float:
        query = f"SELECT seconds FROM slots {_OF_SOURCE}"
        with self._connected() as database:
            row = database.execute(query, (provider.kind, provider.source)).fetchone()
        return float(row[0]) if row else 0.0

    def set_next_slot(self, provider: Provider, seconds: float) -> None:
        with self._connected() as database:
            database.execute(
                "REPLACE INTO slots VALUES (?, ?, ?)", (provider.kind, provider.source, seconds)
            )

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        """One transaction, on a connection of its own, as threads cannot share one."""
        import sqlite3

        path = self.folder / "counts.sqlite"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(path, timeout=30)) as database, database:
                (stored_format,) = database.execute("PRAGMA user_version").fetchone()
                if stored_format > FORMAT:
                    raise FailedPreconditionError(
                        f"{path} was written by a newer tagsense, in format {stored_format}. "
                        "Upgrade to open it."
                    )
                if not stored_format:
                    database.executescript(_SCHEMA)
                yield database
        except (sqlite3.Error, OSError) as error:
            raise FailedPreconditionError(f"Cannot use the counts in {path}: {error}.") from None


def _text(terms: Iterable[str]) -> str:
    return json.dumps(list(terms), ensure_ascii=False)
