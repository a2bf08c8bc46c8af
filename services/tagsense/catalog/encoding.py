"""Columns of text as numbers, so that each distinct text is cleaned and sorted only once."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import polars as pl

from tagsense.core.arrays import Array


class Encoded(NamedTuple):
    codes: Array  # by row: a place among the texts
    texts: pl.Series  # may repeat; null where a cell is missing or blank

    @classmethod
    def of(cls, column: pl.Series, clean: Callable[[pl.Series], pl.Series]) -> "Encoded":
        categories = pl.Categories.random()
        coded = column.cast(pl.Categorical(categories))
        texts = clean(categories.to_series()).replace("", None).extend_constant(None, 1)
        return cls(coded.to_physical().fill_null(len(texts) - 1).to_numpy(), texts)

    def where(self, rows: Array) -> "Encoded":
        return self._replace(codes=self.codes[rows])

    def rows_where(self, test: pl.Series) -> Array:
        """By row, from a test of the texts."""
        return np.asarray(test.fill_null(False).to_numpy()[self.codes])

    def numbered(self, *more: pl.Series) -> tuple[Array, pl.Series]:
        """The texts in use, and `more`, in order; and each row's place there, or -1."""
        used = np.zeros(len(self.texts), bool)
        used[self.codes] = True
        texts = pl.concat([self.texts.clone().scatter(np.flatnonzero(~used), None), *more])
        order = texts.arg_sort(nulls_last=True)[: len(texts) - texts.null_count()]
        ordered = texts.gather(order)
        new = ordered.ne_missing(ordered.shift())
        places = np.full(len(texts), -1, np.int32)
        places[order.to_numpy()] = new.cum_sum().to_numpy() - 1
        return places[self.codes], ordered.filter(new).alias("name")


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
    keys = keys[np.append(True, keys[1:] != keys[:-1])[: len(keys)]]
    distinct: list[Array] = []
    for width in reversed(widths):
        distinct.insert(0, (keys.astype(np.int32) & (1 << width) - 1) - 1)
        keys >>= width
    return distinct
