import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from tagsense.core.arrays import starts_of
from tagsense.core.scorers import Scores
from tagsense.evaluation.accuracy import measure, one_sense
from tagsense.evaluation.truth import Truth


def measured(rows):
    """Each row is a tag, its true sense, and the confidence in each sense found."""
    tags, senses, lists = zip(*rows, strict=True)
    flat = np.concatenate(lists)
    best = np.array([np.argmax(row) if row else -1 for row in lists])
    answers = Scores(starts_of([len(row) for row in lists]), flat, flat, best, best >= 0)
    return measure(Truth(np.array(tags), np.arange(len(rows)), np.array(senses)), answers)


def test_a_worked_example():
    scores = measured(
        [
            (1, 7, [0.95, 0.03, 0.02]),
            (2, 0, [0.6, 0.4]),
            (1, 7, [0.9, 0.06, 0.04]),
            (1, 7, [0.8, 0.1, 0.1]),
            (1, 8, [0.92, 0.05, 0.03]),  # right second
            (1, 9, [0.4, 0.35, 0.25]),  # right third
            (1, 8, [0.0, 1.0, 0.0]),
            (1, 9, [0.1, 0.1, 0.8]),
            (1, 9, []),
            (2, 0, [0.4, 0.6]),
            (3, 0, [0.6, 0.4]),
            (3, 0, [0.7, 0.3]),
        ]
    )
    ari = adjusted_rand_score([7, 7, 7, 8, 9, 8, 9, 9], [0, 0, 0, 0, 0, 1, 2, -1])
    assert scores.ari == pytest.approx(ari)
    assert scores.b_cubed == pytest.approx(2 * 5.2 * 5 / (5.2 + 5) / 8)
    assert scores.controls_whole == 1 / 2
    assert (scores.top_one, scores.top_two, scores.top_three) == (5 / 8, 6 / 8, 7 / 8)
    assert (scores.confident_share, scores.confident_accuracy) == (4 / 7, 3 / 4)
    bands = [(band.low, band.answers, band.accuracy) for band in scores.reliability]
    assert bands == [(0, 1, 0), (0.7, 2, 1), (0.9, 3, 2 / 3), (0.99, 1, 1)]
    assert scores.reliability[2].confidence == pytest.approx((0.95 + 0.9 + 0.92) / 3)


def test_a_sense_that_no_row_was_given_is_never_right():
    scores = measured([(1, 0, [0.1, 0.7, 0.2]), *[(1, 1, [0.1, 0.7, 0.2])] * 2])
    assert scores.top_three == 2 / 3


def test_what_cannot_be_measured_is_absent():
    unanswered = measured([(1, 0, []), (1, 1, [])])
    present = {field.name: value for field, value in unanswered.ListFields()}
    zeros = dict.fromkeys(["ari", "top_one", "top_two", "top_three"], 0)
    assert present == zeros | {"b_cubed": 2 / 3}
    assert [f.name for f, _ in measured([(1, 0, [1.0])]).ListFields()] == ["controls_whole"]


def test_the_baseline_is_the_most_common_sense():
    truth = Truth(np.array([1, 1, 1, 1, 2, 2]), np.arange(6), np.array([0, 0, 0, 1, 5, 5]))
    scores = measure(truth, one_sense(6))
    assert (scores.ari, scores.controls_whole, scores.top_three) == (0, 1, 3 / 4)
    assert scores.b_cubed == pytest.approx(2 * 0.625 / 1.625)
