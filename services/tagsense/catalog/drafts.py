"""Clean rows in a form that can be added to and filtered, to and from the stored tables."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import polars as pl

from tagsense.catalog.encoding import Encoded, sorted_set
from tagsense.core import limits
from tagsense.core.arrays import Array
from tagsense.core.tables import Tables


class Assignments(NamedTuple):
    user: Encoded
    item: Encoded
    tag: Encoded

    @property
    def height(self) -> int:
        return len(self.tag.codes)

    def where(self, rows: Array) -> "Assignments":
        return Assignments(*(Encoded(codes[rows], texts) for codes, texts in self))

    def followed_by(self, other: "Assignments") -> "Assignments":
        return Assignments(*map(Encoded.followed_by, self, other))


class Draft(NamedTuple):
    """Rows in any order, with repeats, and with aliases as they were written. Tables hold text."""

    assignments: Assignments
    friendships: pl.DataFrame
    likes: pl.DataFrame
    titles: pl.DataFrame
    aliases: pl.DataFrame


def from_tables(tables: Tables) -> Draft:
    def stored(column: str, names: pl.DataFrame) -> Encoded:
        codes = tables.assignments[column].fill_null(len(names)).to_numpy()
        return Encoded(codes, names["name"].extend_constant(None, 1))

    rows = Assignments(
        stored("user", tables.users), stored("item", tables.items), stored("tag", tables.tags)
    )
    if len(tables.written):
        merged = rows.tag.rows_where(rows.tag.texts.is_in(tables.aliases["tag"].implode()))
        rows = rows.where(~merged).followed_by(Assignments(*map(Encoded.of, tables.written)))
    return Draft(
        rows,
        friendships=tables.named(tables.friendships),
        likes=tables.named(tables.likes),
        titles=tables.items.rename({"name": "item"}).drop_nulls(),
        aliases=tables.aliases,
    )


def to_tables(draft: Draft) -> Tables:
    (user, item, tag), friendships, likes, titles, aliases = draft
    tag = tag._replace(texts=tag.texts.replace(aliases["alias"], aliases["tag"]))
    with ThreadPoolExecutor() as pool:
        numbering = pool.submit(item.numbered)
        tag_ids, tags = tag.numbered()
        user_ids, users = user.numbered(friendships["user"], friendships["friend"], likes["user"])
        item_ids, items = numbering.result()
    tag_ids, item_ids, user_ids = sorted_set(
        [tag_ids, item_ids, user_ids], [len(tags), len(items), len(users)]
    )
    _check_tags_per_item(tag_ids, item_ids, items)

    def user_id(column: str) -> pl.Expr:
        return pl.lit(users).search_sorted(pl.col(column)).cast(pl.Int32).alias(column)

    ends = user_id("user"), user_id("friend")
    pairs = friendships.select(user=pl.min_horizontal(*ends), friend=pl.max_horizontal(*ends))
    titles = titles.select(name="item", title=pl.col("title").str.head(limits.NAME_LENGTH))
    assignments = pl.DataFrame({"tag": tag_ids, "item": item_ids, "user": user_ids})
    return Tables(
        tags=tags.to_frame(),
        items=items.to_frame().join(titles, "name", how="left", maintain_order="left"),
        users=users.to_frame(),
        assignments=assignments.with_columns(pl.when(pl.col("user") >= 0).then("user")),
        friendships=_distinct(pairs),
        likes=_distinct(likes.select(user_id("user"), "like")),
        aliases=aliases,
        written=_distinct(_written(draft.assignments, aliases)),
    )


def _written(rows: Assignments, aliases: pl.DataFrame) -> pl.DataFrame:
    """The rows that aliases merge, as text."""
    grouped = rows.tag.texts.is_in(pl.concat([aliases["tag"], aliases["alias"]]).implode())
    rows = rows.where(rows.tag.rows_where(grouped) if len(aliases) else np.empty(0, int))
    return pl.DataFrame({name: c.texts.gather(c.codes) for name, c in rows._asdict().items()})


def _distinct(table: pl.DataFrame) -> pl.DataFrame:
    return table.unique().sort(table.columns)


def _check_tags_per_item(tags: Array, items: Array, names: pl.Series) -> None:
    """Comparing tags costs the square of this, and so many usually means a wrong column."""
    repeats = (tags[1:] == tags[:-1]) & (items[1:] == items[:-1])  # the rows are sorted
    counts = np.bincount(items) - np.bincount(items[1:][repeats], minlength=len(names))
    item = int(counts.argmax())
    limits.check(f"The number of tags on item {names[item]!r}", counts[item], limits.TAGS_PER_ITEM)
