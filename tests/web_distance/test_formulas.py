from math import isfinite

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tagsense.v1 import web_distance_pb2 as pb
from tagsense.web_distance.formulas import judge

WORKED = 46_700_000, 12_200_000, 2_630_000, 8_058_044_651


def judged(counts, formula=pb.FORMULA_NGD):
    a, b, both, pages = (pb.PageCount(pages=count) for count in counts)
    return judge(pb.Distance(count_a=a, count_b=b, count_both=both, count_all=pages), formula)


@pytest.mark.parametrize(
    ("counts", "outcome", "ngd", "ctag"),
    [
        (WORKED, pb.OUTCOME_MEASURED, 0.443056, -0.204925),
        ((10, 20, 0, 1000), pb.OUTCOME_NEVER_TOGETHER, None, -0.5),
        ((0, 20, 0, 1000), pb.OUTCOME_UNKNOWN, None, None),
        ((10, 20, None, 1000), pb.OUTCOME_UNKNOWN, None, None),
        ((10, 100, 50, 1000), pb.OUTCOME_INCONSISTENT, 0.5, 0),
        ((100, 5000, 10, 1000), pb.OUTCOME_INCONSISTENT, 2, -0.09),
    ],
)
def test_outcomes_and_values(counts, outcome, ngd, ctag):
    for formula, value in (pb.FORMULA_NGD, ngd), (pb.FORMULA_CTAG, ctag):
        assert judged(counts, formula)[:2] == (outcome, pytest.approx(value, abs=1e-6))


@given(st.tuples(*[st.sampled_from([0, 1, 2, 7, 10**15 - 1, 10**15])] * 4))
def test_any_counts_give_a_finite_symmetric_value_or_a_reason(counts):
    outcome, value, note = judged(counts)
    assert judged((counts[1], counts[0], *counts[2:]))[:2] == (outcome, value)
    assert bool(note) == (outcome != pb.OUTCOME_MEASURED)
    if outcome in (pb.OUTCOME_MEASURED, pb.OUTCOME_INCONSISTENT):
        assert isfinite(value)
        assert value >= 0
    else:
        assert value is None
