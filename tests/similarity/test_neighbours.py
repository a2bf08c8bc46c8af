import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tagsense.client import requests
from tagsense.core.configuration import complete_similarity
from tagsense.similarity.neighbours import Measure
from tests.similarity import reference
from tests.support import WORKED_EXAMPLE, assignments, folksonomy_of

METRICS = ["matching", "overlap", "jaccard", "dice", "cosine"]
WORKED_VALUES = {
    "projection": [2, 1, 0.6667, 0.8, 0.8165],
    "distributional": [0.4055, 1, 0.2696, 0.4247, 0.7071],
}


def all_neighbours(rows, k, **options):
    folksonomy = folksonomy_of(rows)
    tags = np.arange(len(folksonomy.tags), dtype=np.int32)
    found = Measure(folksonomy, complete_similarity(requests.similarity(options))).top(tags, k).rows
    return {
        folksonomy.tags[tag]: {n.tag: n.weight for n in folksonomy.weighted_tags(*found.row(tag))}
        for tag in tags
    }


@pytest.mark.parametrize("aggregation", WORKED_VALUES)
def test_worked_example(aggregation, either_kernel):
    found = [
        all_neighbours(WORKED_EXAMPLE, 5, metric=metric, aggregation=aggregation)
        for metric in METRICS
    ]
    weights = [neighbours["recommender"]["research"] for neighbours in found]
    assert weights == pytest.approx(WORKED_VALUES[aggregation], abs=5e-5)


@pytest.mark.parametrize("space", ["items", "users"])
@pytest.mark.parametrize("aggregation", WORKED_VALUES)
@pytest.mark.parametrize("metric", METRICS)
@settings(max_examples=15)
@given(rows=assignments(), k=st.integers(1, 15))
def test_matches_the_definitions_and_the_tie_rule(metric, aggregation, space, rows, k):
    options = {"metric": metric, "aggregation": aggregation, "space": space}
    for tag, found in all_neighbours(rows, k, **options).items():
        expected = dict(reference.neighbours(rows, tag, k, **options))
        assert list(found) == list(expected)
        assert found == pytest.approx(expected, abs=1e-11)
