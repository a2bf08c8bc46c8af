import hashlib
import re
from collections import Counter

import polars as pl
import pytest

from tagsense.catalog import demo
from tagsense.catalog.collection import COLUMNS

TABLES = [name for name in COLUMNS if name != "aliases"]

AMBIGUOUS = {"apple", "architecture", "bridge", "opera", "sf", "soap", "sun", "tube", "wine", "xp"}


@pytest.fixture(scope="module")
def collection():
    return demo.generate()


@pytest.fixture(scope="module")
def senses():
    return demo.true_senses()


def tags_of(collection, column, values):
    return Counter(collection.assignments.filter(pl.col(column).is_in(list(values)))["tag"])


def friends_of(collection, user):
    return collection.friendships.filter(user=user)["friend"].to_list()


def test_is_the_same_everywhere(collection):
    # A deliberate change to the generator changes this digest, and the documentation's examples.
    text = "".join(getattr(collection, name).write_csv() for name in TABLES)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "0344db502454d0ca"


@pytest.mark.parametrize("name", TABLES)
def test_tables_are_clean(collection, name):
    table = getattr(collection, name)
    assert table.schema == dict.fromkeys(COLUMNS[name], pl.String)
    assert table.drop_nulls().n_unique() == table.height > 0


def test_size_and_label(collection):
    assignments = collection.assignments
    assert 15_000 <= assignments.height == collection.rows_read <= 25_000
    assert 190 <= assignments["user"].n_unique() <= 210
    assert 2_400 <= assignments["item"].n_unique() <= 2_600
    assert "synthetic" in collection.notes[0]


def test_every_item_has_a_title_of_its_own(collection):
    assert sorted(collection.titles["item"]) == sorted(set(collection.assignments["item"]))
    assert collection.titles["title"].is_unique().all()


def test_use_is_long_tailed(collection):
    uses = collection.assignments["tag"].value_counts()["count"]
    assert uses.max() > 10 * uses.median()
    assert (uses == 1).sum() > 50
    taggers = collection.assignments.group_by("item").agg(pl.col("user").n_unique())["user"]
    assert taggers.median() <= 2
    assert taggers.max() >= 10


def test_ambiguous_tags_have_senses_of_unequal_share(senses):
    assert set(senses["tag"]) == AMBIGUOUS
    for (tag,), uses in senses.group_by("tag"):
        sizes = sorted(Counter(uses["sense"]).values())
        assert len(sizes) == (3 if tag == "soap" else 2), tag
        assert sizes[0] >= 20, tag
        assert sizes[-1] > 1.2 * sizes[0], tag


def test_every_use_of_an_ambiguous_tag_has_one_true_sense(collection, senses):
    used = {(item, tag) for _, item, tag in collection.assignments.rows() if tag in AMBIGUOUS}
    assert sorted(senses.select("item", "tag").rows()) == sorted(used)


@pytest.mark.parametrize(
    ("sense", "companions"),
    [
        ("science-fiction", {"sci-fi", "books", "fiction"}),
        ("san-francisco", {"sanfrancisco", "california", "travel"}),
    ],
)
def test_sf_goes_with_the_tags_of_the_examples(collection, senses, sense, companions):
    tags = tags_of(collection, "item", senses.filter(tag="sf", sense=sense)["item"])
    assert companions <= {tag for tag, _ in tags.most_common(5)}


@pytest.mark.parametrize(
    ("user", "liked", "other"),
    [("ana", "sci-fi", "sanfrancisco"), ("ben", "sanfrancisco", "sci-fi")],
)
def test_example_users_and_their_friends_agree(collection, user, liked, other):
    for circle in [user], friends_of(collection, user):
        tags = tags_of(collection, "user", circle)
        assert tags["sf"] >= 3
        assert tags[liked] > 5 * (1 + tags[other])


def test_only_friends_tell_what_the_newcomer_means(collection):
    assert tags_of(collection, "user", ["newcomer"]) == {"sf": 1, "toread": 1, "cool": 1}
    assert collection.likes.filter(user="newcomer").is_empty()
    tags = tags_of(collection, "user", friends_of(collection, "newcomer"))
    assert tags["sanfrancisco"] > 10 * (1 + tags["sci-fi"])


def test_friendships_are_mutual_and_between_known_users(collection):
    pairs = set(collection.friendships.rows())
    assert pairs == {(friend, user) for user, friend in pairs if user != friend}
    assert {user for user, _ in pairs} == set(collection.assignments["user"])


def test_every_like_has_a_word_that_is_a_tag(collection):
    tags = set(collection.assignments["tag"])
    for like in set(collection.likes["like"]):
        assert tags.intersection(re.findall(r"\w+", like.lower())), like


def test_synonyms_are_written_by_different_users(collection):
    short, long = (set(collection.assignments.filter(tag=t)["user"]) for t in ("js", "javascript"))
    assert min(len(short), len(long)) >= 3
    assert short.isdisjoint(long)
