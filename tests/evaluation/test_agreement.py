from statistics import harmonic_mean, mean

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from tagsense.evaluation.agreement import adjusted_rand_index, b_cubed, joint_counts

labellings = st.lists(st.tuples(st.integers(0, 5), st.integers(0, 3)), min_size=1, max_size=40)


@given(labellings)
@example([(0, 0), (1, 1), (2, 2)])
@example([(1, 0), (1, 0)])
def test_ari_is_scikit_learns(rows):
    found, true = np.array(rows).T
    expected = adjusted_rand_score(true, found)
    assert adjusted_rand_index(joint_counts(found, true)) == pytest.approx(expected)


def test_ari_does_not_overflow():
    found, true = np.arange(600_000) % 2, np.arange(600_000) % 4
    assert adjusted_rand_index(joint_counts(found, true)) == pytest.approx(0.5, abs=1e-5)


@given(labellings)
def test_b_cubed_is_its_definition(rows):
    found, true = np.array(rows).T
    precision = mean(rows.count(row) / list(found).count(row[0]) for row in rows)
    recall = mean(rows.count(row) / list(true).count(row[1]) for row in rows)
    assert b_cubed(joint_counts(found, true)) == pytest.approx(harmonic_mean([precision, recall]))
