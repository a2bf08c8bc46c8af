from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tagsense.core.errors import PermissionDeniedError
from tagsense.core.redis_cache import RedisCache
from tests.count_servers import SerpApiServer
from tests.redis_server import RedisServer
from tests.servers import Server
from tests.web_distance.harness import Asker


def test_fifty_calls_over_two_replicas_make_three_requests(tmp_path):
    with SerpApiServer() as bing, RedisServer() as redis:
        variables = {name.removeprefix("TAGSENSE_"): v for name, v in bing.variables.items()}
        variables |= {"REDIS_URL": redis.url, "TOKEN": "full", "READ_TOKEN": "reading"}
        with (
            Server(tmp_path, **variables) as one,
            Server(tmp_path, **variables) as two,
            one.wait().connect(token="full") as first,
            two.wait().connect(token="full") as second,
            one.connect(token="reading") as reader,
            ThreadPoolExecutor(50) as pool,
        ):

            def value(client):
                return client.distance("horse", "rider", provider="bing").distance.value

            with pytest.raises(PermissionDeniedError, match="read-only"):
                value(reader)
            assert bing.requests == []
            values = [*pool.map(value, [first, second] * 25), value(reader)]
            log = str(one.events("request") + two.events("request"))
        assert values == pytest.approx([0.443056] * 51, abs=1e-6)
        assert len(bing.requests) == len(redis.client.keys("*!count:*")) == 3
        assert bing.key not in log


def test_redis_gives_counts_to_a_replica_with_another_store(tmp_path):
    with SerpApiServer() as bing, RedisServer() as redis:
        for home in "one", "two":
            with closing(RedisCache(redis.url, lambda *_, **__: None)) as cache:
                asker = Asker(bing, tmp_path / home, cache)
                asker.distance()
                assert len(asker.exported()) == 3
    assert len(bing.requests) == 3
