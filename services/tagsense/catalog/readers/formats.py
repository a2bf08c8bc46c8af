"""Chooses the reader for each file at a path."""

from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from tagsense.catalog.collection import Collection
from tagsense.catalog.readers import (
    archives,
    excel,
    hetrec,
    json_records,
    movielens,
    netscape,
    parquet,
    pinboard,
    pocket,
    raindrop,
    stackexchange,
    table,
)
from tagsense.catalog.readers.files import reported_as
from tagsense.catalog.readers.options import ReadOptions
from tagsense.catalog.readers.source import Source
from tagsense.core.errors import InvalidArgumentError

# Each has `NAME`, `recognises(source)` and `read(source, options)`. The particular come first.
_READERS = {
    "parquet": parquet,
    "excel": excel,
    "stackexchange": stackexchange,
    "pinboard": pinboard,
    "netscape": netscape,
    "json": json_records,
    "movielens": movielens,
    "pocket": pocket,
    "raindrop": raindrop,
    "csv": table,
}
_BY_NAME = _READERS | {"tsv": table, "jsonl": json_records, "xlsx": excel}


class File(NamedTuple):
    name: str
    format: str
    collection: Collection


def read_path(path: Path, options: ReadOptions) -> list[File]:
    chosen = _named(options.format)
    name = archives.name_of(path)
    with reported_as(name), archives.opened(path) as found:
        if isinstance(found, Source):
            return [_read(found, chosen, options)]
        if hetrec.recognises(found):
            return [File(name, hetrec.NAME, hetrec.read(found, options))]
        return [_read(source, chosen, options) for source in archives.sources_in(found)]


def _named(name: str | None) -> ModuleType | None:
    if name and name.lower() not in _BY_NAME:
        known = ", ".join(sorted(_BY_NAME))
        raise InvalidArgumentError(f"--format {name!r} is not one of {known}.")
    return _BY_NAME[name.lower()] if name else None


def _read(source: Source, chosen: ModuleType | None, options: ReadOptions) -> File:
    with reported_as(source.name):
        reader = chosen or next(each for each in _READERS.values() if each.recognises(source))
        return File(source.name, reader.NAME, reader.read(source, options))
