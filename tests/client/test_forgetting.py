import polars as pl
import pytest

from tagsense.client import connect
from tagsense.core.errors import FailedPreconditionError, InvalidArgumentError, NotFoundError
from tagsense.core.store import Store
from tests.support import WORKED_EXAMPLE, run, write_rows

HERS = [("zelda", "secretitem", "secrettag"), ("zelda", "secretitem", "research")]
HERS += [("zelda", "umap", "secrettag"), ("zelda", "ir", "secretalias")]
SECRETS = [b"zelda", b"secret"]


def populate(client, folder):
    """Two versions, in both of which zelda has a like, friends, tags and an item of her own."""
    friends = [("zelda", "alice"), ("zz", "zelda"), ("alice", "bob")]
    likes = [("zelda", "secretlike"), ("bob", "jazz")]
    client.import_file(
        write_rows(folder / "a.csv", WORKED_EXAMPLE + HERS),
        name="d",
        friends=write_rows(folder / "f.csv", friends, ("user", "friend")),
        likes=write_rows(folder / "l.csv", likes, ("user", "like")),
        aliases=write_rows(folder / "s.csv", [("research", "secretalias")], ("tag", "alias")),
    )
    more = write_rows(folder / "b.csv", [("", "ir", "conference")])
    client.import_file(more, name="d", append=True)


def traces(home):
    found = []
    for path in filter(lambda path: path.is_file(), home.rglob("*")):
        content = path.read_bytes()
        if path.suffix == ".parquet":
            content += pl.read_parquet(path).write_csv().encode()
        found += [(path.name, secret) for secret in SECRETS if secret in content]
    return found


def sense(client, tag):
    return client.senses(tag, dataset="d").senses[0].id


@pytest.fixture
def client(tmp_path):
    """Only embedded, as these tests read the store's files and interrupt its writes."""
    with connect(home=tmp_path / "home") as client:
        yield client


@pytest.fixture
def home(client, tmp_path):
    populate(client, tmp_path)
    return tmp_path / "home"


def test_no_trace_of_a_user_is_left_and_the_rest_stays(client, home):
    kept = sense(client, "recommender")
    client.rename("recommender", kept, "mine", dataset="d")
    client.rename("secrettag", sense(client, "secrettag"), "hers", dataset="d")
    client.pin("research", "secretitem", sense(client, "research"), dataset="d")
    client.reject("conference", ["secrettag", "research"], dataset="d")
    (home / "scratch/dead").mkdir()
    (home / "scratch/dead/rows").write_text("zelda")
    (home / "datasets/d/.tagsense-dead").write_text("secrettag")
    assert len(traces(home)) > 10

    reply = client.forget(dataset="d", user="zelda")
    gone = reply.forgotten
    assert (gone.assignments, gone.items, gone.tags, gone.friendships, gone.likes) == (
        4,
        1,
        1,
        2,
        1,
    )
    assert (reply.dataset.assignments, reply.dataset.friendships, reply.dataset.likes) == (10, 1, 1)
    assert not traces(home)
    assert not list(home.rglob("purge.json"))
    assert sense(client, "recommender") == kept
    left = client.decisions(dataset="d").decisions
    assert [(d.label, d.aliases, d.problem) for d in left] == [
        ("mine", [], ""),
        ("", ["research"], ""),
    ]


@pytest.mark.parametrize("imports", [1, 2])
def test_an_item_that_only_an_earlier_version_or_a_pin_has(client, home, tmp_path, imports):
    client.pin("research", "secretitem", sense(client, "research"), dataset="d")
    client.pin("conference", "ir", sense(client, "conference"), dataset="d")
    for number in range(imports):
        rows = write_rows(tmp_path / "c.csv", WORKED_EXAMPLE[number:])
        client.import_file(rows, name="d", replace=True)
    assert traces(home)
    client.forget(dataset="d", item="secretitem")
    assert not traces(home)
    assert [decision.item for decision in client.decisions(dataset="d").decisions] == ["ir"]


@pytest.mark.parametrize("step", ["publish", "deciding", "drop_history", "close_deleted"])
def test_running_it_again_finishes_after_a_crash(client, home, monkeypatch, step):
    client.rename("secrettag", sense(client, "secrettag"), "hers", dataset="d")
    with monkeypatch.context() as patch:
        patch.setattr(Store, step, lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            client.forget(dataset="d", user="zelda")
    client.forget(dataset="d", user="zelda")
    assert not traces(home)
    assert len(Store(home).versions("d")) == 1


def test_refusals(client, home, tmp_path):
    with pytest.raises(NotFoundError, match="Close matches: 'zelda'"):
        client.forget(dataset="d", user="zeldo")
    with pytest.raises(InvalidArgumentError, match="either a user or an item"):
        client.forget(dataset="d", user="bob", item="ir")
    client.import_file(write_rows(tmp_path / "c.csv", HERS), name="hers", build=False)
    with pytest.raises(FailedPreconditionError, match="tagsense remove hers"):
        client.forget(dataset="hers", user="zelda")


def test_with_no_terminal_the_command_needs_a_yes(home):
    versions = Store(home).versions("d")
    refused = run("forget", "--user", "zelda", home=home, status=2).stderr
    assert "4 assignments, 1 item, 1 tag, 2 friendships, 1 like" in refused
    assert Store(home).versions("d") == versions
    assert "Forgot user 'zelda'" in run("forget", "--user", "zelda", "--yes", home=home).stdout
    assert not traces(home)
