"""Columns of text as numbers, so that each distinct text is cleaned and sorted only once."""

from typing import NamedTuple

import numpy as np
import polars as pl

from tagsense.core.arrays import Array

_HASHED_AT_ONCE = 1 << 17


class Encoded(NamedTuple):
    codes: Array  # by row: a place among the texts
    texts: pl.Series  # may repeat, be unused, or be null

    @classmethod
    def of(cls, column: pl.Series) -> "Encoded":
        codes, firsts = _group_by_hash(column)
        texts = column.gather(firsts)
        # A row that only shares its hash with the first of its group gets a text of its own.
        differs = pl.lit(texts).gather("code").ne_missing(pl.col("text"))
        rows = pl.LazyFrame({"code": codes, "text": column})
        strays = rows.select(differs).collect(engine="streaming").to_series().arg_true()
        codes[strays.to_numpy()] = len(texts) + np.arange(len(strays))
        return cls(codes, pl.concat([texts, column.gather(strays)]))

    def followed_by(self, other: "Encoded") -> "Encoded":
        codes = np.concatenate([self.codes, other.codes])
        codes[len(self.codes) :] += len(self.texts)
        return Encoded(codes, pl.concat([self.texts, other.texts]))

    def rows_where(self, test: pl.Series) -> Array:
        """By row, from a test of the texts."""
        return np.asarray(test.fill_null(False).to_numpy()[self.codes])

    def in_use(self) -> pl.Series:
        """The texts, with null for those that no row has."""
        used = np.zeros(len(self.texts), bool)
        used[self.codes] = True
        return self.texts.clone().scatter(np.flatnonzero(~used), None)

    def numbered(self, *more: pl.Series) -> tuple[Array, pl.Series]:
        """The texts in use, and `more`, in order; and each row's place there, or -1."""
        texts = pl.concat([self.in_use(), *more])
        # With a second key polars sorts copies of the texts, which is quicker than `arg_sort`.
        table = texts.to_frame("name").with_row_index().drop_nulls().sort("name", "index")
        new = table["name"].ne_missing(table["name"].shift())
        places = np.full(len(texts), -1, np.int32)
        places[table["index"].to_numpy()] = new.cum_sum().to_numpy() - 1
        return places[self.codes], table["name"].filter(new)


def _group_by_hash(column: pl.Series) -> tuple[Array, Array]:
    """Each row's group, and each group's first row.

    Sorting numbers that hold a hash and a row is several times quicker than filling a hash table.
    """
    row_bits = len(column).bit_length()
    keys = np.arange(len(column), dtype=np.uint64)
    for start in range(0, len(keys), _HASHED_AT_ONCE):
        part = slice(start, start + _HASHED_AT_ONCE)
        keys[part] |= column[part].hash().to_numpy() << row_bits
    keys.sort()
    rows = _pop_bits(keys, row_bits)
    new = _starts_a_run(keys)
    groups = np.empty(len(rows), np.int32)
    groups[rows] = np.cumsum(new, out=keys)
    groups -= 1
    return groups, rows[new]


def sorted_set(columns: list[Array], sizes: list[int]) -> list[Array]:
    """The distinct rows of columns of numbers from -1, in order."""
    widths = [size.bit_length() for size in sizes]
    if sum(widths) > 63:
        table = pl.DataFrame(columns)
        return [column.to_numpy() for column in table.unique().sort(table.columns)]
    # One number a row sorts many times faster than several columns do.
    keys = np.zeros(len(columns[0]), np.int64)
    for column, width in zip(columns, widths, strict=True):
        keys <<= width
        keys += column
        keys += 1
    keys.sort()
    keys = keys[_starts_a_run(keys)]
    distinct = [_pop_bits(keys, width) for width in reversed(widths)]
    for column in distinct:
        column -= 1
    return distinct[::-1]


def _pop_bits(keys: Array, width: int) -> Array:
    """Shifts the lowest bits out of `keys`, and returns them."""
    bits = keys.astype(np.int32)
    bits &= (1 << width) - 1
    keys >>= width
    return bits


def _starts_a_run(keys: Array) -> Array:
    new = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=new[1:])
    return new
