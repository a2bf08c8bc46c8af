import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

from tagsense.client import connect
from tagsense.client.xml import ctag_xml
from tagsense.clustering import flickr as flickr_senses
from tagsense.core import errors
from tests.flickr_server import KEY, FlickrServer, failure, photo
from tests.servers import Server
from tests.support import run, write_rows

CLUSTERS = {
    "apple": [
        ["mac", "ipod", "macbook", "laptop"],
        ["fruit", "red", "pie"],
        ["mac", "ipod", "iphone"],
        ["nyc", "newyork", "manhattan", "red"],
    ],
    "barnowl": [["Bird", "bird", "barnowl", "night"], ["barnowl"], ["bird", "night"], ["bird"]],
}
ROWS = [
    (user, item, tag)
    for user, item, tags in [
        ("ann", "desk", "apple mac laptop"),
        ("ann", "phone", "apple iphone"),
        ("bob", "tart", "apple fruit pie"),
        ("bob", "pear", "fruit pie"),
        ("cat", "city", "apple nyc"),
    ]
    for tag in tags.split()
]
FLICKR = {"dataset": "photos", "method": "flickr"}
DICE = FLICKR | {"scorer": "dice"}
# Five keywords: iphone, mac, pie, jazz and chess.
LIKES = ["iPhone", "Mac", "Pie", "Jazz", "Chess"]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    connect(home=home).import_file(write_rows(home / "rows.csv", ROWS), name="photos")
    return home


@pytest.fixture
def flickr(monkeypatch):
    with FlickrServer([photo(7, "apple pie", title="Tart")], CLUSTERS) as server:
        for name, value in server.variables.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def client(home, flickr):
    return connect(home=home)


def scores(reply):
    return [(match.sense.label, round(match.score, 4)) for match in reply.matches]


def test_clusters_become_senses(client):
    senses = client.senses("Apple", **FLICKR).senses
    assert [(sense.id, sense.label, sense.share, sense.items) for sense in senses] == [
        (f"apple#{number}", label, 0.25, 0)
        for number, label in enumerate(["mac", "fruit", "ipod", "nyc"], 1)
    ]
    assert [sum(tag.weight for tag in sense.tags) for sense in senses] == pytest.approx([1] * 4)
    assert [(item.id, item.title) for item in senses[1].examples] == [
        ("https://www.flickr.com/photos/22@N00/7", "Tart")
    ]


def test_untidy_clusters_of_a_tag_that_the_dataset_lacks(client):
    senses = client.senses("Barn Owl", **FLICKR).senses
    assert [(sense.label, [member.tag for member in sense.tags]) for sense in senses] == [
        ("bird", ["bird", "night"]),
        ("night", ["bird", "night"]),
        ("bird 3", ["bird"]),
    ]
    assert client.resolve("Barn Owl", profile="bird", **FLICKR).contextualised == "barn owl|bird 3"
    assert client.search("Barn Owl", profile="bird", **FLICKR).total == 0


@pytest.mark.parametrize("tag", ["mac", "dodo", "?!"])
def test_a_tag_without_clusters(client, tag):
    assert not client.senses(tag, **FLICKR).senses
    assert len(client.graph(tag, **FLICKR).nodes) == 1
    assert client.resolve(tag, likes=LIKES, **DICE).contextualised == tag
    assert client.search(tag, likes=LIKES, **DICE).total == (tag == "mac")


def test_senses_outlive_a_failure_of_their_photos(client, flickr):
    cluster = {"tag": [{"_content": "fruit"}]}
    flickr.script = [{"stat": "ok", "clusters": {"cluster": [cluster]}}, failure(112)]
    assert [sense.label for sense in client.senses("apple", **FLICKR).senses] == ["fruit"]


def test_replies_are_kept_for_a_day_and_failures_are_not(client, flickr, monkeypatch):
    now = time.time()
    monkeypatch.setattr(flickr_senses, "time", SimpleNamespace(time=lambda: now))
    flickr.script = [failure(100)]
    with pytest.raises(errors.FailedPreconditionError, match="TAGSENSE_FLICKR_KEY"):
        client.senses("apple", **FLICKR)
    assert len(client.senses("apple", **FLICKR).senses) == 4
    flickr.clusters.clear()
    assert len(client.senses("APPLE", **FLICKR).senses) == 4
    now += 24 * 60 * 60
    assert not client.senses("apple", **FLICKR).senses


def test_the_graph_joins_every_member(client):
    graph = client.graph("apple", **FLICKR)
    tags = {"apple"}.union(*CLUSTERS["apple"])
    assert sorted(node.tag for node in graph.nodes) == sorted(tags)
    assert {end for edge in graph.edges for end in (edge.source, edge.target)} == tags


def test_there_is_no_build(client, flickr, tmp_path):
    with pytest.raises(errors.InvalidArgumentError, match="Flickr has no build"):
        client.build(**FLICKR)
    with pytest.raises(errors.InvalidArgumentError, match="Flickr has no build"):
        client.export(tmp_path / "out.csv", **FLICKR)
    with pytest.raises(errors.InvalidArgumentError, match="a tag at a time"):
        client.contextualise(user="ann", **FLICKR)
    assert not flickr.requests


def test_the_published_algorithm_by_hand(client):
    # The first and third clusters overlap by 2/5 and merge; the other two, by only 1/6.
    # Dice is twice the shared tags over both sizes: 2*2/(5+5), 2*1/(3+5) and 0.
    reply = client.resolve("apple", likes=LIKES, **DICE)
    assert scores(reply) == [("mac", 0.4), ("fruit", 0.25), ("nyc", 0)]
    assert [match.unclassified for match in reply.matches] == [False, False, True]
    assert reply.contextualised == "apple|mac"
    assert 'method="flickr"' in ctag_xml(reply, "photos")
    assert scores(client.resolve("apple", likes=LIKES, alpha=0.4, **DICE)) == scores(reply)
    # Unmerged: 2*2/(3+5), 2*1/(3+5) and 2*1/(4+5).
    reply = client.resolve("apple", likes=LIKES, alpha=0.41, k=3, **DICE)
    assert scores(reply) == [("ipod", 0.5), ("fruit", 0.25), ("mac", 0.2222)]
    assert client.resolve("apple", likes=LIKES, beta=0.41, **DICE).contextualised == "apple"


@pytest.mark.parametrize("likes", [["Pie Jazz Chess"], ["Pie, Jazz & Chess!"]])
def test_punctuation_does_not_change_the_bag_of_keywords(client, likes):
    assert scores(client.resolve("apple", likes=likes, **DICE))[0] == ("fruit", 0.3333)


@pytest.mark.parametrize("weighting", ["tf", "bm25"])
@pytest.mark.parametrize(
    ("whose", "first"),
    [({"likes": ["New York"]}, "city"), ({"user": "bob"}, "tart"), ({"profile": "red"}, "tart")],
)
def test_search_puts_the_sense_that_is_meant_first(client, whose, first, weighting):
    reply = client.search("apple", weighting=weighting, **whose, **DICE)
    assert (reply.items[0].item.id, reply.total) == (first, 4)


def test_search_lists_one_merged_sense(client):
    assert {one.item.id for one in client.search("apple|mac", **DICE).items} == {"desk", "phone"}


def test_a_read_only_token_reads_only_what_is_cached(home, flickr):
    flickr.script = [(503, {}, "")]
    with Server(home, TOKEN="full", READ_TOKEN="reading") as server:
        full, reader = server.wait().connect(token="full"), server.connect(token="reading")
        for ask in (reader.senses, reader.graph, reader.resolve, reader.search):
            with pytest.raises(errors.PermissionDeniedError, match="Flickr's quota"):
                ask("apple", **FLICKR)
        assert not flickr.requests
        expected, calls = full.search("apple", likes=LIKES, **DICE), len(flickr.requests)
        assert scores(expected.resolved)[0] == ("mac", 0.4)
        assert reader.search("apple", likes=LIKES, **DICE) == expected
        assert len(flickr.requests) == calls
        assert KEY not in str(server.events("request"))  # which also finds every line to be JSON


def test_the_command(home, flickr):
    arguments = ("senses", "apple", "-d", "photos", "--method", "flickr")
    assert "fruit" in run(*arguments, home=home).stdout
    failed = run(*arguments, home=home, status=1, TAGSENSE_FLICKR_KEY="")
    assert "Set TAGSENSE_FLICKR_KEY" in failed.stderr


def test_other_queries_do_not_load_httpx(home):
    script = (
        "import sys; from tagsense.client import connect;"
        "connect(home=sys.argv[1]).senses('apple', dataset='photos');"
        "assert 'httpx' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script, home], check=True)
