"""Derives a folksonomy's arrays from the stored tables."""

import numpy as np
import polars as pl
from scipy import sparse

from tagsense.core.arrays import Array, Rows, flatten, starts_of
from tagsense.core.tables import Tables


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
    return arrays


def _rows(name: str, matrix: sparse.csr_array) -> dict[str, Array]:
    rows = Rows(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), matrix.data)
    return flatten(rows, name)


def _names(name: str, column: pl.Series) -> dict[str, Array]:
    return {
        f"{name}.text": np.frombuffer(column.str.join("").item().encode(), np.uint8),
        f"{name}.starts": starts_of(column.str.len_bytes().to_numpy()),
    }
