"""Problems that people report with tags, each as a small collection."""

import random

import pytest

from tests.support import read_rows, write_rows

TOPICS = {
    "java": ["java", "import", "classpath", "maven", "jar"],
    "linux": ["rpm", "deploy", "yum", "apt", "repository"],
    "music": ["piano", "synth", "midi", "chords", "scales"],
    "computers": ["monitor", "mouse", "usb", "desk", "laptop"],
    "house": ["glazing", "frame", "draught", "sill", "curtains"],
    "fruit": ["pie", "orchard", "cider", "pear", "crumble"],
}


def about(topic, count, *extra):
    chance = random.Random(f"{topic}{extra}")
    return [[*extra, *chance.sample(TOPICS[topic], chance.choice([2, 3]))] for _ in range(count)]


def background():
    return [tags for topic in TOPICS for tags in about(topic, 30)]


@pytest.fixture
def load(client, tmp_path):
    def load(items, users=0):
        chance = random.Random(1)
        names = [f"u{chance.randrange(users)}" if users else "" for _ in items]
        rows = [(names[n], f"i{n}", tag) for n, tags in enumerate(items) for tag in tags]
        client.import_file(write_rows(tmp_path / "a.csv", rows), name="d", replace=True)
        return lambda tag: client.senses(tag, dataset="d").senses

    return load


def test_two_meanings_get_counts_and_a_retag_list(client, load, tmp_path):
    senses = load([["package", "java", "import"]] * 60 + [["package", "rpm", "deploy"]] * 40)
    assert [(s.items, {t.tag for t in s.tags}) for s in senses("package")] == [
        (60, {"java", "import"}),
        (40, {"rpm", "deploy"}),
    ]
    client.export(tmp_path / "plan.csv", dataset="d", tag="package", min_confidence=0.9)
    plan = read_rows(tmp_path / "plan.csv")
    assert len(plan) == 100
    assert all((row["sense"] in ("java", "import")) == (int(row["item"][1:]) < 60) for row in plan)


@pytest.mark.parametrize(("each", "without"), [(1, 6), (2, 6), (4, 0), (4, 10), (10, 10)])
def test_a_tag_beside_dozens_of_topics_is_vague(client, load, each, without):
    topics = [[f"topic{n}", f"word{n}", f"thing{n}"] for n in range(36)]
    senses = load([[*tags, "mismatch"] for tags in topics] * each + topics * without)
    (sense,) = senses("mismatch")
    ubiquitous = each / (each + without) > 1 / 4
    assert (sense.label == "mismatch") != ubiquitous
    assert client.senses("mismatch", dataset="d").vague
    assert [tag.tag for tag in client.ambiguous(dataset="d", vague=True).tags] == ["mismatch"]
    assert not client.ambiguous(dataset="d").tags


@pytest.mark.parametrize("users", [2, 5, 30, 100])
def test_users_without_interests_change_no_sense(load, users):
    items = [["package", "java", "import"]] * 300 + [["package", "rpm", "deploy"]] * 300
    assert [sense.items for sense in load(items, users)("package")] == [300, 300]


@pytest.mark.parametrize(
    ("first", "second", "companions", "without"), [(40, 40, 1, 40), (60, 30, 2, 0), (95, 5, 2, 0)]
)
def test_a_small_vocabulary_is_not_over_split(load, first, second, companions, without):
    chance, items = random.Random(0), []
    for pool, count in [(TOPICS["computers"][:4], first), (TOPICS["house"][:4], second)]:
        items += [["windows", *chance.sample(pool, companions)] for _ in range(count)]
        items += [chance.sample(pool, 2) for _ in range(without)]
    senses = load(items)
    assert [sense.items for sense in senses("windows")] == [first, second]
    assert len(senses("monitor")) == 1


def test_an_item_without_evidence_has_no_context(load):
    topics = [[f"topic{n}", f"word{n}", "mismatch"] for n in range(30)]
    (sense,) = load(topics * 5 + [["mismatch"]] * 20)("mismatch")
    assert sense.items == 170
    assert len(sense.contexts) == 8
    assert max(context.items for context in sense.contexts) <= 10


@pytest.mark.parametrize(("topics", "vague"), [(2, False), (3, False), (4, True), (6, True)])
def test_a_ubiquitous_tag_is_vague_unless_it_has_a_few_clear_senses(client, load, topics, vague):
    items = [tags for topic in list(TOPICS)[:topics] for tags in about(topic, 30)]
    senses = load([tags + ["solo"] * (n % 10 > 0) for n, tags in enumerate(items)])("solo")
    assert client.senses("solo", dataset="d").vague == vague
    assert len(senses) == (1 if vague else topics)
    assert "solo" not in {sense.label for sense in senses}


def test_ambiguous_tags_are_ranked(client, load):
    load(background() + about("music", 25, "keyboard") + about("computers", 20, "keyboard"))
    (found,) = client.ambiguous(dataset="d").tags
    assert (found.tag, [sense.items for sense in found.senses]) == ("keyboard", [25, 20])


def test_a_ubiquitous_tag_labels_no_sense_and_links_none(load):
    items = background() + about("music", 25, "keyboard") + about("computers", 20, "keyboard")
    items += [["keyboard"]] * 10
    senses = load([tags + ["solo"] * (n % 10 > 0) for n, tags in enumerate(items)])
    assert len(senses("keyboard")) == 2
    for tag in ["keyboard", "piano", "solo"]:
        for sense in senses(tag):
            assert "solo" not in {group.label for group in [sense, *sense.contexts]}
            assert "solo" not in {member.tag for member in sense.tags}


def test_one_name_is_resolved_per_item(client, load):
    load([["beast", "x-men"], ["beast", "angel"]] * 8)
    answers = [
        client.resolve("beast", dataset="d", item=item).contextualised for item in ("i0", "i1")
    ]
    assert answers == ["beast|x-men", "beast|angel"]


@pytest.mark.parametrize("others", [[], background()], ids=["alone", "among others"])
def test_a_rare_sense_is_found_and_doubtful_items_come_first(client, load, tmp_path, others):
    torn = [["apple", "laptop", "usb", "cider", "pie"]]
    senses = load(torn + about("computers", 95, "apple") + about("fruit", 5, "apple") + others)
    common, rare = senses("apple")
    assert rare.label in TOPICS["fruit"]
    assert (common.items, rare.items) in [(96, 5), (95, 6)]
    client.export(tmp_path / "plan.csv", dataset="d", tag="apple", doubtful_first=True)
    plan = read_rows(tmp_path / "plan.csv")
    confidences = [float(row["confidence"]) for row in plan]
    assert confidences == sorted(confidences)
    assert confidences[0] < confidences[-1]
    assert not others or "i0" in [row["item"] for row in plan[:3]]


def test_labels_are_distinct_and_readable(load):
    items = about("computers", 30, "apple", "apples", "2010") + about("fruit", 30, "apple", "1999")
    computers, fruit = sorted(
        load(background() + items)("apple"), key=lambda s: s.label in TOPICS["fruit"]
    )
    assert computers.label in TOPICS["computers"]
    assert fruit.label in TOPICS["fruit"]


def test_no_near_identical_senses(load):
    senses = load(background() + about("computers", 120, "windows") + about("house", 40, "windows"))
    assert [sense.items for sense in senses("windows")] == [120, 40]


def test_an_unseen_tag_is_ignored_and_named(client, load):
    load(background() + about("music", 25, "keyboard") + about("computers", 30, "keyboard"))
    reply = client.resolve("keyboard", dataset="d", profile=["piano", "zyzzyva"])
    assert list(reply.unknown_tags) == ["zyzzyva"]
    assert reply.matches == client.resolve("keyboard", dataset="d", profile=["piano"]).matches
    assert reply.matches[0].sense.items == 25


@pytest.mark.parametrize(
    "items", [[["a"]] * 2, [["a", "b"]] * 2, [["a", "b"], ["a", "c"]], [["a", "b", "c"]] * 30]
)
def test_a_tiny_vocabulary_works(client, load, items):
    (sense,) = load(items)("a")
    assert (sense.share, sense.items) == (1, len(items))
    assert client.resolve("a", dataset="d", item="i0").contextualised == "a"


def test_single_use_tags_are_too_little_to_learn_from(client, tmp_path):
    rows = [("me", f"i{n // 5}", f"t{n}") for n in range(10_000)]
    imported = client.import_file(write_rows(tmp_path / "a.csv", rows), name="d")
    assert any("too little to learn from" in note for note in imported.notes)
    assert not client.senses("t1", dataset="d").senses
    assert client.ambiguous(dataset="d").tags_with_senses == 0
    assert len(client.contextualise(dataset="d", user="me").tags) == 10_000
