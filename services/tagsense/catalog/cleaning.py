"""Trims and checks rows of text, and accounts for those that are not stored."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import polars as pl

from tagsense.catalog import aliases as alias_rules
from tagsense.catalog.collection import Collection
from tagsense.catalog.drafts import Assignments, Draft, from_tables, to_tables
from tagsense.catalog.encoding import Encoded
from tagsense.core.errors import InvalidArgumentError
from tagsense.core.limits import NAME_LENGTH, TAG_LENGTH
from tagsense.core.tables import Tables
from tagsense.core.text import normalise_tag

_LONG_NAME = f"item or user longer than {NAME_LENGTH:,} characters"


class Cleaned(NamedTuple):
    tables: Tables
    read: int
    merged: int
    skipped: Counter[str]


def clean(new: Collection, old: Tables | None = None) -> Cleaned:
    """Adds `new` to `old`. The result does not depend on the order of the rows."""
    rows, skipped = _valid(new.assignments)
    if not rows.height and not old:
        reasons = "".join(f" {count:,} skipped: {reason}." for reason, count in skipped.items())
        raise InvalidArgumentError(f"There is no assignment to import.{reasons}")
    pairs = _filled(new.friendships).filter(pl.col("user") != pl.col("friend"))
    friendships = pairs.filter(pl.all_horizontal(pl.all().str.len_chars() <= NAME_LENGTH))
    named = _filled(new.likes)
    likes = named.filter(pl.col("user").str.len_chars() <= NAME_LENGTH)
    aliases = _filled(new.aliases)
    skipped["friendship without two different users"] = len(new.friendships) - len(pairs)
    skipped["like without a user or a name"] = len(new.likes) - len(named)
    skipped["alias without a tag or a name"] = len(new.aliases) - len(aliases)
    skipped[_LONG_NAME] += len(pairs) - len(friendships) + len(named) - len(likes)
    titles = _filled(new.titles).group_by("item").agg(pl.col("title").min())
    aliases = alias_rules.combine(aliases, old.aliases if old else None)
    draft = Draft(rows, friendships, likes, titles, aliases)
    if old:
        draft = _on_top_of(from_tables(old), draft)
    tables = to_tables(draft)
    if new.assignments.is_empty():  # social data alone, so those are the rows to account for
        merged = len(draft.friendships) + len(draft.likes)
        merged -= len(tables.friendships) + len(tables.likes)
    else:
        merged = rows.height + (len(old.assignments) if old else 0) - len(tables.assignments)
    return Cleaned(tables, len(new.assignments), max(merged, 0), +skipped)


def _on_top_of(old: Draft, new: Draft) -> Draft:
    return new._replace(
        assignments=old.assignments.followed_by(new.assignments),
        friendships=pl.concat([old.friendships, new.friendships]),
        likes=pl.concat([old.likes, new.likes]),
        titles=pl.concat([old.titles.join(new.titles, "item", how="anti"), new.titles]),
    )


def _filled(table: pl.DataFrame) -> pl.DataFrame:
    cells = pl.all().str.strip_chars()
    return table.select(pl.when(cells != "").then(cells)).drop_nulls()


def _valid(table: pl.DataFrame) -> tuple[Assignments, Counter[str]]:
    with ThreadPoolExecutor() as pool:
        columns = table.select(Assignments._fields).get_columns()
        rows = Assignments(*pool.map(_encoded, columns, (_trimmed, _trimmed, _normalised)))
    user, item, tag = rows
    faults = [
        ("no tag", tag, tag.texts.is_null()),
        ("no item", item, item.texts.is_null()),
        (f"tag longer than {TAG_LENGTH} characters", tag, tag.texts.str.len_chars() > TAG_LENGTH),
        (_LONG_NAME, item, item.texts.str.len_chars() > NAME_LENGTH),
        (_LONG_NAME, user, user.texts.str.len_chars() > NAME_LENGTH),
    ]
    skipped: Counter[str] = Counter()
    bad = np.zeros(rows.height, bool)
    for reason, column, test in faults:
        if test.any():
            found = column.rows_where(test) & ~bad
            skipped[reason] += int(found.sum())
            bad |= found
    return rows.where(~bad) if bad.any() else rows, +skipped


def _encoded(column: pl.Series, tidy: Callable[[pl.Series], pl.Series]) -> Encoded:
    codes, texts = Encoded.of(column)
    return Encoded(codes, tidy(texts).replace("", None))


def _trimmed(names: pl.Series) -> pl.Series:
    return names.str.strip_chars()


def _normalised(tags: pl.Series) -> pl.Series:
    return pl.Series([tag and normalise_tag(tag) for tag in tags.to_list()], dtype=pl.String)
