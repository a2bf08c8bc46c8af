"""Chooses the reader for each file at a path."""

from pathlib import Path
from typing import NamedTuple, Protocol

from tagsense.catalog.collection import Collection
from tagsense.catalog.readers import (
    archives,
    bookmark_tables,
    excel,
    hetrec,
    json_records,
    movielens,
    netscape,
    parquet,
    pinboard,
    stackexchange,
    table,
)
from tagsense.catalog.readers.files import reported_as
from tagsense.catalog.readers.options import ReadOptions
from tagsense.catalog.readers.source import Source, name_of
from tagsense.core.errors import InvalidArgumentError


class Reader(Protocol):
    """Most are modules."""

    NAME: str

    def recognises(self, source: Source) -> bool: ...

    def read(self, source: Source, options: ReadOptions) -> Collection: ...


# The particular come first.
_READERS: dict[str, Reader] = {
    "parquet": parquet,
    "excel": excel,
    "stackexchange": stackexchange,
    "pinboard": pinboard,
    "netscape": netscape,
    "json": json_records,
    "movielens": movielens,
    "pocket": bookmark_tables.POCKET,
    "raindrop": bookmark_tables.RAINDROP,
    "csv": table,
}
_BY_NAME = _READERS | {"tsv": table, "jsonl": json_records, "xlsx": excel}


class File(NamedTuple):
    name: str
    format: str
    collection: Collection


def read_path(path: Path, options: ReadOptions) -> list[File]:
    chosen = _named(options.format)
    name = name_of(path)
    with reported_as(name), archives.opened(path) as found:
        if isinstance(found, Source):
            return [_read(found, chosen, options)]
        if hetrec.recognises(found):
            return [File(name, hetrec.NAME, hetrec.read(found, options))]
        return [_read(source, chosen, options) for source in archives.sources_in(found)]


def _named(name: str | None) -> Reader | None:
    if name and name.lower() not in _BY_NAME:
        known = ", ".join(sorted(_BY_NAME))
        raise InvalidArgumentError(f"--format {name!r} is not one of {known}.")
    return _BY_NAME[name.lower()] if name else None


def _read(source: Source, chosen: Reader | None, options: ReadOptions) -> File:
    with reported_as(source.name):
        reader = chosen or next(each for each in _READERS.values() if each.recognises(source))
        return File(source.name, reader.NAME, reader.read(source, options))
