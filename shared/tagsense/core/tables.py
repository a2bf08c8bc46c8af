"""A dataset's imported rows, from which everything else can be derived."""

import io
import zlib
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
        with version.files.reading():
            return cls(*(_read(version, f"{field.name}.parquet") for field in fields(cls)))

    def write(self, folder: Path) -> dict[str, int]:
        """Returns each file's checksum, for the manifest."""
        checksums = {}
        for field in fields(self):
            # Through memory, so that a full disk is an ordinary OSError.
            name, buffer = f"{field.name}.parquet", io.BytesIO()
            getattr(self, field.name).write_parquet(buffer, compression="lz4")
            (folder / name).write_bytes(buffer.getbuffer())
            checksums[name] = zlib.crc32(buffer.getbuffer())
        return checksums

    def named(self, table: pl.DataFrame) -> pl.DataFrame:
        """`table` with names in place of ids."""
        names = {"tag": self.tags, "item": self.items, "user": self.users, "friend": self.users}
        return table.with_columns(
            names[column]["name"].gather(table[column]).alias(column)
            for column in table.columns
            if column in names
        )


def _read(version: Version, name: str) -> pl.DataFrame:
    data = (version.folder / name).read_bytes()
    if zlib.crc32(data) != version.manifest["checksums"][name]:
        raise ValueError(f"{name} does not match its checksum")
    return pl.read_parquet(data)
