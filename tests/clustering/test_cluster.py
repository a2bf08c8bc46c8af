"""Builds on a real Dask scheduler and worker processes."""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
import pytest

from tagsense.catalog import demo
from tagsense.client import connect
from tagsense.core import cluster
from tagsense.core.blocks import finish, map_blocks
from tagsense.core.errors import InvalidArgumentError, UnavailableError
from tests.servers import ON_LOOPBACK, eventually, free_address


@contextmanager
def dask(*arguments):
    command = [Path(sys.executable).with_name("dask"), *arguments, "--no-dashboard", *ON_LOOPBACK]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def running_cluster(size):
    """Its address, a client of it, and its processes, the scheduler first."""
    from distributed import Client

    address = free_address()
    worker = "worker", address, "--nthreads=1", "--no-nanny"
    commands = [("scheduler", "--port", address.rpartition(":")[2]), *[worker] * size]
    with ExitStack() as stack:
        processes = [stack.enter_context(dask(*command)) for command in commands]
        watcher = stack.enter_context(Client(address, timeout=60, set_as_default=False))
        watcher.wait_for_workers(size, timeout=60)
        yield address, watcher, processes


def kill_one_worker_in_its_second_block(watcher, mark):
    from distributed import WorkerPlugin

    class Killer(WorkerPlugin):
        blocks = 0

        def transition(self, key, start, finish, **_):
            self.blocks += finish == "executing" and "_run_block" in key
            if self.blocks == 2 and finish == "executing":
                mark.touch(exist_ok=False)  # fails on the other worker, which so lives
                os.kill(os.getpid(), signal.SIGKILL)

    watcher.register_plugin(Killer())


def test_a_cluster_builds_the_same_bytes_though_a_worker_dies(tmp_path):
    demo.generate().assignments.write_csv(tmp_path / "a.csv")
    local, remote = connect(home=tmp_path / "local"), connect(home=tmp_path / "remote")
    for client in (local, remote):
        client.import_file(tmp_path / "a.csv", name="d", build=False)
    with running_cluster(2) as (address, watcher, processes):

        def arm(progress):
            if (progress.step, progress.done) == ("Finding senses", 0):
                kill_one_worker_in_its_second_block(watcher, tmp_path / "killed")

        # Unaligned, a list of names cannot be read, and sums can come out differently.
        arrays = np.ones(3, np.uint8), np.ones(100_000)
        with cluster.on_cluster(address):
            aligned = map_blocks("", lambda _: arrays[1].flags.aligned, np.arange(40), 1)
            assert all(finish(aligned))

        remote.build(dataset="d", method="ctag", cluster=address)
        remote.build(dataset="d", cluster=address, on_progress=arm)
        assert sorted(process.poll() or 0 for process in processes) == [-9, 0, 0]
        eventually(
            lambda: not watcher.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))
        )
    for method in ("usage", "ctag"):
        local.build(dataset="d", method=method)

    def files(home):
        paths = home.glob("**/builds/*/*.npy")
        return {path.relative_to(home): path.read_bytes() for path in paths}

    assert files(tmp_path / "remote") == files(tmp_path / "local") != {}


def test_a_cluster_that_cannot_finish_is_an_error_not_a_wait(client, monkeypatch):
    client.prepare_demo()
    monkeypatch.setattr(cluster, "WAIT_SECONDS", 2)
    with running_cluster(1) as (address, watcher, (scheduler, worker)):

        def fails(cause, on_progress=lambda _: None):
            with pytest.raises(UnavailableError, match=cause):
                client.build(dataset="demo", t1=9, cluster=address, on_progress=on_progress)

        with monkeypatch.context() as patch:
            patch.setattr(cluster, "_RELEASE", "99")
            fails("a worker has tagsense .*, and this is 99")
        fails("no workers", lambda progress: progress.done and worker.kill())
        watcher.close()
        fails("could not finish", lambda _: scheduler.kill())
        fails("Cannot reach")
    assert len(client.stats(dataset="demo").builds) == 1


def test_a_caller_cannot_point_a_server_at_a_cluster():
    with pytest.raises(InvalidArgumentError, match="without --server"):
        connect(free_address()).build(dataset="d", cluster=free_address())
