"""Forgetting and removing, with a real Redis."""

import sys
from contextlib import closing
from pathlib import Path

import pytest

from tagsense.client import connect
from tagsense.core.redis_cache import RedisCache
from tests.client.test_forgetting import SECRETS, populate, traces
from tests.redis_server import RedisServer
from tests.servers import Server, eventually


@pytest.fixture
def redis():
    with RedisServer() as redis:
        yield redis


def cached_secrets(redis):
    entries = [key + (redis.client.get(key) or b"") for key in redis.client.keys("*")]
    return [entry for entry in entries if any(secret in entry for secret in SECRETS)]


def test_no_trace_is_left_in_redis_even_after_an_outage(client, redis, tmp_path):
    populate(client, tmp_path)
    home = tmp_path / "home"
    with Server(home, REDIS_URL=redis.url) as server, server.wait().connect() as remote:
        remote.similar("research", dataset="d")
        assert cached_secrets(redis)
        redis.pause()
        assert "Redis could not be purged" in remote.forget(dataset="d", user="zelda").notes[0]
        redis.resume()
        assert not traces(home)
        assert cached_secrets(redis)
        eventually(lambda: remote.status().redis == "up")
        assert not remote.forget(dataset="d", user="zelda").notes
        assert not cached_secrets(redis)

        current = remote.stats(dataset="d").dataset.version
        eventually(lambda: current in {event["version"] for event in server.events("warmed")})
        assert redis.client.keys("tagsense:1:d:*")
        remote.remove("d")
        assert not redis.client.keys("tagsense:1:d:*")


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_server_lets_go_of_what_another_process_forgot(client, tmp_path):
    populate(client, tmp_path)
    with Server(tmp_path / "home", "catalog") as server:
        server.wait(everything=False).connect().stats(dataset="d")
        maps, version = (
            Path(f"/proc/{server.process.pid}/maps"),
            client.stats(dataset="d").dataset.version,
        )
        assert version in maps.read_text()
        client.forget(dataset="d", user="zelda")
        eventually(lambda: str(tmp_path) not in maps.read_text())


def test_an_embedded_client_purges_redis_and_the_replicas(redis, tmp_path, monkeypatch):
    monkeypatch.setenv("TAGSENSE_REDIS_URL", redis.url)
    with (
        connect(home=tmp_path / "home") as client,
        closing(RedisCache(redis.url, lambda *_, **__: None)) as replica,
    ):
        populate(client, tmp_path)
        replica.follow_purges()
        replica.fetch(["d:a", "dd:a"], lambda _: [b"zelda", b"other"])
        assert not client.forget(dataset="d", user="zelda").notes
        eventually(lambda: replica.fetch(["d:a", "dd:a"], lambda _: [b"new"]) == [b"new", b"other"])
        redis.stop()
        assert "Redis could not be purged" in client.remove("d").notes[0]
