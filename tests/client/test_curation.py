from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tagsense.core.errors import FailedPreconditionError, NotFoundError
from tagsense.v1.curation_pb2 import ChangeKind
from tests.support import read_rows, write_rows

D, DEMO = {"dataset": "d"}, {"dataset": "demo"}
TOPICS = {"music": ["guitar", "amp"], "fish": ["lake", "bait"], "beer": ["ale", "pub"]}


@pytest.fixture
def load(client, tmp_path):
    def load(mode="replace", build=True, **counts):
        rows = [("u", f"other{n}", f"t{n % 7}") for n in range(100)]
        for topic, count in counts.items():
            rows += [
                ("u", f"{topic}{n}", tag) for n in range(count) for tag in ["bass", *TOPICS[topic]]
            ]
        client.import_file(
            write_rows(tmp_path / "a.csv", rows), name="d", build=build, **{mode: True}
        )

    return load


@pytest.fixture
def senses(client):
    return lambda: [(s.id, s.label, s.items) for s in client.senses("bass", **D).senses]


def changes(client):
    found = client.diff(**D, tag="bass").changes
    return [(ChangeKind.Name(c.kind).removeprefix("CHANGE_KIND_"), c.sense_id) for c in found]


def test_ids_follow_their_items_and_are_never_reused(client, load, senses):
    load(music=20, fish=10)
    assert senses() == [("bass#1", "amp", 20), ("bass#2", "bait", 10)]
    load("append", fish=30, beer=40)
    assert senses() == [("bass#3", "ale", 40), ("bass#2", "bait", 30), ("bass#1", "amp", 20)]
    assert (changes(client), client.diff(**D).kept) == ([("APPEARED", "bass#3")], 1)
    load(music=20, fish=10)
    assert changes(client) == [("VANISHED", "bass#3")]
    load(build=False)  # the tag itself is gone, from a version that is never built
    load(music=20, beer=10)
    assert [sense[0] for sense in senses()] == ["bass#4", "bass#5"]


def test_ids_pass_through_a_version_that_is_not_built(load, senses):
    load(music=20, fish=10)
    load("append", build=False, fish=15)
    load("append", fish=30)
    assert senses() == [("bass#2", "bait", 30), ("bass#1", "amp", 20)]


def test_decisions_take_effect_everywhere_and_survive_imports(client, load, senses, tmp_path):
    load(music=30, fish=20, beer=10)
    senses()  # cached
    client.rename("bass", "amp", "Low Notes", **D)
    client.merge("bass", "ale", "bass#2", **D)
    client.pin("bass", "music0", "bait", **D)
    assert senses() == [("bass#2", "bait", 31), ("bass#1", "Low Notes", 29)]
    assert client.resolve("bass", **D, profile=["guitar"]).contextualised == "bass|Low Notes"
    assert client.resolve("bass", **D, profile=["pub"]).contextualised == "bass|bait"
    assert client.resolve("bass", **D, item="music0").matches[0].confidence == 1
    assert client.search("bass|low notes", **D).total == 29
    load("append", music=50)
    assert senses() == [("bass#1", "Low Notes", 49), ("bass#2", "bait", 31)]
    client.export(tmp_path / "out.csv", **D, tag="bass")
    exported = Counter((row["sense_id"], row["sense"]) for row in read_rows(tmp_path / "out.csv"))
    assert exported == {("bass#1", "Low Notes"): 49, ("bass#2", "bait"): 31}


def test_a_decision_that_no_longer_applies_is_reported_and_can_be_undone(client, load, senses):
    load(music=30, fish=20)
    decision = client.rename("bass", "bait", "fish", **D)
    load(music=30)
    assert [d.problem for d in client.decisions(**D).decisions] == [
        "The sense bass#2 no longer exists."
    ]
    assert client.undo(decision.id, **D).label == "fish"
    assert client.rename("bass", "amp", "music", **D).id == decision.id + 1


def test_a_decision_that_cannot_apply_is_refused(client, load):
    load(music=30, fish=20)
    with pytest.raises(FailedPreconditionError, match="Another sense"):
        client.rename("bass", "amp", "Bait", **D)
    with pytest.raises(FailedPreconditionError, match="does not have this tag"):
        client.pin("bass", "other1", "amp", **D)
    with pytest.raises(NotFoundError, match="Its senses are: amp, bait"):
        client.merge("bass", "amp", "nope", **D)
    assert not client.decisions(**D).decisions


def test_operators_at_once_lose_nothing(client, load, senses):
    load(music=30, fish=20)
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda n: client.pin("bass", f"music{n}", "bass#2", **D), range(12)))
    assert sorted(d.id for d in client.decisions(**D).decisions) == list(range(1, 13))
    assert senses()[0] == ("bass#2", "bait", 32)


def test_a_promoted_context_is_a_sense_in_later_versions_too(client, tmp_path):
    client.prepare_demo()
    (before,) = client.senses("python", **DEMO).senses
    context = before.contexts[1]
    decision = client.promote("python", context.label, **DEMO)
    rest, promoted = client.senses("python", **DEMO).senses
    assert (promoted.id, promoted.label, promoted.items) == (
        decision.into,
        context.label,
        context.items,
    )
    assert (rest.id, rest.items) == (before.id, before.items - context.items)
    assert client.tagged_items("python", **DEMO, sense=promoted.id).total == context.items
    reply = client.resolve("python", **DEMO, profile=[context.label])
    assert reply.contextualised == f"python|{context.label}"
    assert sum(match.score for match in reply.matches) == pytest.approx(1)
    client.import_file(
        write_rows(tmp_path / "a.csv", [("u", "i", "python")]), name="demo", append=True
    )
    assert promoted.id in {sense.id for sense in client.senses("python", **DEMO).senses}
    client.undo(decision.id, **DEMO)
    assert len(client.senses("python", **DEMO).senses) == 1


def test_a_rejected_merge_stays_rejected_and_an_accepted_one_is_searched(client, tmp_path):
    def load(count):
        rows = [
            ("u", f"{tag}{n}", other)
            for tag in ("blog", "blogs")
            for n in range(count)
            for other in (tag, "writing", "rss")
        ]
        rows += [("u", f"other{n}", f"t{n % 7}") for n in range(100)]
        client.import_file(write_rows(tmp_path / "a.csv", rows), name="d", replace=True)

    load(8)
    (group,) = client.synonyms(**D, tag="blog").groups
    assert not group.accepted
    client.reject("blog", ["blogs"], **D)
    load(9)
    assert not client.synonyms(**D, tag="blog").groups
    assert client.search("blog", **D).total == 9
    client.accept("blogs", ["blog"], **D)
    assert client.synonyms(**D, tag="blog").groups[0].accepted
    found = client.search("blog", **D).items
    assert Counter(entry.resolved.tag for entry in found) == {"blog": 9, "blogs": 9}


def test_a_pin_holds_under_the_dice_scorer(client, load):
    load(music=30, fish=20)
    client.pin("bass", "music0", "bait", **D)
    assert client.resolve("bass", **D, item="music0", scorer="dice").contextualised == "bass|bait"


def test_a_label_that_would_find_another_sense_is_refused(client, load):
    load(music=30, fish=20)
    for label in ("Bass#1", "\N{FULLWIDTH LATIN SMALL LETTER A}mp"):
        with pytest.raises(FailedPreconditionError):
            client.rename("bass", "bait", label, **D)


def test_diff_uses_the_operators_labels(client, load):
    load(music=30, fish=20)
    load(music=30, beer=20)
    client.diff(**D)  # cached
    client.rename("bass", "ale", "Bitter", **D)
    assert [change.label for change in client.diff(**D, tag="bass").changes] == ["bait", "Bitter"]


def test_an_item_pinned_away_leaves_its_context(client):
    client.prepare_demo()
    first, second = client.senses("tube", **DEMO).senses
    client.pin("tube", first.contexts[0].examples[0].id, second.id, **DEMO)
    after = client.senses("tube", **DEMO).senses[0]
    assert sum(context.items for context in after.contexts) == after.items == first.items - 1


def test_statistics_count_senses_as_corrected(client):
    client.prepare_demo()
    [before] = client.stats(**DEMO).builds
    client.merge("sf", "sf#1", "sf#2", **DEMO)
    [after] = client.stats(**DEMO).builds
    assert (after.tags, after.senses) == (before.tags, before.senses - 1)
