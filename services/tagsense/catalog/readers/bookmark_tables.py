"""Reads bookmark services' CSV exports: tables whose list separator is known, so never guessed."""

from dataclasses import dataclass, replace

from tagsense.catalog.collection import Collection
from tagsense.catalog.readers import table
from tagsense.catalog.readers.header import has_columns
from tagsense.catalog.readers.options import ReadOptions
from tagsense.catalog.readers.source import Source


@dataclass
class Export:
    NAME: str
    columns: str
    tag_separator: str

    def recognises(self, source: Source) -> bool:
        return has_columns(source.outline, self.columns)

    def read(self, source: Source, options: ReadOptions) -> Collection:
        separator = options.tag_separator or self.tag_separator
        return table.read(source, replace(options, tag_separator=separator))


POCKET = Export("pocket", "title url timeadded tags", "bar")
RAINDROP = Export("raindrop", "title excerpt url tags created", "comma")
