"""Reads the files of an import, and describes them for a dry run."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from tagsense.catalog import readers
from tagsense.catalog.collection import COLUMNS, Collection
from tagsense.catalog.readers.columns import Table
from tagsense.core.errors import InvalidArgumentError

StrPath = str | os.PathLike[str]

_ROWS_SHOWN = 5


@dataclass(frozen=True)
class FilePreview:
    name: str
    format: str
    columns: dict[str, str]
    rows: list[tuple[str | None, ...]]


@dataclass(frozen=True)
class Preview:
    """How the files were understood. The counts come before cleaning, which merges repeats."""

    files: list[FilePreview]
    notes: list[str]
    counts: dict[str, int]
    skipped: dict[str, int]


def read(
    path: StrPath | Sequence[StrPath] | None,
    *,
    friends: StrPath | None = None,
    likes: StrPath | None = None,
    user: str | None = None,
    aliases: StrPath | None = None,
    user_per_file: bool | None = None,
    **read_options: str | None,
) -> tuple[Collection, list[readers.File]]:
    if user is not None and likes is None:
        raise InvalidArgumentError("--user says whose --likes they are, so it needs --likes.")
    paths = [path] if isinstance(path, str | os.PathLike) else path or []
    options = readers.ReadOptions(**read_options)
    files = readers.read_files([Path(each) for each in paths], options, user_per_file)
    collection = readers.combine(files)
    if friends is not None:
        collection.friendships.vstack(readers.read_friendships(Path(friends)), in_place=True)
    if likes is not None:
        collection.likes.vstack(readers.read_user_likes(Path(likes), user), in_place=True)
    if aliases is not None:
        collection.aliases.vstack(readers.read_aliases(Path(aliases)), in_place=True)
    if not files:
        collection.rows_read = sum(len(getattr(collection, name)) for name in COLUMNS)
    return collection, files


def preview(collection: Collection, files: Sequence[readers.File]) -> Preview:
    tagged = _tagged(collection).collect()
    counts = {"rows": collection.rows_read, "assignments": tagged.height}
    counts |= {f"{column.name}s": column.drop_nulls().n_unique() for column in tagged}
    counts |= {name: len(getattr(collection, name)) for name in COLUMNS if name not in counts}
    shown = [
        FilePreview(
            name,
            format,
            found.columns if isinstance(found, Table) else {},
            _tagged(found).head(_ROWS_SHOWN).collect().rows(),
        )
        for name, format, found in files
    ]
    return Preview(shown, collection.notes, counts, dict(collection.skipped))


def _tagged(collection: Collection) -> pl.LazyFrame:
    trimmed = collection.assignments.lazy().select(pl.all().str.strip_chars())
    return trimmed.filter(pl.col("tag") != "")
