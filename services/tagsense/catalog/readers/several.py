"""Makes one collection of several files, such as one bookmark export a person."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from tagsense.catalog.collection import COLUMNS, Collection
from tagsense.catalog.readers.files import FileError, reported_as
from tagsense.catalog.readers.formats import File, read_path
from tagsense.catalog.readers.options import ReadOptions
from tagsense.core.errors import InvalidArgumentError

_EXTENSION = re.compile(r"(\.\w+)?(\.(gz|bz2|xz|zip))?$", re.IGNORECASE)


def read_files(
    paths: Sequence[Path], options: ReadOptions, user_per_file: bool | None = None
) -> list[File]:
    """Every file at the paths. Unless told, names users only where several files have none."""
    files = []
    for path, user in zip(paths, _users(paths), strict=True):
        found = read_path(path, options)
        if not any(_has_tags(file.collection) for file in found):
            with reported_as(found[0].name):
                raise FileError("it has no tags in any row.")
        for file in found:
            users = file.collection.assignments["user"]
            by_default = len(paths) > 1 and users.null_count() == len(users)
            if by_default if user_per_file is None else user_per_file:
                _name_user(file.collection, user)
        files += found
    return files


def combine(files: Sequence[File]) -> Collection:
    if len(files) == 1:
        return files[0].collection
    whole = Collection(
        rows_read=sum(file.collection.rows_read for file in files),
        skipped=sum((file.collection.skipped for file in files), Counter()),
        notes=[f"{file.name}: {note}" for file in files for note in file.collection.notes],
    )
    for name in COLUMNS if files else ():
        setattr(whole, name, pl.concat(getattr(file.collection, name) for file in files))
    return whole


def _has_tags(collection: Collection) -> bool:
    tags = collection.assignments["tag"]
    # The first rows settle it for nearly every file.
    return any((part.str.strip_chars() != "").any() for part in (tags[:99], tags))


def _users(paths: Sequence[Path]) -> list[str]:
    """The files' bare names, or as much of their paths as tells them apart."""
    whole = [path.resolve() for path in paths]
    if repeated := [path for path, count in Counter(whole).items() if count > 1]:
        raise InvalidArgumentError(f"{repeated[0].name} is named more than once.")
    names = [_EXTENSION.sub("", path.name or path.resolve().name) for path in paths]
    if len(set(names)) == len(names) and all(names):
        return names
    common = os.path.commonpath([path.parent for path in whole])
    return [path.relative_to(common).as_posix() for path in whole]


def _name_user(collection: Collection, user: str) -> None:
    collection.assignments = collection.assignments.with_columns(user=pl.lit(user))
    collection.notes = [note for note in collection.notes if "no user" not in note]
    collection.notes.append(
        f"Named its user {user!r}, after the file; to change that, use --no-user-per-file."
    )
