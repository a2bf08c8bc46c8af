"""A dataset's imported rows, from which everything else can be derived."""

from dataclasses import dataclass, fields
from pathlib import Path

import polars as pl

from tagsense.core.version import Version


@dataclass(frozen=True)
class Tables:
    """Every table is sorted and free of repeats. Ids are row numbers in the first three."""

    tags: pl.DataFrame  # name
    items: pl.DataFrame  # name, title
    users: pl.DataFrame  # name
    assignments: pl.DataFrame  # tag, item, user (null where absent)
    friendships: pl.DataFrame  # user, friend; each pair once, the lower id first
    likes: pl.DataFrame  # user, like
    aliases: pl.DataFrame  # tag, alias, as text
    written: pl.DataFrame  # user, item, tag, as text: the rows of tags with aliases, before merging

    @classmethod
    def read(cls, version: Version) -> "Tables":
        with version.reading():
            try:
                paths = (version.folder / f"{field.name}.parquet" for field in fields(cls))
                return cls(*(pl.read_parquet(path, glob=False) for path in paths))
            except pl.exceptions.PolarsError as error:
                raise ValueError(error) from error

    def write(self, folder: Path) -> None:
        for field in fields(self):
            getattr(self, field.name).write_parquet(
                folder / f"{field.name}.parquet", compression="lz4"
            )

    def named(self, table: pl.DataFrame) -> pl.DataFrame:
        """`table` with names in place of ids."""
        names = {"tag": self.tags, "item": self.items, "user": self.users, "friend": self.users}
        return table.with_columns(
            names[column]["name"].gather(table[column]).alias(column)
            for column in table.columns
            if column in names
        )
