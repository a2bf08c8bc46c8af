from contextlib import nullcontext
from unittest.mock import patch

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagsense.catalog.encoding import Encoded, sorted_set


@pytest.mark.parametrize("size", [7, 8, 2**30])
@given(rows=st.lists(st.tuples(*[st.integers(-1, 6)] * 3)))
def test_sorted_set_matches_pythons(size, rows):
    columns = list(np.array(rows, np.int32).reshape(-1, 3).T)
    found = sorted_set(columns, [size] * 3)
    assert list(zip(*(column.tolist() for column in found), strict=True)) == sorted(set(rows))


@pytest.mark.parametrize("collide", [False, True])
@given(cells=st.lists(st.none() | st.text("ab", max_size=2)))
def test_encoding_keeps_every_cell_even_if_hashes_collide(collide, cells):
    def poor_hash(column):
        return column.str.len_bytes().fill_null(0).cast(pl.UInt64)

    with patch.object(pl.Series, "hash", poor_hash) if collide else nullcontext():
        codes, texts = Encoded.of(pl.Series(cells, dtype=pl.String))
    assert texts.gather(codes).to_list() == cells
    assert collide or len(texts) == len(set(cells))
