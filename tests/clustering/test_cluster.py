import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from tagsense.catalog import demo
from tagsense.client import connect
from tagsense.core.errors import InvalidArgumentError
from tests.servers import free_address

QUIET = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--host", "127.0.0.1"]


@contextmanager
def dask(*arguments):
    command = [Path(sys.executable).with_name("dask"), *arguments, *QUIET]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def test_a_cluster_builds_the_same_bytes_though_a_worker_dies(tmp_path):
    from distributed import Client

    demo.generate().assignments.write_csv(tmp_path / "a.csv")
    local, remote = connect(home=tmp_path / "local"), connect(home=tmp_path / "remote")
    address = free_address()
    with ExitStack() as stack:
        stack.enter_context(dask("scheduler", "--port", address.rpartition(":")[2]))
        workers = [
            stack.enter_context(dask("worker", address, "--nthreads=1", "--no-nanny")) for _ in "ab"
        ]
        with Client(address, timeout=60) as watcher:
            watcher.wait_for_workers(2, timeout=60)

        def kill_one(progress):
            if progress.step == "Finding senses" and 0 < progress.done < progress.total:
                workers[0].kill()

        for client in (local, remote):
            client.import_file(tmp_path / "a.csv", name="d", build=False)
        for method in ("usage", "ctag"):
            local.build(dataset="d", method=method)
            remote.build(dataset="d", method=method, cluster=address, on_progress=kill_one)
        assert workers[0].wait(10) == -9

    def files(home):
        return {path.relative_to(home): path.read_bytes() for path in home.glob("**/builds/*/*")}

    assert files(tmp_path / "remote") == files(tmp_path / "local") != {}


def test_a_caller_cannot_point_a_server_at_a_cluster():
    with pytest.raises(InvalidArgumentError, match="without --server"):
        connect(free_address()).build(dataset="d", cluster=free_address())
