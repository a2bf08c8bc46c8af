import numpy as np
import polars as pl
import pytest
from sklearn.metrics import ndcg_score

from tagsense.evaluation.recommendation import quality, split


def test_quality_matches_scikit_learn():
    ranked, relevant = np.arange(10), [1, 4, 17]
    truth = np.isin(np.arange(20), relevant)
    expected = (0.2, 2 / 3, ndcg_score([truth], [-np.arange(20)], k=10))
    assert quality(ranked, relevant) == pytest.approx(expected)


def test_no_tag_of_a_test_user_stays_on_a_test_item():
    rows = [(tag, item, user) for tag in range(3) for item in range(10) for user in range(4)]
    training, held_out = split(pl.DataFrame(rows, ["tag", "item", "user"], orient="row"), 0)
    assert held_out["user"].value_counts()["count"].to_list() == [2] * 4
    assert training.join(held_out, ["user", "item"]).is_empty()
    assert len(training) == 3 * 8 * 4
