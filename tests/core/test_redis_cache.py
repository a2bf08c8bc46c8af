import queue
import subprocess
import sys
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tagsense.core import redis_cache
from tagsense.core.calls import Call, current_call
from tagsense.core.errors import DeadlineExceededError, InvalidArgumentError
from tagsense.core.redis_cache import RedisCache
from tests.redis_server import RedisServer, require_redis


@pytest.fixture
def server():
    with RedisServer() as server:
        yield server


@pytest.fixture
def events():
    return []


@pytest.fixture
def replica(server, events):
    made = []

    def make(url=server.url):
        made.append(RedisCache(url, lambda event, **fields: events.append((event, fields))))
        return made[-1]

    yield make
    for cache in made:
        cache.close()


def fetch(cache, keys, owner=True, seconds=0):
    """Checks the answer, and returns the keys that had to be computed."""
    computed = []

    def compute(places):
        time.sleep(seconds)
        computed.extend(keys[place] for place in places)
        return [keys[place].encode() for place in places]

    assert cache.fetch(keys, compute, owner) == [key.encode() for key in keys]
    return computed


def eventually(condition):
    deadline = time.monotonic() + 15
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@contextmanager
def deadline(seconds):
    token = current_call.set(Call(deadline=time.monotonic() + seconds))
    try:
        yield
    finally:
        current_call.reset(token)


def leases(server):
    return server.client.keys("*!lease:*") + server.client.keys("*!exclusive:*")


def test_replicas_share_entries_and_counts(server, replica):
    one, two = replica(), replica()
    assert fetch(one, ["d:a", "d:b"]) == ["d:a", "d:b"]
    assert 0 < server.client.ttl("tagsense:1:d:a") <= redis_cache.EXPIRY_SECONDS
    server.client.config_resetstat()
    assert fetch(two, ["d:a", "d:b"]) == fetch(two, ["d:a"]) == []
    assert server.client.info("commandstats")["cmdstat_mget"]["calls"] == 1
    eventually(lambda: one.state() == ("up", 3, 2))
    assert not leases(server)


def test_an_empty_value_is_a_hit(replica):
    replica().fetch(["d:a"], lambda _: [b""])
    assert replica().fetch(["d:a"], None) == [b""]


def test_a_non_owner_neither_waits_nor_writes(server, replica):
    fetch(replica(), ["d:a"])
    server.client.set("tagsense:1:!lease:d:b", "another", ex=60)
    with deadline(5):
        assert fetch(replica(), ["d:a", "d:b"], owner=False) == ["d:b"]
    assert not server.client.exists("tagsense:1:d:b")


def test_many_overlapping_batches_compute_each_key_once(replica, events):
    caches, barrier = [replica(), replica()], threading.Barrier(128)

    def ask(number):
        keys = [f"d:{(number + step * 7) % 150}" for step in range(20)]
        barrier.wait()
        with deadline(30):
            return fetch(caches[number % 2], keys[:: 1 if number % 3 else -1], seconds=0.02)

    with ThreadPoolExecutor(128) as pool:
        computed = [key for keys in pool.map(ask, range(128)) for key in keys]
    assert len(computed) == len(set(computed)) == 150
    assert events == [("redis_up", {})] * 2


def test_a_waiter_takes_over_from_a_holder_that_fails(server, replica):
    one, two, waiting = replica(), replica(), []
    with ThreadPoolExecutor() as pool:

        def fail(_):
            waiting.append(pool.submit(fetch, two, ["d:a"]))
            time.sleep(0.1)
            raise ConnectionError("from compute")

        with pytest.raises(ConnectionError, match="from compute"):
            one.fetch(["d:a", "d:b"], fail)
        assert waiting[0].result(10) == ["d:a"]
    assert not leases(server)
    assert fetch(one, ["d:a", "d:b"]) == ["d:b"]


def test_leases_are_renewed_and_waiting_ends_at_the_deadline(server, replica, monkeypatch):
    monkeypatch.setattr(redis_cache, "LEASE_SECONDS", 1.0)
    one, two = replica(), replica()

    def slow(_):
        with deadline(1.5), pytest.raises(DeadlineExceededError, match="deadline"):
            fetch(two, ["d:a"])
        with deadline(0.05), pytest.raises(DeadlineExceededError), two.exclusive("build"):
            pass
        server.client.flushall()
        eventually(lambda: len(leases(server)) == 2)
        return [b"d:a"]

    with one.exclusive("build"):
        one.fetch(["d:a"], slow)
    eventually(lambda: not leases(server))


def test_failed_exclusive_work_frees_its_lease(server, replica):
    with pytest.raises(KeyError), replica().exclusive("build"):
        raise KeyError
    assert not leases(server)


HOLDER = """
import sys, time
from tagsense.core.redis_cache import RedisCache
cache = RedisCache(sys.argv[1], lambda *_, **__: None)
with cache.exclusive("build"):
    cache.fetch(["d:a"], lambda _: time.sleep(60))
"""


def test_the_leases_of_a_killed_holder_free_themselves(server, replica):
    with subprocess.Popen([sys.executable, "-c", HOLDER, server.url]) as holder:
        try:
            eventually(lambda: len(leases(server)) == 2)
        finally:
            holder.kill()
    cache = replica()
    with deadline(15), cache.exclusive("build"):
        assert fetch(cache, ["d:a"]) == ["d:a"]


def test_damaged_and_foreign_values_are_misses_and_are_repaired(server, replica):
    fetch(replica(), ["d:a"])
    client, sound = server.client, server.client.get("tagsense:1:d:a")
    client.set("tagsense:1:d:a", sound[:-1] + b"?")
    client.set("tagsense:1:d:moved", sound)
    client.set("tagsense:1:d:short", b"x")
    for name in ["d:list", "!lease:d:list", "!hits"]:
        client.pipeline().delete(f"tagsense:1:{name}").rpush(f"tagsense:1:{name}", 1).execute()
    keys, cache = ["d:a", "d:moved", "d:short", "d:list"], replica()
    with deadline(10):
        assert fetch(cache, keys) == keys
    assert cache.state().redis == "up"
    assert fetch(replica(), keys) == []


@pytest.mark.parametrize(("fail", "mend"), [("stop", "start"), ("pause", "resume")])
def test_an_outage_is_survived_and_everything_resumes(server, replica, events, fail, mend):
    cache, heard = replica(), queue.Queue()
    cache.listen(heard.put)
    getattr(server, fail)()
    started = time.monotonic()
    for number in range(50):
        with cache.exclusive("build"):
            assert fetch(cache, [f"d:{number}"])
        cache.announce("lost")
    assert time.monotonic() - started < 4
    assert cache.state() == ("down", 0, 50)
    getattr(server, mend)()
    eventually(lambda: cache.state().redis == "up")
    assert [event for event, _ in events] == ["redis_up", "redis_down", "redis_up"]
    fetch(cache, ["d:after"])
    assert fetch(replica(), ["d:after"]) == []
    eventually(lambda: cache.announce("back") or not heard.empty())
    assert heard.get() == "back"


def test_starting_without_redis(server, replica):
    server.stop()
    cache = replica()
    assert fetch(cache, ["d:a"]) == ["d:a"]
    assert cache.state().redis == "down"


def test_a_full_redis_counts_as_down(server, replica):
    cache = replica()
    server.client.config_set("maxmemory", 1)
    assert fetch(cache, ["d:a"]) == ["d:a"]
    assert cache.state().redis == "down"


def test_a_listener_outlives_a_failing_callback(replica):
    heard, sender = queue.Queue(), replica()
    replica().listen(lambda dataset: heard.put(int(dataset)))
    eventually(lambda: sender.announce("bad") or sender.announce("1") or not heard.empty())


def test_closing_stops_the_threads(replica):
    before = set(threading.enumerate())
    cache = replica()
    cache.listen(print)
    cache.close()
    assert set(threading.enumerate()) <= before


def test_passwords_work_and_are_never_logged(server, replica, events):
    server.client.config_set("requirepass", "secret")
    assert replica(server.url.replace("//", "//:secret@")).state().redis == "up"
    assert replica(server.url.replace("//", "//:secret2@")).state().redis == "down"
    assert "secret" not in repr(events)


@pytest.mark.parametrize(
    "url",
    [
        "",
        "http://:secret@{address}",
        "redis://:secret/x@{address}",
        "redis://:secret@{address}/one",
        "redis://:secret@{address}?colour=red",
    ],
)
def test_a_malformed_url_is_refused_without_being_quoted(server, url):
    with pytest.raises(InvalidArgumentError) as caught:
        RedisCache(url.format(address=f"127.0.0.1:{server.port}"), print)
    assert "secret" not in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize(("ci", "outcome"), [("", pytest.skip), ("true", pytest.fail)])
def test_a_missing_server_skips_except_in_ci(monkeypatch, tmp_path, ci, outcome):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("CI", ci)
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception)) as caught:
        require_redis()
    assert caught.type is outcome.Exception
