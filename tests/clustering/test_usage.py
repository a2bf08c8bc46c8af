from collections import Counter

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.metrics import adjusted_rand_score

from tagsense.catalog import demo as demo_data
from tagsense.client import requests
from tagsense.clustering import describing, grouping, methods
from tagsense.core import blocks
from tagsense.core.arrays import Rows, starts_of
from tagsense.core.configuration import complete
from tagsense.core.errors import FailedPreconditionError, InvalidArgumentError
from tests.support import WORKED_EXAMPLE, assignments, folksonomy_of, write_rows


def build(folksonomy):
    return blocks.finish(methods.build(folksonomy, complete(requests.configuration({}))))


@pytest.mark.parametrize("seed", range(8))
def test_seeding_matches_scipys_average_linkage(seed):
    points = np.random.default_rng(seed).standard_normal((60, 12)).astype(np.float32)
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    expected = fcluster(linkage(points, "average", "cosine"), 0.85, "distance")
    similar = points @ points.T * (1 - np.eye(60, dtype=np.float32))
    assert adjusted_rand_score(expected, grouping._seed(similar, 0.15)) == 1


@pytest.mark.parametrize("most", [1, 5, 40])
def test_selecting_the_heaviest_matches_sorting(most):
    chance = np.random.default_rng(most)
    starts = starts_of([0, *chance.integers(0, 60, 50)])
    rows = Rows(starts, np.arange(starts[-1]), chance.integers(-5, 5, starts[-1]))
    np.testing.assert_equal(describing._heaviest(rows, most), rows.heaviest(most))


@settings(max_examples=40)
@given(assignments(items=60, tags=12, most=200))
def test_any_collection_gets_well_formed_senses(rows):
    folksonomy = folksonomy_of(rows)
    found = build(folksonomy)
    for tag, uses in Counter(tag for _, _, tag in set(rows)).items():
        senses = found.messages(folksonomy, folksonomy.tag_id(tag))
        items = {item for _, item, name in rows if name == tag}
        assert sum(sense.items for sense in senses) == (len(items) if uses > 1 else 0)
        labels = [group.label for sense in senses for group in [sense, *sense.contexts]]
        assert len(labels) == len(set(labels))
        for sense in senses:
            assert {item.id for item in sense.examples} <= items
            assert len(sense.contexts) != 1
            assert sum(context.items for context in sense.contexts) <= sense.items


def test_the_number_of_cores_changes_nothing(monkeypatch):
    folksonomy = folksonomy_of(demo_data.generate().assignments.rows())
    builds = []
    for cores in (1, 5):
        monkeypatch.setattr(blocks, "cores", lambda cores=cores: cores)
        builds.append({name: array.tobytes() for name, array in build(folksonomy).arrays().items()})
    assert builds[0] == builds[1]


def test_the_demos_planted_senses_are_found(demo, tmp_path):
    demo.export(tmp_path / "out.parquet", dataset="demo")
    truth = demo_data.true_senses()
    rows = truth.join(pl.read_parquet(tmp_path / "out.parquet"), ["item", "tag"])
    for _, of_tag in rows.group_by("tag"):
        assert adjusted_rand_score(of_tag["sense"], of_tag["sense_id"]) > 0.85
    assert {tag.tag for tag in demo.ambiguous(dataset="demo", limit=10).tags} == set(truth["tag"])
    assert "toread" in {tag.tag for tag in demo.ambiguous(dataset="demo", vague=True).tags}


def test_a_tag_with_one_sense_has_contexts_and_is_written_plain(demo):
    (sense,) = demo.senses("python", dataset="demo").senses
    assert len(sense.contexts) > 1
    assert all(item.title for item in sense.examples)
    assert demo.resolve("python", dataset="demo", profile=["django"]).contextualised == "python"


def test_a_related_tag_is_evidence_though_no_sense_lists_it(client, tmp_path):
    items = [["bass", "guitar", "amp"], ["bass", "lake", "bait"]] * 10 + [["bass", "amp"]] * 5
    items += [["trout", "lake", "bait"], ["drums", "guitar", "amp"]] * 10
    rows = [("", f"i{number}", tag) for number, tags in enumerate(items) for tag in tags]
    client.import_file(write_rows(tmp_path / "a.csv", rows), name="d")
    best = client.resolve("bass", dataset="d", profile=["trout"]).matches[0]
    assert {member.tag for member in best.sense.tags} == {"lake", "bait"}
    assert [tag.tag for tag in best.evidence] == ["trout"]


def test_interpreted_and_compiled_scoring_agree(demo, either_kernel, tmp_path):
    demo.export(tmp_path / "out.parquet", dataset="demo", tag="soap")
    for row in pl.read_parquet(tmp_path / "out.parquet")[::25].iter_rows(named=True):
        (answer,) = [
            t for t in demo.contextualise(dataset="demo", item=row["item"]).tags if t.tag == "soap"
        ]
        assert (answer.sense_id, answer.context or None) == (row["sense_id"], row["context"])
        assert round(answer.confidence, 4) == row["confidence"]


def test_usage_needs_a_build_and_takes_no_ctag_options(client, tmp_path):
    client.import_file(write_rows(tmp_path / "a.csv", WORKED_EXAMPLE), name="d", build=False)
    with pytest.raises(FailedPreconditionError, match="tagsense build -d d --method usage"):
        client.senses("research", dataset="d")
    with pytest.raises(InvalidArgumentError, match="for --method ctag"):
        client.senses("research", dataset="d", method="usage", t1=3)
    assert client.senses("research", dataset="d", t1=3).configuration.t1 == 3


def test_real_senses_make_sense(client, data):
    client.import_file(data / "hetrec-delicious", name="d")
    assert {s.label for s in client.senses("sf", dataset="d").senses} == {"sanfrancisco", "scifi"}
    assert (
        client.resolve("sf", dataset="d", profile="books=0.3,sci-fi=0.7").contextualised
        == "sf|scifi"
    )
    assert client.senses("python", dataset="d").senses[0].share > 0.95


def test_no_real_meaning_is_shown_twice(client, data):
    client.import_file(data / "collections/stackexchange.csv.gz", name="d")
    for tag in ("windows", "wine"):
        assert len(client.senses(tag, dataset="d").senses) == 2
