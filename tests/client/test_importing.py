import random

import pytest

from tagsense.core.errors import AlreadyExistsError, InvalidArgumentError, NotFoundError
from tests.support import WORKED_EXAMPLE, read_rows, write_rows


@pytest.fixture
def example(tmp_path):
    return write_rows(tmp_path / "example.csv", WORKED_EXAMPLE)


def test_reports_what_became_of_each_row(client, tmp_path):
    tags = ["Europe", " europe", "c", "c++", "c#", "null", "NA", "007", "東京", "", "x" * 300]
    rows = [("u", "i", tag) for tag in tags] + [("u", "", "lost"), ("", "i", "c")]
    reply = client.import_file(write_rows(tmp_path / "a.csv", rows), name="d")
    assert (reply.rows_read, reply.merged, reply.dataset.assignments) == (13, 1, 9)
    assert {entry.reason: entry.rows for entry in reply.skipped} == {
        "no tag": 1,
        "no item": 1,
        "tag longer than 256 characters": 1,
    }
    client.export(tmp_path / "out.csv", dataset="d")
    stored = {row["tag"] for row in read_rows(tmp_path / "out.csv")}
    assert stored == {"europe", "c", "c++", "c#", "null", "na", "007", "東京"}


def test_side_files_are_held_to_the_same_limits(client, example, tmp_path):
    def side(header, *rows):
        return write_rows(tmp_path / f"{header}.csv", rows, header.split())

    reply = client.import_file(
        example,
        name="d",
        friends=side("user friend", ("bob", "x" * 4097), ("bob", "alice")),
        likes=side("user like", ("x" * 4097, "jazz")),
        aliases=side("tag alias", ("", "research")),
        build=False,
    )
    assert (reply.dataset.friendships, reply.dataset.likes) == (1, 0)
    assert {entry.reason: entry.rows for entry in reply.skipped} == {
        "item or user longer than 4,096 characters": 2,
        "alias without a tag or a name": 1,
    }
    with pytest.raises(InvalidArgumentError, match="is 257, and the limit is 256"):
        client.import_file(name="d", append=True, aliases=side("tag alias", ("x" * 257, "a")))


def test_the_limit_on_an_items_tags_counts_distinct_ones(client, tmp_path):
    rows = [(user, "i", f"t{n}") for user in "ab" for n in range(20_000)]
    client.import_file(write_rows(tmp_path / "a.csv", rows), name="d", build=False)
    more = write_rows(tmp_path / "b.csv", [("a", "i", "more")])
    with pytest.raises(InvalidArgumentError, match="tags on item 'i' is 20,001"):
        client.import_file(more, name="d", append=True, build=False)


def test_a_taken_name_needs_replace_or_append(client, example, tmp_path):
    friends = write_rows(
        tmp_path / "f.csv", [("alice", "bob"), ("bob", "alice")], ("user", "friend")
    )
    client.import_file(example, name="d", friends=friends)
    more = write_rows(tmp_path / "more.csv", [WORKED_EXAMPLE[0], ("carol", "ir", "search")])
    with pytest.raises(AlreadyExistsError, match=r"--replace.*--append"):
        client.import_file(more, name="d")
    appended = client.import_file(more, name="d", append=True)
    assert (appended.merged, appended.dataset.assignments, appended.dataset.friendships) == (
        1,
        10,
        1,
    )
    assert client.import_file(more, name="d", replace=True).dataset.assignments == 2


def test_a_failed_import_changes_nothing(client, example, tmp_path):
    before = client.import_file(example, name="d").dataset
    with pytest.raises(InvalidArgumentError, match="no tag"):
        client.import_file(write_rows(tmp_path / "b.csv", [("u", "i", "")]), name="d", replace=True)
    assert client.stats(dataset="d").dataset == before


def test_row_order_changes_nothing(client, tmp_path):
    rows = [(f"u{n % 7}", f"i{n % 53}", f"t{n * n % 61}") for n in range(400)]
    replies = []
    for seed in (1, 2):
        random.Random(seed).shuffle(rows)
        client.import_file(write_rows(tmp_path / "a.csv", rows), name=f"d{seed}")
        client.export(tmp_path / "out.csv", dataset=f"d{seed}")
        replies.append(
            (client.senses("t1", dataset=f"d{seed}"), (tmp_path / "out.csv").read_text())
        )
    assert replies[0] == replies[1]


def test_the_default_dataset_is_the_last_imported(client, example):
    assert client.default_dataset() == "demo"
    for name in ("b", "a"):
        client.import_file(example, name=name)
    client.prepare_demo()
    assert client.default_dataset() == "a"
    client.remove("a")
    assert [dataset.name for dataset in client.datasets().datasets] == ["b", "demo"]
    with pytest.raises(NotFoundError):
        client.stats(dataset="a")


@pytest.mark.parametrize("name", ["", "..", "../up", "a/b", ".hidden", "x" * 61, "a\n"])
def test_a_name_cannot_leave_the_store(client, example, name):
    with pytest.raises(InvalidArgumentError, match="cannot name a dataset"):
        client.import_file(example, name=name)
    with pytest.raises(InvalidArgumentError, match="cannot name a dataset"):
        client.remove(name)


def test_statistics(client, example):
    client.import_file(example, name="d", build=False)
    client.build(dataset="d", method="ctag")
    stats = client.stats(dataset="d")
    assert (stats.assignments_per_user.mean, stats.assignments_per_user.deviation) == (4.5, 0.5)
    assert (stats.tags_per_item.mean, stats.assignments_per_item.mean) == (2, 3)
    (built,) = stats.builds
    assert (built.tags, built.senses_per_tag.mean, built.tags_per_sense.mean) == (3, 1, 2)


def test_a_stream_larger_than_one_message(client, tmp_path):
    rows = [("u", f"{n}{'x' * 3000}", f"t{n % 5}") for n in range(2500)]
    assert client.import_file(write_rows(tmp_path / "a.csv", rows), name="d").dataset.items == 2500
    assert client.export(tmp_path / "out.csv", dataset="d").rows == 2500
    assert (tmp_path / "out.csv").stat().st_size > 7_500_000


def test_an_import_keeps_the_builds_that_were_there(client, example, tmp_path):
    client.import_file(example, name="d")
    client.build(dataset="d", method="ctag", metric="dice", t2=0)
    client.import_file(write_rows(tmp_path / "b.csv", [("u", "i", "t")]), name="d", append=True)
    assert (
        client.export(tmp_path / "o.csv", dataset="d", method="ctag", metric="dice", t2=0).rows
        == 10
    )


def test_an_alias_is_searched_with_its_tag_and_can_be_ended(client, tmp_path):
    rows = [("u", "i1", "dog"), ("u", "i2", "Pooch"), ("v", "i3", "dog"), ("v", "i3", "pooch")]

    def aliases(*pairs):
        return write_rows(tmp_path / "aliases.csv", pairs, ("tag", "alias"))

    def found(tag):
        return {entry.item.id for entry in client.search(tag, dataset="d").items}

    client.import_file(
        write_rows(tmp_path / "a.csv", rows), name="d", aliases=aliases(("dog", "pooch"))
    )
    client.import_file(
        write_rows(tmp_path / "b.csv", [("w", "i4", "pooch")]), name="d", append=True
    )
    assert found("dog") == found("pooch") == {"i1", "i2", "i3", "i4"}
    with pytest.raises(InvalidArgumentError, match="in a circle"):
        client.import_file(name="d", append=True, aliases=aliases(("a", "b"), ("b", "a")))
    client.import_file(name="d", append=True, aliases=aliases(("pooch", "pooch")))
    assert (found("dog"), found("pooch")) == ({"i1", "i3"}, {"i2", "i3", "i4"})
