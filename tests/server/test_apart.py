"""Each service in its own process, with a real Redis, and things going wrong."""

import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle, takewhile

import pytest

from tagsense.client import connect
from tagsense.core.errors import DeadlineExceededError, UnavailableError
from tests.redis_server import RedisServer
from tests.servers import Server, apart, eventually
from tests.support import write_rows


@pytest.fixture(scope="module")
def redis():
    with RedisServer() as redis:
        yield redis


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    connect(home=home).prepare_demo()
    return home


@pytest.fixture(scope="module")
def servers(home, redis):
    with apart(home, REDIS_URL=redis.url) as servers:
        yield servers


@pytest.fixture
def client(servers):
    with servers["catalog"].connect() as client:
        yield client


def calls(server, method):
    return [event for event in server.events("request") if event["method"].endswith(method)]


def test_a_request_id_follows_the_call(servers, client):
    client.resolve("opera", dataset="demo", user="ana", method="ctag", t1=11)
    request_id = calls(servers["catalog"], "/Resolve")[-1]["request_id"]
    assert calls(servers["similarity"], "/BatchGetNeighbours")[-1]["request_id"] == request_id


def test_replicas_share_one_computation_and_one_build(servers, home, redis):
    variables = {"REDIS_URL": redis.url, "SIMILARITY_SERVER": servers["similarity"].address}
    with Server(home, "clustering", **variables) as replica, ThreadPoolExecutor(16) as pool:
        clients = [servers["clustering"].connect(), replica.wait(everything=False).connect()] * 8
        before = len(calls(servers["similarity"], "/BatchGetNeighbours"))
        replies = list(pool.map(lambda c: c.senses("sf", dataset="demo", metric="dice"), clients))
        assert all(reply == replies[0] for reply in replies)
        assert len(calls(servers["similarity"], "/BatchGetNeighbours")) - before == 2  # T1, then T2

        def builds(client):
            steps = []
            client.build(dataset="demo", metric="overlap", on_progress=steps.append)
            return bool(steps)

        assert sum(pool.map(builds, clients[:6])) == 1


def test_a_new_version_warms_the_replicas(servers, client, tmp_path):
    rows = [("u", item, tag) for item in "ij" for tag in "ab"]
    version = client.import_file(write_rows(tmp_path / "a.csv", rows), name="new").dataset.version
    for server in servers.values():
        eventually(lambda server=server: version in {e["version"] for e in server.events("warmed")})


def test_imports_under_load_give_no_stale_or_mixed_answer(client, tmp_path):
    def publish(number):
        rows = [("u", item, tag) for item in "ijk" for tag in ("t", f"v{number}")]
        return client.import_file(write_rows(tmp_path / "a.csv", rows), name="d", replace=True)

    versions, stop = {publish(0).dataset.version: 0}, threading.Event()

    def ask(method):
        seen = []
        while not stop.is_set():
            newest = max(versions.values())
            reply = client.resolve("t", dataset="d", item="i", method=method)
            seen.append((newest, reply))
        return seen

    with ThreadPoolExecutor(4) as pool:
        asking = [pool.submit(ask, method) for method in ["usage", "ctag"] * 2]
        try:
            for number in range(1, 7):
                versions = versions | {publish(number).dataset.version: number}
        finally:
            stop.set()
    answers = [answer for future in asking for answer in future.result()]
    assert len({reply.version for _, reply in answers}) > 3
    for newest, reply in answers:
        number = versions[reply.version]
        assert number >= newest
        assert {m.tag for m in reply.matches[0].sense.tags} <= {f"v{number}"}
        assert {tag.tag for tag in reply.profile} == {"t", f"v{number}"}


@pytest.mark.parametrize(("fault", "t1"), [("stop", 4), ("pause", 5), ("flush", 6)])
def test_answers_stay_right_without_redis(client, home, redis, fault, t1):
    def same_as_embedded(tag):
        options = {"dataset": "demo", "user": "ben", "t1": t1}
        return client.resolve(tag, **options) == connect(home=home).resolve(tag, **options)

    redis.client.flushall() if fault == "flush" else getattr(redis, fault)()
    try:
        assert all(map(same_as_embedded, ["sf", "apple", "sun"]))
        assert fault == "flush" or client.status().redis == "down"
    finally:
        {"stop": redis.start, "pause": redis.resume, "flush": lambda: None}[fault]()
    tags = (n.tag for n in client.similar("toread", dataset="demo", k=500).neighbours)
    redis.client.flushall()
    eventually(lambda: same_as_embedded(next(tags)) and redis.client.keys("*:senses:*"))


def test_a_service_that_is_down_is_named_and_recovers(servers, client):
    def resolve(tag):
        return client.resolve(tag, dataset="demo", user="ana", metric="cosine")

    eventually(lambda: client.status().redis == "up")
    cached = resolve("sf")
    servers["similarity"].kill()
    try:
        assert resolve("sf") == cached
        with pytest.raises(UnavailableError, match="The similarity service at"):
            resolve("wine")
        eventually(lambda: not servers["contextualisation"].events("health")[-1]["ready"])
        assert {s.name: s.problem for s in client.status().services}["similarity"] == "unreachable"
    finally:
        servers["similarity"].start()
    assert eventually(lambda: resolve("wine")).matches
    servers["contextualisation"].wait()


def test_a_deadline_reaches_the_last_service(servers):
    servers["similarity"].process.send_signal(signal.SIGSTOP)
    try:
        with pytest.raises(DeadlineExceededError, match="similarity service"):
            servers["catalog"].connect(timeout=3).resolve("xp", dataset="demo", metric="matching")
        eventually(
            lambda: (
                calls(servers["clustering"], "/BatchGetSenses")[-1]["code"] == "DEADLINE_EXCEEDED"
            ),
            5,
        )
    finally:
        servers["similarity"].process.send_signal(signal.SIGCONT)


def test_restarts_under_load_give_no_wrong_answer(servers, home, redis):
    embedded, stop = connect(home=home), threading.Event()
    tags = [n.tag for n in embedded.similar("toread", dataset="demo", k=300).neighbours]
    questions = {
        "catalog": lambda client, tag: client.complete(tag, dataset="demo"),
        "similarity": lambda client, tag: client.similar(tag, dataset="demo"),
        "clustering": lambda client, tag: client.senses(tag, dataset="demo", t1=13),
        "contextualisation": lambda c, tag: c.resolve(tag, dataset="demo", user="ana", t1=13),
        "web_distance": lambda c, tag: c.distance(tag, "sf", dataset="demo").distance.count_a.pages,
    }
    answers = {name: [] for name in servers}

    def ask(door):
        with servers[door].connect(timeout=5) as client:
            for tag in takewhile(lambda _: not stop.wait(0.05), cycle(tags)):
                for name, question in questions.items():
                    with suppress(UnavailableError, DeadlineExceededError):
                        answers[name].append((tag, question(client, tag)))

    def answers_again(name):
        count = len(answers[name])
        eventually(lambda: len(answers[name]) > count + 2)

    with ThreadPoolExecutor(2) as pool:
        asking = [pool.submit(ask, door) for door in ("catalog", "contextualisation")]
        try:
            answers_again("clustering")
            redis.stop()
            answers_again("clustering")
            redis.start()
            for name, server in servers.items():
                server.kill()
                server.start()
                server.wait()
                answers_again(name)
        finally:
            stop.set()
            for future in asking:
                future.result()
    for name, question in questions.items():
        assert all(reply == question(embedded, tag) for tag, reply in answers[name]), name
