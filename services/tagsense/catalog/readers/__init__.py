"""Turns the files that people have into a `Collection`. docs/formats.md is the manual."""

from pathlib import Path

import polars as pl

from tagsense.catalog.collection import Collection
from tagsense.catalog.readers import friendships, hetrec, likes, table
from tagsense.catalog.readers.files import reported_as
from tagsense.catalog.readers.options import ReadOptions

__all__ = ["ReadOptions", "read", "read_friendships", "read_likes", "read_user_likes"]

# A format is a module with `recognises(path)` and `read(path, options)`. A delimited table has no
# signature to recognise, so it takes whatever these leave.
_FORMATS = (hetrec,)


def read(path: Path, options: ReadOptions = ReadOptions()) -> Collection:  # noqa: B008 (frozen)
    with reported_as(path):
        reader = next((module for module in _FORMATS if module.recognises(path)), table)
        collection: Collection = reader.read(path, options)
        return collection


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
