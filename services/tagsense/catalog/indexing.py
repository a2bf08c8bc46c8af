"""Derives a folksonomy's arrays from the stored tables."""

import numpy as np
import polars as pl
from scipy import sparse

from tagsense.core.arrays import Array, Rows, flatten, starts_of
from tagsense.core.likes import match_like
from tagsense.core.tables import Tables
from tagsense.core.text import normalise_tag


def index(tables: Tables) -> dict[str, Array]:
    assignments = tables.assignments
    sizes = {"tag": len(tables.tags), "item": len(tables.items), "user": len(tables.users)}

    def counts(row: str, column: str) -> sparse.csr_array:
        pairs = assignments.select(row, column).drop_nulls()
        cells = np.ones(len(pairs), np.int32), (pairs[row].to_numpy(), pairs[column].to_numpy())
        return sparse.csr_array(cells, shape=(sizes[row], sizes[column]))

    arrays = {"uses": np.bincount(assignments["tag"].to_numpy(), minlength=sizes["tag"])}
    arrays |= _rows("item_users", counts("item", "user"))
    for kind in ("item", "user"):
        matrix = counts("tag", kind)
        arrays |= _rows(f"tag_{kind}s", matrix) | _rows(f"{kind}_tags", matrix.tocsc())
    for name, column in [
        ("tags", tables.tags["name"]),
        ("items", tables.items["name"]),
        ("titles", tables.items["title"].fill_null("")),
        ("users", tables.users["name"]),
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
    rows = Rows(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), matrix.data)
    return flatten(rows, name)


def _names(name: str, column: pl.Series) -> dict[str, Array]:
    return {
        f"{name}.text": np.frombuffer(column.str.join("").item().encode(), np.uint8),
        f"{name}.starts": starts_of(column.str.len_bytes().to_numpy()),
    }
