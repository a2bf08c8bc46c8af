import os
import socket
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tagsense.client import connect
from tagsense.core import kernels

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

DATA = os.environ.get("TAGSENSE_TEST_DATA")


@pytest.fixture(scope="session", autouse=True)
def _isolated(tmp_path_factory):
    """No test sees the developer's datasets or settings, or reaches a real provider."""
    with pytest.MonkeyPatch.context() as patch, socket.socket() as held:
        for name in [name for name in os.environ if name.startswith("TAGSENSE_")]:
            patch.delenv(name)
        patch.setenv("TAGSENSE_HOME", str(tmp_path_factory.mktemp("home")))
        held.bind(("127.0.0.1", 0))  # never listening, so it refuses, and nothing else can take it
        for provider in ("WIKIPEDIA", "SERPAPI", "GROUPLENS", "FLICKR", "FACEBOOK"):
            patch.setenv(f"TAGSENSE_{provider}_URL", f"http://127.0.0.1:{held.getsockname()[1]}/")
        yield


@pytest.fixture(scope="session")
def data():
    if not DATA:
        pytest.skip("TAGSENSE_TEST_DATA does not name a folder of real collections")
    return Path(DATA).absolute()


@pytest.fixture
def client(tmp_path):
    """An embedded client with an empty store."""
    with connect(home=tmp_path / "home") as client:
        yield client


@pytest.fixture(scope="session")
def demo():
    """An embedded client whose store, the default one, holds the demo. Do not change it."""
    with connect() as client:
        client.prepare_demo()
        yield client


@pytest.fixture(params=["interpreted", "compiled"])
def either_kernel(request, monkeypatch):
    monkeypatch.setattr(kernels, "_steps_left", 1e18 if request.param == "interpreted" else 0)
