import pytest

from tests.count_servers import MediaWikiServer
from tests.deploy.stack import Stack, compose_services, require


@pytest.fixture(scope="package")
def wiki():
    with MediaWikiServer() as server:
        yield server


@pytest.fixture(scope="package")
def stack(tmp_path_factory, wiki):
    require("redis-server")
    stack = Stack(compose_services(**wiki.variables), tmp_path_factory.mktemp("stack"))
    try:
        stack.start()
        yield stack
    finally:
        statuses = stack.stop()
    assert set(statuses.values()) == {0}, statuses
