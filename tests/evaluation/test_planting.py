import numpy as np
import polars as pl
import pytest

from tagsense.catalog.cleaning import clean
from tagsense.catalog.collection import Collection
from tagsense.catalog.indexing import index
from tagsense.core.errors import FailedPreconditionError
from tagsense.core.folksonomy import Folksonomy
from tagsense.evaluation.planting import plant


def topics(count, items):
    """Each topic has three tags, which are on all of its items and no others."""
    return [
        (None, f"{topic}/{item}", f"{topic}{letter}")
        for topic in range(count)
        for item in range(items)
        for letter in "abc"
    ]


def planted(rows, seed=0):
    table = pl.DataFrame(rows, Collection().assignments.schema, orient="row")
    tables = clean(Collection(table)).tables
    original = Folksonomy(index(tables))
    return original, *plant(original, tables, seed)


def test_pseudo_tags_merge_tags_that_share_no_item():
    rare = [(None, f"rare/{item}", f"rare{tag}") for item in range(29) for tag in range(50)]
    original, copy, truth = planted(topics(150, 30) + rare)
    ambiguous, controls = truth.by_tag()
    assert len(ambiguous) == len(controls) == 80
    assert {len(rows) for rows in ambiguous} == {60, 90}
    assert {len(rows) for rows in controls} == {30}
    assert copy.uses.sum() == original.uses.sum()
    assert len(copy.tags) == len(original.tags) - len(set(truth.senses)) + 160
    for rows in ambiguous + controls:
        assert sorted(truth.items[rows]) == list(copy.tag_items.row(truth.tags[rows[0]])[0])
        for part in set(truth.senses[rows]):
            assert list(truth.items[truth.senses == part]) == list(original.tag_items.row(part)[0])


def test_the_seed_decides_and_the_order_of_rows_does_not():
    rows = topics(20, 30)
    assert np.array_equal(planted(rows)[2], planted(rows[::-1])[2])
    assert not np.array_equal(planted(rows)[2], planted(rows, seed=1)[2])


def test_a_small_dataset_lends_rarer_tags():
    assert [len(tags) for tags in planted(topics(10, 12))[2].by_tag()] == [6, 6]


@pytest.mark.parametrize(
    "rows",
    [topics(40, 9), topics(4, 50), [(None, f"{n // 40}", f"t{n % 40}") for n in range(1600)]],
    ids=["rare tags", "few tags", "every pair shares an item"],
)
def test_too_small_a_dataset_is_refused(rows):
    with pytest.raises(FailedPreconditionError, match=r"too small.*--gold"):
        planted(rows)
