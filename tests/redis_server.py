"""A real Redis of the test's own, which can be stopped, hung and started again."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import suppress

import pytest
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from tests.servers import free_address


def require_redis():
    if shutil.which("redis-server") is None:
        if os.environ.get("CI"):
            pytest.fail("redis-server is not installed, and CI may not skip its tests")
        pytest.skip("redis-server is not installed")


class RedisServer:
    def __init__(self):
        require_redis()
        self.port = int(free_address().rpartition(":")[2])
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url, socket_timeout=5, retry=Retry(NoBackoff(), 0))
        self._process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        """Starts empty, on the same port each time."""
        if self._process:
            return
        self._folder = tempfile.TemporaryDirectory()  # so that no stray dump is loaded
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port)]
        command += ["--save", "", "--appendonly", "no", "--dir", self._folder.name]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        deadline = time.monotonic() + 20
        while self._process.poll() is None and time.monotonic() < deadline:
            with suppress(redis.RedisError):
                if self.client.info("server")["process_id"] == self._process.pid:
                    return
            time.sleep(0.01)
        self.stop()
        raise RuntimeError(f"redis-server did not start on port {self.port}")

    def stop(self):
        if self._process:
            self._process.kill()  # works on a paused one too
            self._process.wait()
            self._process = None
            self.client.close()
            self._folder.cleanup()

    def pause(self):
        self._process.send_signal(signal.SIGSTOP)
        os.waitpid(self._process.pid, os.WUNTRACED)

    def resume(self):
        self._process.send_signal(signal.SIGCONT)
