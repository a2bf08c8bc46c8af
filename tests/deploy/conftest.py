import pytest

from tests.deploy.stack import Stack, compose_services, require


@pytest.fixture(scope="package")
def stack(tmp_path_factory):
    require("redis-server")
    stack = Stack(compose_services(), tmp_path_factory.mktemp("stack"))
    try:
        stack.start()
        yield stack
    finally:
        statuses = stack.stop()
    assert set(statuses.values()) == {0}, statuses
