import numpy as np
import pytest

from tagsense.core.arrays import places_in


@pytest.mark.parametrize(
    ("ordered", "expected"), [([2, 5], [-1, 1, -1, 0, -1]), ([], [-1, -1, -1, -1, -1])]
)
def test_a_missing_value_has_no_place(ordered, expected):
    assert places_in(np.array(ordered, int), np.array([1, 5, 3, 2, 9])).tolist() == expected
