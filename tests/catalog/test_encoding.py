import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagsense.catalog.encoding import sorted_set


@pytest.mark.parametrize("size", [7, 8, 2**30])
@given(rows=st.lists(st.tuples(*[st.integers(-1, 6)] * 3)))
def test_sorted_set_matches_pythons(size, rows):
    columns = list(np.array(rows, np.int32).reshape(-1, 3).T)
    found = sorted_set(columns, [size] * 3)
    assert list(zip(*(column.tolist() for column in found), strict=True)) == sorted(set(rows))
