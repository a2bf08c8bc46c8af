import pytest

from tagsense.core.errors import InvalidArgumentError, NotFoundError
from tests.flickr_server import FlickrServer, photo
from tests.support import WORKED_EXAMPLE, run, write_rows


@pytest.fixture
def tags(tmp_path):
    return write_rows(tmp_path / "tags.csv", WORKED_EXAMPLE)


@pytest.fixture
def likes(tmp_path):
    rows = [("alice", "Research Weekly"), ("cy", "Owls"), ("cy", "Owls"), ("", "Bats")]
    return write_rows(tmp_path / "likes.csv", rows, header=("user", "like"))


def test_likes_come_with_an_import_or_after_it(client, tags, likes):
    together = client.import_file(tags, name="a", likes=likes, build=False)
    client.import_file(tags, name="b", build=False)
    after = client.import_file(name="b", likes=likes, append=True, build=False)
    assert (after.dataset.assignments, after.dataset.likes) == (9, 2)
    assert after.dataset.version == together.dataset.version
    assert (after.rows_read, after.merged, after.skipped[0].rows) == (4, 1, 1)


def test_a_newcomers_likes_decide_a_sense(demo, tmp_path, command_options):
    demo.export(tmp_path / "demo.csv", dataset="demo")
    demo.import_file(tmp_path / "demo.csv", name="d", build=False)
    (tmp_path / "likes.txt").write_text("San Francisco Giants\nCalifornia Travel\n")
    (tmp_path / "friends.txt").write_text("new newer\n")
    social = ["--likes", tmp_path / "likes.txt", "--friends", tmp_path / "friends.txt"]
    done = run("import", "--name", "d", "--append", *social, "--user", "new", **command_options)
    assert "1 friendship, 2 likes" in done.stdout
    for user in ("new", "newer"):
        reply = demo.resolve("sf", dataset="d", user=user)
        assert not reply.no_evidence
        assert "california" in [member.tag for member in reply.matches[0].sense.tags]


@pytest.mark.parametrize(("pair", "warned"), [(("Alice", "Bob"), True), (("alice", "cy"), False)])
def test_friends_who_are_all_strangers_get_a_note(client, tags, tmp_path, pair, warned):
    friends = write_rows(tmp_path / "friends.csv", [pair], header=("user", "friend"))
    reply = client.import_file(tags, name="d", friends=friends, build=False)
    assert any("case matters" in note for note in reply.notes) == warned


def test_social_data_alone_needs_a_dataset_to_append_to(client, tags, likes):
    with pytest.raises(NotFoundError):
        client.import_file(name="d", likes=likes, append=True)
    with pytest.raises(InvalidArgumentError, match="--append"):
        client.import_file(name="d", likes=likes, replace=True)
    with pytest.raises(InvalidArgumentError, match="needs --likes"):
        client.import_file(tags, name="d", user="alice")


def test_flickr_photos_become_a_dataset(client, command_options):
    photos = [photo(1, "sf bridge"), photo(2, "sf fog"), photo(3, "owl night", owner="7@N00")]
    with FlickrServer(photos) as flickr:
        options = command_options | flickr.variables | {"no_proxy": "*"}
        first = run("fetch", "flickr", "sf", "--limit", 1, "--no-build", **options)
        assert "flickr: 2 assignments, 1 user, 1 item" in first.stdout
        run("fetch", "flickr", "sf", "owl", "--append", "--no-build", **options)
    dataset = client.stats(dataset="flickr").dataset
    assert (dataset.users, dataset.items, dataset.assignments) == (2, 3, 6)
