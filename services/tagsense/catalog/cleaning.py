"""Turns rows of text into the numbered, sorted tables that are stored."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import polars as pl

from tagsense.catalog import aliases as alias_rules
from tagsense.catalog.collection import Collection
from tagsense.catalog.encoding import Encoded, sorted_set
from tagsense.core import limits
from tagsense.core.arrays import Array
from tagsense.core.errors import InvalidArgumentError
from tagsense.core.tables import Tables
from tagsense.core.text import normalise_tag


class Cleaned(NamedTuple):
    tables: Tables
    merged: int
    skipped: Counter[str]


def as_collection(tables: Tables) -> Collection:
    """The stored rows as text again, with aliases as they were written."""
    rows = tables.named(tables.assignments).select("user", "item", "tag")
    untouched = rows.filter(~pl.col("tag").is_in(tables.aliases["tag"].implode()))
    return Collection(
        assignments=pl.concat([untouched, tables.written]),
        friendships=tables.named(tables.friendships),
        likes=tables.named(tables.likes),
        titles=tables.items.rename({"name": "item"}).drop_nulls(),
        aliases=tables.aliases,
    )


def clean(new: Collection, old: Tables | None = None) -> Cleaned:
    """Adds `new` to `old`. The result does not depend on the order of the rows."""
    before = as_collection(old) if old else Collection()
    user, item, tag, skipped = _valid(pl.concat([new.assignments, before.assignments]))
    if not len(tag.codes):
        reasons = "".join(f" {rows:,} skipped: {reason}." for reason, rows in skipped.items())
        raise InvalidArgumentError(f"There is no assignment to import.{reasons}")
    friendships = _filled(new.friendships).filter(pl.col("user") != pl.col("friend"))
    likes = _filled(new.likes)
    skipped["friendship without two different users"] = len(new.friendships) - len(friendships)
    skipped["like without a user or a name"] = len(new.likes) - len(likes)
    titles = _filled(new.titles).group_by("item").agg(pl.col("title").min())
    rest = Collection(
        friendships=pl.concat([friendships, before.friendships]),
        likes=pl.concat([likes, before.likes]),
        titles=pl.concat([titles, before.titles]).unique("item", keep="first"),
        aliases=alias_rules.combine(new.aliases, before.aliases),
    )
    tables = _numbered(user, item, tag, rest)
    merged = len(tag.codes) - len(tables.assignments)
    if new.assignments.is_empty():  # social data alone, so those are the rows to account for
        merged = (
            len(rest.friendships) + len(rest.likes) - len(tables.friendships) - len(tables.likes)
        )
    elif old:  # what aliases merged before is not this import's doing
        merged -= len(before.assignments) - len(old.assignments)
    return Cleaned(tables, max(merged, 0), +skipped)


def _filled(table: pl.DataFrame) -> pl.DataFrame:
    cells = pl.all().str.strip_chars()
    return table.select(pl.when(cells != "").then(cells)).drop_nulls()


def _normalised(tags: pl.Series) -> pl.Series:
    return pl.Series([tag and normalise_tag(tag) for tag in tags.to_list()], dtype=pl.String)


def _valid(rows: pl.DataFrame) -> tuple[Encoded, Encoded, Encoded, Counter[str]]:
    def trimmed(names: pl.Series) -> pl.Series:
        return names.str.strip_chars()

    with ThreadPoolExecutor() as pool:
        columns = rows.select("user", "item", "tag").get_columns()
        user, item, tag = pool.map(Encoded.of, columns, (trimmed, trimmed, _normalised))
    long_name = f"item or user longer than {limits.NAME_LENGTH:,} characters"
    faults = [
        ("no tag", tag, tag.texts.is_null()),
        ("no item", item, item.texts.is_null()),
        (
            f"tag longer than {limits.TAG_LENGTH} characters",
            tag,
            tag.texts.str.len_chars() > limits.TAG_LENGTH,
        ),
        (long_name, item, item.texts.str.len_chars() > limits.NAME_LENGTH),
        (long_name, user, user.texts.str.len_chars() > limits.NAME_LENGTH),
    ]
    skipped: Counter[str] = Counter()
    bad = np.zeros(len(rows), bool)
    for reason, column, test in faults:
        if test.any():
            found = column.rows_where(test) & ~bad
            skipped[reason] += int(found.sum())
            bad |= found
    if bad.any():
        user, item, tag = (column.where(~bad) for column in (user, item, tag))
    return user, item, tag, +skipped


def _numbered(user: Encoded, item: Encoded, tag: Encoded, rest: Collection) -> Tables:
    aliases, friendships = rest.aliases, rest.friendships
    grouped = tag.texts.is_in(pl.concat([aliases["tag"], aliases["alias"]]).implode())
    kept = np.flatnonzero(tag.rows_where(grouped)) if len(aliases) else np.empty(0, int)
    written = pl.DataFrame(
        {
            name: c.texts.gather(c.codes[kept])
            for name, c in [("user", user), ("item", item), ("tag", tag)]
        }
    )
    tag = tag._replace(texts=tag.texts.replace(aliases["alias"], aliases["tag"]))
    with ThreadPoolExecutor() as pool:
        numbering = pool.submit(item.numbered)
        tag_ids, tags = tag.numbered()
        user_ids, users = user.numbered(
            friendships["user"], friendships["friend"], rest.likes["user"]
        )
        item_ids, items = numbering.result()
    tag_ids, item_ids, user_ids = sorted_set(
        [tag_ids, item_ids, user_ids], [len(tags), len(items), len(users)]
    )
    _check_tags_per_item(tag_ids, item_ids, items)

    def user_id(column: str) -> pl.Expr:
        return pl.lit(users).search_sorted(pl.col(column)).cast(pl.Int32).alias(column)

    ends = user_id("user"), user_id("friend")
    pairs = friendships.select(user=pl.min_horizontal(*ends), friend=pl.max_horizontal(*ends))
    titles = rest.titles.select(name="item", title=pl.col("title").str.head(limits.NAME_LENGTH))
    known = pl.when(pl.col("user") >= 0).then("user")
    return Tables(
        tags=tags.to_frame(),
        items=items.to_frame().join(titles, "name", how="left", maintain_order="left"),
        users=users.to_frame(),
        assignments=pl.DataFrame({"tag": tag_ids, "item": item_ids, "user": user_ids}).with_columns(
            known
        ),
        friendships=_distinct(pairs),
        likes=_distinct(rest.likes.select(user_id("user"), "like")),
        aliases=aliases,
        written=_distinct(written),
    )


def _distinct(table: pl.DataFrame) -> pl.DataFrame:
    return table.unique().sort(table.columns)


def _check_tags_per_item(tags: Array, items: Array, names: pl.Series) -> None:
    """Comparing tags costs the square of this, and so many usually means a wrong column."""
    for item in np.flatnonzero(np.bincount(items) > limits.TAGS_PER_ITEM).tolist():
        count = len(np.unique(tags[items == item]))
        limits.check(f"The number of tags on item {names[item]!r}", count, limits.TAGS_PER_ITEM)
