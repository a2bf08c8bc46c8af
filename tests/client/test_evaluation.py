import pytest
from sklearn.metrics import adjusted_rand_score

from tagsense.core.errors import InvalidArgumentError
from tests.support import read_rows, run, run_json, write_rows

TOPICS = {"food": ["pepper", "soup", "stew"], "crypto": ["hash", "key", "nonce"]}
ROWS = [
    (f"u{number}", f"{topic}/{number}", tag)
    for topic, tags in TOPICS.items()
    for number in range(20)
    for tag in ["salt", *tags]
]
GOLD = [(user, item, tag, item.split("/")[0]) for user, item, tag in ROWS if tag == "salt"]
HEADER = ("user", "item", "tag", "sense")


@pytest.fixture
def salty(client, tmp_path):
    client.import_file(write_rows(tmp_path / "tags.csv", ROWS), name="salty", build=False)
    return client


def test_gold_rows_are_scored_or_accounted_for(salty, tmp_path):
    others = [
        GOLD[0],
        ("", "food/1", "Soup", "only"),
        ("", "food/1", "stew", "dish"),
        ("", "food/2", "salt", ""),
        ("", "food/99", "salt", "food"),
        ("", "food/1", "sugar", "food"),
        ("", "food/1", "hash", "food"),
        ("u2", "food/1", "salt", "food"),
        ("nobody", "food/1", "salt", "food"),
    ]
    gold, steps = write_rows(tmp_path / "gold.csv", GOLD + others, HEADER), []
    reply = salty.evaluate(dataset="salty", gold=gold, method="ctag", on_progress=steps.append)
    assert (reply.ambiguous_tags, reply.control_tags, reply.rows) == (1, 1, 41)
    assert (reply.missing_rows, reply.incomplete_rows, reply.unscored_tags) == (5, 1, 1)
    assert (reply.planted, reply.baseline.ari, reply.baseline.top_one) == (False, 0, 0.5)
    assert (reply.results[0].accuracy.ari, reply.results[0].accuracy.top_one) == (1, 1)
    assert "Comparing tags" in [progress.step for progress in steps]
    assert len(salty.stats(dataset="salty").builds) == 1


def test_users_are_ignored_where_the_dataset_has_none(client, tmp_path):
    tags = write_rows(tmp_path / "tags.csv", [row[1:] for row in ROWS], ("item", "tag"))
    client.import_file(tags, name="salty", build=False)
    gold = write_rows(tmp_path / "gold.csv", GOLD, HEADER)
    assert client.evaluate(dataset="salty", gold=gold, method="ctag").rows == 40


@pytest.mark.parametrize(
    ("row", "message"),
    [(("", "x", "salt", "a"), "None of the 1 gold"), (GOLD[0], "nothing to score")],
)
def test_gold_that_scores_nothing_is_refused(salty, tmp_path, row, message):
    with pytest.raises(InvalidArgumentError, match=message):
        salty.evaluate(dataset="salty", gold=write_rows(tmp_path / "gold.csv", [row], HEADER))


def test_the_answers_scored_are_those_exported(demo, tmp_path):
    demo.export(tmp_path / "out.csv", dataset="demo")
    rows = [row for row in read_rows(tmp_path / "out.csv") if row["tag"] == "sf"]
    found = [row["sense"] for row in rows]
    true = [sense if number % 10 else "other" for number, sense in enumerate(found)]
    gold = [(r["user"], r["item"], "sf", sense) for r, sense in zip(rows, true, strict=True)]
    reply = demo.evaluate(dataset="demo", gold=write_rows(tmp_path / "gold.csv", gold, HEADER))
    assert 0 < reply.results[0].accuracy.ari == pytest.approx(adjusted_rand_score(true, found))


def test_planting_compares_methods_and_stores_nothing(demo):
    before = demo.stats(dataset="demo")
    reply = demo.evaluate(dataset="demo", methods=["usage", "ctag"])
    usage, ctag = (result.accuracy for result in reply.results)
    assert reply.planted
    assert reply.ambiguous_tags == reply.control_tags >= 10
    assert usage.ari > ctag.ari > reply.baseline.ari == 0
    assert demo.stats(dataset="demo") == before


def test_the_command(command_options, salty, tmp_path):
    gold = write_rows(tmp_path / "gold.csv", [*GOLD, ("", "x", "salt", "a")], HEADER)
    command = ["evaluate", "--gold", gold, "--method", "ctag"]
    done = run(*command, **command_options)
    lines = [" ".join(line.split()) for line in done.stdout.splitlines()]
    assert lines[0] == "Scored 1 ambiguous tag and 0 controls, on 40 rows."
    assert {"Score ctag One sense", "ARI 1.000 0.000", "Controls left whole - -"} <= set(lines)
    assert "Left out 1 gold row: the dataset has no such assignment." in done.stderr
    assert run_json(*command, **command_options)["results"][0]["accuracy"]["b_cubed"] == 1
    assert "too small to plant" in run("evaluate", **command_options, status=1).stderr
