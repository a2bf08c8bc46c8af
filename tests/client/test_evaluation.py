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
    assert client.evaluate(dataset="salty", gold=gold, methods="ctag").rows == 40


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


STATED = ("user", "tag", "first", "second", "rating")


@pytest.fixture
def circles(client, tmp_path):
    """Twelve cooks and four coders, each with one friend of their kind. Gives the gold file."""
    users = [
        (topic, f"{topic}{n}") for topic, size in [("food", 12), ("crypto", 4)] for n in range(size)
    ]
    rows = [
        (user, f"{topic}/{user}/{post}", tag)
        for topic, user in users
        for post in range(14)
        for tag in TOPICS[topic] + ["salt"] * (post < 12)
    ]
    pairs = [(users[n][1], users[n + 1][1]) for n in range(0, len(users), 2)]
    friends = write_rows(tmp_path / "friends.csv", pairs, ("user", "friend"))
    tags = write_rows(tmp_path / "tags.csv", rows)
    client.import_file(tags, name="circles", friends=friends, build=False)
    gold = [(user, item, tag, item.split("/")[0]) for user, item, tag in rows if tag == "salt"]
    return write_rows(tmp_path / "gold.csv", gold, HEADER)


@pytest.mark.parametrize("scorer", ["cosine", "dice"])
def test_search_is_scored_on_hidden_users(client, circles, scorer):
    reply = client.evaluate_search(dataset="circles", gold=circles, method="ctag", scorer=scorer)
    predicted, lists = reply.prediction, reply.lists
    assert (reply.searches, reply.users, lists.beta) == (16, 16, 0.25 * (scorer == "dice"))
    assert (predicted.popularity, predicted.own, predicted.friends) == (0.75, 1, 1)
    assert (predicted.both, reply.three_tags.own) == (1, 1)
    # The plain list starts with the coders' items, which come first by name.
    assert (lists.plain.precision, lists.own.precision, lists.friends.precision) == (0.25, 1, 1)
    assert (lists.plain.classified, lists.own.classified) == (0, 1)
    assert not client.stats(dataset="circles").builds


def test_search_is_scored_on_stated_senses(client, circles, tmp_path):
    answers = [
        ("food0", "salt", "salt#1", "hash", 1),
        ("food1", "Salt", "hash", "pepper", 4),
        ("crypto0", "salt", "pepper", "hash", 5),
        ("crypto1", "salt", "pepper", "hash", 2),  # against their own tags
        ("food2", "salt", "pepper", "hash", 3),
        ("food3", "salt", "pepper", "sea", 1),
        ("nobody", "salt", "pepper", "hash", 1),
    ]
    stated = write_rows(tmp_path / "stated.csv", answers, STATED)
    reply = client.evaluate_search(dataset="circles", stated=stated, method="ctag")
    assert (reply.searches, reply.unmatched_rows, reply.undecided_rows) == (4, 2, 1)
    assert (reply.prediction.own, reply.lists.own.precision) == (0.75, 0.75)
    assert reply.lists.own.recall == pytest.approx((10 / 144 + 10 / 144 + 10 / 48) / 4)
    # No score reaches 1, so nothing is classified and the list is the plain one.
    lowest, *_, highest = reply.by_beta
    assert (lowest.own.classified, highest.beta, highest.own) == (1, 1, highest.plain)


def test_search_refuses_what_it_cannot_score(client, circles, tmp_path):
    def stated(*row):
        return write_rows(tmp_path / f"{row[-1]}.csv", [("food0", "salt", *row)], STATED)

    anonymous = [("", row["item"], row["tag"], row["sense"]) for row in read_rows(circles)]
    for options, message in [
        ({}, "one of --gold and --stated"),
        ({"gold": circles, "stated": stated("a", "b", 1)}, "one of --gold and --stated"),
        ({"gold": write_rows(tmp_path / "anonymous.csv", anonymous, HEADER)}, "two users or more"),
        ({"stated": stated("a", "b", 6)}, "from 1 to 5, not '6'"),
        ({"stated": stated("a", "b", 2)}, "Its senses are: pepper, hash"),
        ({"stated": circles}, "no first column"),
    ]:
        with pytest.raises(InvalidArgumentError, match=message):
            client.evaluate_search(dataset="circles", method="ctag", **options)


def test_the_search_command(command_options, circles):
    command = ["evaluate", "--task", "search", "--gold", circles, "--method", "ctag"]
    printed = run(*command, **command_options).stdout
    lines = [" ".join(line.split()) for line in printed.splitlines()]
    assert "Whole profiles 75.0% 100.0% 100.0% 100.0%" in lines
    assert lines.count("beta →") == 2
    assert run_json(*command, **command_options)["by_beta"][2]["own"]["precision"] == 1
    refused = run("evaluate", "--stated", circles, **command_options, status=2)
    assert "--stated is not for --task senses" in refused.stderr


def test_the_recommendation_command(command_options, demo):
    reply = demo.evaluate_recommendation(dataset="demo", seed=1)
    assert 0 < reply.plain.ndcg != reply.senses.ndcg
    done = run("evaluate", "--task", "recommendation", "--seed", 1, **command_options)
    assert ["nDCG", f"{reply.plain.ndcg:.4f}", f"{reply.senses.ndcg:.4f}"] in [
        line.split()[:3] for line in done.stdout.splitlines()
    ]
