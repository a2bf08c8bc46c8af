"""Rows on their way into a dataset, as a reader found them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

import polars as pl

COLUMNS = {
    "assignments": ("user", "item", "tag"),
    "friendships": ("user", "friend"),
    "likes": ("user", "like"),
    "titles": ("item", "title"),
    "aliases": ("tag", "alias"),
}


def table_of(name: str, rows: Iterable[tuple[str, ...]]) -> pl.DataFrame:
    return pl.DataFrame(list(rows), dict.fromkeys(COLUMNS[name], pl.String), orient="row")


def empty_table(name: str) -> pl.DataFrame:
    return table_of(name, [])


@dataclass
class Collection:
    """Tables of text, with the columns of `COLUMNS`.

    Cells may be null, padded or repeated: the catalog cleans and counts those when it stages them.
    """

    assignments: pl.DataFrame = field(default_factory=partial(empty_table, "assignments"))
    friendships: pl.DataFrame = field(default_factory=partial(empty_table, "friendships"))
    likes: pl.DataFrame = field(default_factory=partial(empty_table, "likes"))
    titles: pl.DataFrame = field(default_factory=partial(empty_table, "titles"))
    aliases: pl.DataFrame = field(default_factory=partial(empty_table, "aliases"))
    rows_read: int = 0
    # Rows that the reader itself dropped, by reason.
    skipped: Counter[str] = field(default_factory=Counter)
    # What the reader decided about the file, as sentences for the user.
    notes: list[str] = field(default_factory=list)
