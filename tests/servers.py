"""Real servers, each in a process of its own on loopback."""

import json
import os
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import mkstemp

from tagsense.client import TagsenseError, connect
from tagsense.server.services import DEPENDENCIES
from tests.support import TAGSENSE

ON_LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"]  # for Dask


def free_address():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"127.0.0.1:{probe.getsockname()[1]}"


def eventually(condition, seconds=60):
    """Returns the condition's first true value. A tagsense error counts as not yet."""
    deadline, last = time.monotonic() + seconds, None
    while time.monotonic() < deadline:
        try:
            if last := condition():
                return last
        except TagsenseError as error:
            last = error
        time.sleep(0.05)
    raise AssertionError(f"still not true after {seconds} s: {last!r}")


class Server:
    def __init__(self, home, *arguments, address=None, **variables):
        self.address = address or free_address()
        self._command = [TAGSENSE, "serve", "--no-demo", "--listen", self.address, *arguments]
        self._variables = {f"TAGSENSE_{k}": str(v) for k, v in {"HOME": home, **variables}.items()}
        self._log = None

    def __enter__(self):
        descriptor, name = mkstemp(suffix=".log")
        os.close(descriptor)
        self._log = Path(name)
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        self._log.unlink()

    def start(self):
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                self._command, env=os.environ | self._variables, stderr=log
            )

    def kill(self):
        self.process.kill()
        self.process.wait()

    def events(self, name):
        lines = self._log.read_text().rpartition("\n")[0].splitlines()
        assert all(line.startswith("{") for line in lines), lines
        return [event for event in map(json.loads, lines) if event["event"] == name]

    def wait(self, everything=True):
        """Until it is ready, and sees all the other services ready."""

        def ready():
            last = self.events("health")[-1:]
            return last and last[0]["ready"] and not (everything and last[0]["problems"])

        eventually(ready, 120)
        return self

    def connect(self, **options):
        return connect(self.address, **options)


@contextmanager
def apart(home, **variables):
    """Each service in its own process, by name."""
    addresses = {name: free_address() for name in DEPENDENCIES}
    variables |= {f"{name.upper()}_SERVER": address for name, address in addresses.items()}
    with ExitStack() as stack:
        servers = {
            name: stack.enter_context(
                Server(home, name.replace("_", "-"), address=address, **variables)
            )
            for name, address in addresses.items()
        }
        for server in servers.values():
            server.wait()
        yield servers
