from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tagsense.client import requests
from tagsense.clustering import methods
from tagsense.core import blocks
from tagsense.core.configuration import complete
from tests.clustering import reference
from tests.support import assignments, folksonomy_of


def build(folksonomy, **options):
    configuration = complete(requests.configuration({"method": "ctag", **options}))
    return blocks.finish(methods.build(folksonomy, configuration))


@settings(max_examples=25)
@given(
    rows=assignments(items=25, tags=20, most=120),
    t1=st.integers(1, 6),
    t2=st.integers(0, 4),
    metric=st.sampled_from(["jaccard", "overlap", "cosine"]),
)
def test_senses_match_networkx(rows, t1, t2, metric):
    folksonomy = folksonomy_of(rows)
    table = build(folksonomy, t1=t1, t2=t2, metric=metric)
    for tag, uses in Counter(tag for _, _, tag in set(rows)).items():
        senses = table.messages(folksonomy, folksonomy.tag_id(tag))
        expected = reference.senses(rows, tag, t1, t2, metric=metric) if uses > 1 else {}
        assert len(senses) == len(expected)
        for sense in senses:
            weights = {member.tag: member.weight for member in sense.tags}
            assert weights == pytest.approx(expected[frozenset(weights)])
            assert weights[sense.label] == max(weights.values())
        shares = [sense.share for sense in senses]
        assert shares == sorted(shares, reverse=True)
        assert sum(shares) == pytest.approx(1 if senses else 0)


def test_the_number_of_cores_changes_nothing(monkeypatch):
    rows = [("u", f"i{n % 701}", f"t{n * n % 1201}") for n in range(6000)]
    builds = []
    for cores in (1, 5):
        monkeypatch.setattr(blocks, "cores", lambda cores=cores: cores)
        builds.append({k: v.tobytes() for k, v in build(folksonomy_of(rows)).arrays().items()})
    assert builds[0] == builds[1]


def test_movielens_reproduces_the_published_figures(client, data):
    client.import_file(data / "hetrec-movielens", name="ml", build=False)
    for metric, published in [("overlap", 10.15), ("jaccard", 8.62), ("cosine", 8.72)]:
        built = client.build(dataset="ml", method="ctag", metric=metric)
        assert built.senses / built.tags == pytest.approx(published, rel=0.1)
    stats = client.stats(dataset="ml")
    assert (stats.dataset.users, stats.dataset.items) == (2113, 5908)
    assert stats.assignments_per_user.mean == pytest.approx(22.7, abs=0.05)
    assert stats.assignments_per_item.mean == pytest.approx(8.1, abs=0.05)


def test_delicious_sf_is_a_city_and_a_genre(client, data):
    client.import_file(data / "hetrec-delicious", name="delicious", build=False)
    senses = client.senses("sf", dataset="delicious", method="ctag").senses
    sense_of = {member.tag: sense.id for sense in senses for member in sense.tags}
    assert (
        sense_of["sanfrancisco"] == sense_of["bayarea"] != sense_of["scifi"] == sense_of["fiction"]
    )
