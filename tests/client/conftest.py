"""Runs the client's tests embedded, against one process, and against several with Redis."""

from contextlib import ExitStack

import pytest

from tagsense.client import connect
from tests.redis_server import RedisServer, require_redis
from tests.servers import Server, apart


@pytest.fixture(scope="package", params=["embedded", "one process", "apart with redis"])
def connected(request, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with ExitStack() as stack:
        if request.param == "embedded":
            yield connect(home=home)
        elif request.param == "one process":
            yield stack.enter_context(stack.enter_context(Server(home)).wait().connect())
        else:
            require_redis()
            redis = stack.enter_context(RedisServer())
            servers = stack.enter_context(apart(home, REDIS_URL=redis.url))
            yield stack.enter_context(servers["similarity"].connect())


@pytest.fixture
def command_options(connected):
    """Makes a command see what the client sees."""
    return {"home": connected._settings.home, "TAGSENSE_SERVER": connected.address}


def _remove_all(client, keep=""):
    for dataset in client.datasets().datasets:
        if dataset.name != keep:
            client.remove(dataset.name)
    return client


@pytest.fixture
def client(connected):
    return _remove_all(connected)


@pytest.fixture
def demo(connected):
    _remove_all(connected, keep="demo").prepare_demo()
    return connected
