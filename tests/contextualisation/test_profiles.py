from math import log

import pytest

from tagsense.client import requests
from tagsense.contextualisation.profiles import Notes, find_profiles
from tests.support import WORKED_EXAMPLE, folksonomy_of

FOLKSONOMY = folksonomy_of([*WORKED_EXAMPLE, ("carol", "ir", "research")])


def bm25(tf, length, mean):
    return tf * 3 / (tf + 2 * (0.25 + 0.75 * length / mean))


@pytest.mark.parametrize(
    ("asked", "weighting", "expected"),
    [
        ({"user": "alice"}, "TF", [1, 3, 1]),
        ({"user": "alice"}, "TFIDF", [log(1.5), 3 * log(1.5), 0]),
        ({"user": "alice"}, "BM25", [bm25(tf, 5, 10 / 3) * log(1.5) for tf in (1, 3, 0)]),
        ({"item": "umap"}, "TFIDF", [2 * log(3), 0, log(1.5)]),
        ({"item": "umap"}, "BM25", [bm25(2, 5, 10 / 3) * log(3), 0, bm25(1, 5, 10 / 3) * log(1.5)]),
        ({"profile": "Research=0.5,conference,research=2"}, "TF", [1, 2.5]),
    ],
)
def test_weightings(asked, weighting, expected):
    profiles = [requests.profile(asked), requests.profile({"user": "carol"})]
    found = find_profiles(FOLKSONOMY, profiles, requests.scoring({"weighting": weighting}), Notes())
    assert found.tags.row(0)[1].tolist() == pytest.approx(expected)
