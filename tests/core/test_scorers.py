import math

import numpy as np
import pytest

from tagsense.core.arrays import Rows
from tagsense.core.scorers import score_senses
from tagsense.core.senses import SenseTable
from tagsense.v1.contextualisation_pb2 import SCORER_COSINE, SCORER_DOT

SF, BOOKS, SCI_FI, NOVELS, FILMS, OTHER = range(6)
TABLE = SenseTable(
    keys=np.array([SF], np.int32),
    labels=np.array([NOVELS, FILMS], np.int32),
    starts=np.array([0, 2]),
    items=np.array([3, 1]),
    members=Rows.from_lists(
        [[(NOVELS, 0.64143), (BOOKS, 0.35857)], [(FILMS, 0.884736), (SCI_FI, 0.115264)]]
    ),
)


def score(profile, cosine, tag=SF):
    profiles = Rows.from_lists([sorted(profile.items())])
    return score_senses(
        TABLE,
        np.array([tag], np.int32),
        profiles,
        np.zeros(1, np.int32),
        6,
        SCORER_COSINE if cosine else SCORER_DOT,
    )


def test_worked_example(either_kernel):
    assert score({BOOKS: 0.3, SCI_FI: 0.7}, False).scores == pytest.approx([0.107571, 0.0806848])


@pytest.mark.parametrize("own_weight", [0.01, 0.5, 1e12])
def test_cosine_leaves_the_tag_itself_out(own_weight, either_kernel):
    found = score({SF: own_weight, BOOKS: 0.3, SCI_FI: 0.7}, True)
    expected = 0.107571 / math.hypot(0.3, 0.7) / math.hypot(0.64143, 0.35857)
    assert found.scores[0] == pytest.approx(expected)
    assert found.confidences.sum() == pytest.approx(1)


def test_no_evidence_gives_the_most_common_sense(either_kernel):
    found = score({OTHER: 1.0}, True)
    assert (found.best[0], found.informed[0], found.confidences.tolist()) == (
        0,
        False,
        pytest.approx([0.75, 0.25]),
    )


def test_a_tag_without_senses_has_no_best(either_kernel):
    assert score({SF: 1.0}, True, tag=OTHER).best.tolist() == [-1]


def test_a_faint_match_is_not_a_sure_one():
    found = score({OTHER: 1000, SCI_FI: 0.001}, True)
    assert (found.best[0], found.confidences[1]) == (1, pytest.approx(0.25, abs=0.001))
