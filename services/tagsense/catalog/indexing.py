"""Derives a folksonomy's arrays from the stored tables."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import polars as pl
from scipy import sparse

from tagsense.catalog.encoding import sorted_set
from tagsense.core.arrays import Array, Rows, flatten, starts_of
from tagsense.core.likes import match_like
from tagsense.core.tables import Tables
from tagsense.core.text import normalise_tag


def index(tables: Tables) -> dict[str, Array]:
    tags, items, users = (
        tables.assignments[c].fill_null(-1).to_numpy() for c in ("tag", "item", "user")
    )
    sizes = {"tag": len(tables.tags), "item": len(tables.items), "user": len(tables.users)}
    known = users >= 0 if tables.assignments["user"].has_nulls() else slice(None)
    by_tag = np.searchsorted(tags, np.arange(sizes["tag"] + 1, dtype=np.int32))

    def by_tag_and_back(kind: str, rows: Array, columns: Array) -> dict[str, Array]:
        starts = np.searchsorted(rows, np.arange(sizes["tag"] + 1, dtype=np.int32)).astype(np.int32)
        cells = np.ones(len(rows), np.int32), columns, starts
        # Transposing sorts, after which repeats are adjacent.
        back = sparse.csr_array(cells, shape=(sizes["tag"], sizes[kind])).tocsc()
        back.sum_duplicates()
        return _rows(f"{kind}_tags", back) | _rows(f"tag_{kind}s", back.tocsr())

    def taggers() -> dict[str, Array]:
        item, user = sorted_set([items[known], users[known]], [sizes["item"], sizes["user"]])
        rows = Rows(
            starts_of(np.bincount(item, minlength=sizes["item"])),
            user,
            np.ones(len(user), np.int32),
        )
        return flatten(rows, "item_users")

    with ThreadPoolExecutor() as pool:
        parts = [pool.submit(by_tag_and_back, "item", tags, items), pool.submit(taggers)]
        arrays = {"uses": np.diff(by_tag)} | by_tag_and_back("user", tags[known], users[known])
        arrays |= parts[0].result() | parts[1].result()
    for name, column in [
        ("tags", tables.tags["name"]),
        ("items", tables.items["name"]),
        ("titles", tables.items["title"].fill_null("")),
        ("users", tables.users["name"]),
        ("aliases", tables.aliases["alias"]),
        ("alias_tags", tables.aliases["tag"]),
    ]:
        arrays |= _names(name, column)
    pairs = tables.friendships["user"].to_numpy(), tables.friendships["friend"].to_numpy()
    friends = sparse.csr_array(
        (np.ones(len(pairs[0]), np.int32), pairs), shape=(sizes["user"],) * 2
    )
    return arrays | _rows("friends", friends + friends.T) | _rows("user_likes", _liked_tags(tables))


def _liked_tags(tables: Tables) -> sparse.csr_array:
    likes = tables.likes
    ids = {name: tag for tag, name in enumerate(tables.tags["name"])} if len(likes) else {}
    ids |= {alias: ids[tag] for tag, alias in tables.aliases.rows() if tag in ids}
    matches = {
        like: match_like(like, lambda name: ids.get(normalise_tag(name)))
        for like in set(likes["like"])
    }
    cells = np.array(
        [(user, tag) for user, like in likes.rows() for tag in matches[like]], np.int32
    ).reshape(-1, 2)
    shape = len(tables.users), len(tables.tags)
    return sparse.csr_array((np.ones(len(cells), np.int32), tuple(cells.T)), shape=shape)


def _rows(name: str, matrix: sparse.csr_array) -> dict[str, Array]:
    rows = Rows(
        matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32, copy=False), matrix.data
    )
    return flatten(rows, name)


def _names(name: str, column: pl.Series) -> dict[str, Array]:
    return {
        f"{name}.text": np.frombuffer(column.str.join("").item().encode(), np.uint8),
        f"{name}.starts": starts_of(column.str.len_bytes().to_numpy()),
    }
