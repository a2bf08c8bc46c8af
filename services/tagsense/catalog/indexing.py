"""Derives a folksonomy's arrays from the stored tables."""

import numpy as np
import polars as pl
from scipy import sparse

from tagsense.core.arrays import Array, Rows, starts_of
from tagsense.core.tables import Tables


def index(tables: Tables) -> dict[str, Array]:
    assignments, tag_count = tables.assignments, len(tables.tags)
    arrays = {"uses": np.bincount(assignments["tag"].to_numpy(), minlength=tag_count)}
    for kind, names in [("item", tables.items), ("user", tables.users)]:
        pairs = assignments.select("tag", kind).drop_nulls()
        ones = np.ones(len(pairs), np.int32)
        positions = (pairs["tag"].to_numpy(), pairs[kind].to_numpy())
        matrix = sparse.csr_array((ones, positions), shape=(tag_count, len(names)))
        arrays |= _rows(matrix).named(f"tag_{kind}s") | _rows(matrix.tocsc()).named(f"{kind}_tags")
    for name, column in [
        ("tags", tables.tags["name"]),
        ("items", tables.items["name"]),
        ("titles", tables.items["title"].fill_null("")),
        ("users", tables.users["name"]),
    ]:
        arrays |= _names(name, column)
    return arrays


def _rows(matrix: sparse.csr_array) -> Rows:
    return Rows(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), matrix.data)


def _names(name: str, column: pl.Series) -> dict[str, Array]:
    return {
        f"{name}.text": np.frombuffer(column.str.join("").item().encode(), np.uint8),
        f"{name}.starts": starts_of(column.str.len_bytes().to_numpy()),
    }
