"""Reads Pocket's CSV export: a table whose list separator is known, so is never guessed."""

from dataclasses import replace

from tagsense.catalog.collection import Collection
from tagsense.catalog.readers import table
from tagsense.catalog.readers.header import has_columns
from tagsense.catalog.readers.options import ReadOptions
from tagsense.catalog.readers.source import Source

NAME = "pocket"


def recognises(source: Source) -> bool:
    return has_columns(source.head, "title url timeadded tags")


def read(source: Source, options: ReadOptions) -> Collection:
    return table.read(source, replace(options, tag_separator=options.tag_separator or "bar"))
