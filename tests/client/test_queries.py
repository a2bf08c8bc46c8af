from collections import Counter

import polars as pl
import pytest

from tagsense.core.errors import FailedPreconditionError, InvalidArgumentError, NotFoundError
from tests.support import read_rows, write_rows

CTAG = {"dataset": "demo", "method": "ctag"}


def tags_of(sense):
    return {member.tag for member in sense.tags}


@pytest.mark.parametrize("scorer", ["cosine", "dot"])
@pytest.mark.parametrize("weighting", ["tf", "tfidf", "bm25"])
def test_two_profiles_mean_different_things(demo, weighting, scorer):
    def best(**profile):
        reply = demo.resolve("SF", **CTAG, weighting=weighting, scorer=scorer, **profile)
        assert reply.contextualised == f"sf|{reply.matches[0].sense.label}"
        return tags_of(reply.matches[0].sense)

    assert "sci-fi" in best(profile={"books": 0.3, "sci-fi": 0.7})
    assert "sanfrancisco" in best(profile=["travel", "california"])
    assert "sanfrancisco" in best(user="ben")
    assert "sanfrancisco" not in best(user="ana")


def test_unknown_tags_are_named_and_no_evidence_is_admitted(demo):
    reply = demo.resolve("sf", **CTAG, profile={"Zyzzyva": 1, "sf": 2})
    assert (list(reply.unknown_tags), reply.no_evidence) == (["zyzzyva"], True)
    assert reply.matches[0].sense == demo.senses("sf", **CTAG).senses[0]


def test_contextualise_agrees_with_resolve(demo):
    tags = demo.contextualise(**CTAG, user="ana").tags
    assert len(tags) > 20
    for tag in tags[:20]:
        best = demo.resolve(tag.tag, **CTAG, user="ana").matches[0]
        assert (tag.sense_id, tag.score, tag.evidence) == (best.sense.id, best.score, best.evidence)


def test_a_build_gives_the_answers_given_on_demand(client, tmp_path):
    client.prepare_demo()
    options = {**CTAG, "metric": "cosine", "aggregation": "distributional", "t1": 9, "t2": 3}

    def answers():
        senses = [client.senses(tag, **options) for tag in ("sf", "apple", "toread")]
        return senses, client.contextualise(**options, user="ben")

    on_demand = answers()
    with pytest.raises(FailedPreconditionError, match=r"tagsense build -d demo .* --t1 9 --t2 3"):
        client.export(tmp_path / "out.csv", **options)
    client.build(**options)
    assert answers() == on_demand


@pytest.mark.parametrize("by", ["item", "user"])
def test_export_agrees_with_resolve(demo, tmp_path, by):
    demo.build(**CTAG)
    assert demo.export(tmp_path / "out.csv", **CTAG, by=by, weighting="bm25").rows > 20_000
    for row in read_rows(tmp_path / "out.csv")[::401]:
        matches = demo.resolve(
            row["tag"], **CTAG, weighting="bm25", evidence="own", **{by: row[by]}
        ).matches
        expected = [(m.sense.label, m.sense.id) for m in matches] or [("", "")]
        assert (row["sense"], row["sense_id"]) == expected[0]
        if matches:
            assert float(row["confidence"]) == pytest.approx(matches[0].confidence, abs=1e-4)


def test_a_share_counts_the_items_that_resolve_to_the_sense(demo, tmp_path):
    demo.build(**CTAG)
    demo.export(tmp_path / "out.parquet", **CTAG)
    rows = pl.read_parquet(tmp_path / "out.parquet").unique(["item", "tag"])
    counts = Counter(rows["sense_id"])
    for tag in ("sf", "soap", "toread"):
        senses = demo.senses(tag, **CTAG).senses
        assert [sense.items for sense in senses] == [counts[sense.id] for sense in senses]


def test_csv_is_safe_in_a_spreadsheet_and_parquet_is_exact(client, tmp_path):
    rows = [("@me", item, tag) for item in ("-1", "+2") for tag in ("=1+1", 'a,"b"')]
    client.import_file(write_rows(tmp_path / "a.csv", rows), name="d")
    for name in ("out.csv", "out.parquet"):
        client.export(tmp_path / name, dataset="d")
    cells = {cell for row in read_rows(tmp_path / "out.csv") for cell in row.values()}
    assert {"'@me", "'-1", "'+2", "'=1+1", 'a,"b"'} <= cells
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    exact = pl.read_parquet(tmp_path / "out.parquet").select("user", "item", "tag")
    assert set(exact.rows()) == set(rows)


def test_a_long_profile_comes_whole(client, tmp_path, monkeypatch):
    monkeypatch.setattr("tagsense.core.limits.PROFILE_PAGE_SIZE", 1000)
    rows = [("u", f"i{n // 3}", f"t{n}") for n in range(2500)]
    client.import_file(write_rows(tmp_path / "a.csv", rows), name="d")
    reply = client.contextualise(dataset="d", user="u")
    assert {tag.contextualised for tag in reply.tags} == {tag for _, _, tag in rows}
    assert (len(reply.tags), reply.next_page_token) == (2500, "")


def test_mistyped_names_get_close_matches(demo):
    with pytest.raises(NotFoundError, match="Close matches: 'california'"):
        demo.similar("kalifornia", dataset="demo")
    with pytest.raises(NotFoundError, match="Close matches: 'demo'"):
        demo.senses("sf", dataset="dmeo")
    with pytest.raises(NotFoundError, match=r"Close matches.*'newcomer'"):
        demo.resolve("sf", dataset="demo", user="newcomr")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"metric": "euclid"}, "Use matching, overlap, jaccard"),
        ({"t1": 101}, "T1 is 101, and the limit is 100"),
        ({"t1": 0}, "T1 cannot be 0"),
        ({"t2": 21}, "T2 is 21"),
        ({"profile": {"books": -1}}, "weight of 'books'"),
        ({"profile": {"books": float("nan")}}, "weight of 'books'"),
        ({"profile": "books=much"}, "no number"),
        ({"profile": [str(n) for n in range(10_001)]}, "limit is 10,000"),
        ({"profile": ["books"], "user": "ana"}, "only one of"),
    ],
)
def test_bad_requests_name_their_fault(demo, options, message):
    with pytest.raises(InvalidArgumentError, match=message):
        demo.resolve("sf", **CTAG, **options)


def test_a_misspelt_option_is_not_ignored(demo):
    with pytest.raises(TypeError, match="metrik"):
        demo.senses("sf", dataset="demo", metrik="dice")


@pytest.mark.parametrize("options", [{}, {"method": "ctag", "t1": 7, "weighting": "bm25"}], ids=str)
def test_a_batch_agrees_with_single_calls(demo, options):
    item = demo.senses("soap", dataset="demo").senses[1].examples[0].id
    questions = [
        ("sf", {"user": "ben"}),
        ("Soap", {"item": item}),
        ("sf", {"profile": "books,zz"}),
        ("xp", {}),
    ]
    reply = demo.resolve_many(
        [*questions, ("Nope", {})] * 500, dataset="demo", explain=True, **options
    )
    assert (len(reply.tags), list(reply.unknown_tags)) == (2500, ["zz", "nope"])
    assert (reply.tags[-1].contextualised, reply.tags[-1].sense) == ("nope", "")
    for (tag, whose), answer in zip(questions, reply.tags[-5:], strict=False):
        single = demo.resolve(tag, dataset="demo", **whose, **options)
        assert (answer.contextualised, answer.no_evidence) == (
            single.contextualised,
            single.no_evidence,
        )
        assert (answer.confidence, answer.evidence) == (
            single.matches[0].confidence,
            single.matches[0].evidence,
        )


def test_the_graph_joins_every_node(demo):
    graph = demo.graph("sf", dataset="demo")
    assert {node.sense for node in graph.nodes[1:]} == {"sci-fi", "sanfrancisco"}
    assert {tag for e in graph.edges for tag in (e.source, e.target)} == {
        n.tag for n in graph.nodes
    }


def test_status_lists_every_service(demo):
    assert {"catalog", "clustering"} <= {
        service.name for service in demo.status().services if service.ready
    }


def test_completion_matches_any_part(client, tmp_path):
    uses = {"nat_tree": 3, "tree": 1, "treehouse": 2, "tr": 1, "ee": 1, "街路tree": 2}
    rows = [("Ann", f"Page {n}", tag) for tag, count in uses.items() for n in range(count)]
    client.import_file(write_rows(tmp_path / "a.csv", rows), name="d", build=False)

    def names(text, **options):
        return [c.name for c in client.complete(text, dataset="d", **options).completions]

    assert names("Tree") == ["tree", "treehouse", "nat_tree", "街路tree"]
    assert names("", limit=1) == ["nat_tree"]
    assert names("路") == ["街路tree"]
    assert names("trtr") == names(".*") == []
    assert (names("an", kind="user"), names("ge 2", kind="item")) == (["Ann"], ["Page 2"])


def test_a_senses_items_come_in_pages_doubtful_first(demo):
    sense = demo.senses("sf", dataset="demo").senses[1]
    first = demo.tagged_items("sf", dataset="demo", sense=sense.label, page_size=50)
    rest = demo.tagged_items("sf", dataset="demo", sense=sense.id, page_token=first.next_page_token)
    items = [*first.items, *rest.items]
    assert len({entry.item.id for entry in items}) == first.total == sense.items
    assert {entry.resolved.sense_id for entry in items} == {sense.id}
    confidences = [entry.resolved.confidence for entry in items]
    assert confidences == sorted(confidences)
    with pytest.raises(NotFoundError, match="Its senses are: sci-fi, sanfrancisco"):
        demo.tagged_items("sf", dataset="demo", sense="nope")
