"""Turns the files that people have into a `Collection`. docs/formats.md is the manual."""

from pathlib import Path

import polars as pl

from tagsense.catalog.collection import Collection
from tagsense.catalog.readers import friendships, hetrec, table
from tagsense.catalog.readers.files import reported_as
from tagsense.catalog.readers.options import ReadOptions

__all__ = ["ReadOptions", "read", "read_friendships"]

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
