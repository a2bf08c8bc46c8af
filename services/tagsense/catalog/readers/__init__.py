"""Turns the files that people have into a `Collection`. docs/formats.md is the manual."""

from pathlib import Path

import polars as pl

from tagsense.catalog.collection import Collection
from tagsense.catalog.readers import aliases, friendships, likes
from tagsense.catalog.readers.files import reported_as
from tagsense.catalog.readers.formats import File, read_path
from tagsense.catalog.readers.options import ReadOptions
from tagsense.catalog.readers.several import combine, read_files

__all__ = [
    "File",
    "ReadOptions",
    "combine",
    "read",
    "read_aliases",
    "read_files",
    "read_friendships",
    "read_likes",
    "read_user_likes",
]


def read(path: Path, options: ReadOptions = ReadOptions()) -> Collection:  # noqa: B008 (frozen)
    return combine(read_path(path, options))


def read_aliases(path: Path) -> pl.DataFrame:
    """The (tag, alias) pairs of a table."""
    with reported_as(path):
        return aliases.read(path)


def read_friendships(path: Path) -> pl.DataFrame:
    """The (user, friend) pairs of a two-column file."""
    with reported_as(path):
        return friendships.read(path)


def read_likes(path: Path) -> list[str]:
    """The names of the things that one person likes."""
    with reported_as(path):
        return likes.of_one_person(path)


def read_user_likes(path: Path, user: str | None = None) -> pl.DataFrame:
    """The (user, like) pairs of a table, or of `user`'s own file."""
    with reported_as(path):
        return likes.by_user(path, user)
