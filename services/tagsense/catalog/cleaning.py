"""Turns rows of text into the numbered, sorted tables that are stored."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import polars as pl

from tagsense.catalog.collection import Collection
from tagsense.core import limits
from tagsense.core.errors import InvalidArgumentError
from tagsense.core.tables import Tables
from tagsense.core.text import normalise_tag


class Cleaned(NamedTuple):
    tables: Tables
    merged: int
    skipped: Counter[str]


def clean(new: Collection, old: Tables | None = None) -> Cleaned:
    """Adds `new` to `old`. The result does not depend on the order of the rows."""
    assignments, skipped = _valid_assignments(new.assignments)
    received = len(assignments)
    friendships = _filled(new.friendships).filter(pl.col("user") != pl.col("friend"))
    likes = _filled(new.likes)
    titles = _filled(new.titles).group_by("item").agg(pl.col("title").min())
    if unusable := len(new.friendships) - len(friendships):
        skipped["friendship without two different users"] = unusable
    if unusable := len(new.likes) - len(likes):
        skipped["like without a user or a name"] = unusable
    if old is not None:
        assignments = pl.concat(
            [assignments, old.named(old.assignments).select(assignments.columns)]
        )
        friendships = pl.concat([friendships, old.named(old.friendships)])
        likes = pl.concat([likes, old.named(old.likes)])
        old_titles = old.items.rename({"name": "item"}).drop_nulls()
        titles = pl.concat([titles, old_titles]).unique("item", keep="first")
        received += len(old.assignments)
    if assignments.is_empty():
        reasons = "".join(f" {rows:,} skipped: {reason}." for reason, rows in skipped.items())
        raise InvalidArgumentError(f"There is no assignment to import.{reasons}")
    tables = _numbered(assignments, friendships, likes, titles)
    if new.assignments.is_empty():  # social data alone, so those are the rows to account for
        repeats = len(friendships) + len(likes) - len(tables.friendships) - len(tables.likes)
        return Cleaned(tables, repeats, skipped)
    return Cleaned(tables, received - len(tables.assignments), skipped)


def _trimmed(table: pl.DataFrame) -> pl.DataFrame:
    cells = pl.all().str.strip_chars()
    return table.select(pl.when(cells != "").then(cells))


def _filled(table: pl.DataFrame) -> pl.DataFrame:
    return _trimmed(table).drop_nulls()


def _map_distinct(column: pl.Series, function: Callable[[str], str]) -> pl.Series:
    changes = {
        text: changed
        for text in column.drop_nulls().unique().to_list()
        if (changed := function(text)) != text
    }
    return column.replace(changes) if changes else column


def _valid_assignments(rows: pl.DataFrame) -> tuple[pl.DataFrame, Counter[str]]:
    rows = _trimmed(rows.with_columns(_map_distinct(rows["tag"], normalise_tag)))
    faults = {
        "no tag": pl.col("tag").is_null(),
        "no item": pl.col("item").is_null(),
        f"tag longer than {limits.TAG_LENGTH} characters": (
            pl.col("tag").str.len_chars() > limits.TAG_LENGTH
        ),
        f"item or user longer than {limits.NAME_LENGTH:,} characters": pl.any_horizontal(
            pl.col("item", "user").str.len_chars().fill_null(0) > limits.NAME_LENGTH
        ),
    }
    skipped: Counter[str] = Counter()
    for reason, fault in faults.items():
        if count := rows.select(fault.sum()).item():
            skipped[reason] = count
            rows = rows.filter(~fault)
    return rows, skipped


def _numbered(
    assignments: pl.DataFrame, friendships: pl.DataFrame, likes: pl.DataFrame, titles: pl.DataFrame
) -> Tables:
    tags = _names(assignments["tag"])
    items = _names(assignments["item"])
    users = _names(assignments["user"], friendships["user"], friendships["friend"], likes["user"])
    user, friend = _id("user", users), _id("friend", users)
    numbered = assignments.select(_id("tag", tags), _id("item", items), user)
    numbered = _sorted_set(numbered)
    _check_tags_per_item(numbered, items)
    pairs = friendships.select(
        user=pl.min_horizontal(user, friend), friend=pl.max_horizontal(user, friend)
    )
    titles = titles.select(name="item", title=pl.col("title").str.head(limits.NAME_LENGTH))
    return Tables(
        tags=tags.to_frame(),
        items=items.to_frame().join(titles, "name", how="left", maintain_order="left"),
        users=users.to_frame(),
        assignments=numbered,
        friendships=_sorted_set(pairs),
        likes=_sorted_set(likes.select(user, "like")),
    )


def _names(*columns: pl.Series) -> pl.Series:
    return pl.concat(columns).drop_nulls().unique().sort().alias("name")


def _id(column: str, names: pl.Series) -> pl.Expr:
    return pl.col(column).cast(pl.Enum(names)).to_physical().cast(pl.Int32)


def _sorted_set(table: pl.DataFrame) -> pl.DataFrame:
    differs = pl.any_horizontal(pl.all().ne_missing(pl.all().shift()))
    return table.sort(table.columns).filter(differs)


def _check_tags_per_item(assignments: pl.DataFrame, items: pl.Series) -> None:
    """Comparing tags costs the square of this, and so many usually means a wrong column."""
    crowded = assignments.filter(pl.len().over("item") > limits.TAGS_PER_ITEM)
    for item, count in crowded.group_by("item").agg(pl.col("tag").n_unique()).sort("item").rows():
        limits.check(f"The number of tags on item {items[item]!r}", count, limits.TAGS_PER_ITEM)
