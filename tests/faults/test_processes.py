"""Imports, appends, builds and exports that are killed, interrupted, raced or out of space."""

import os
import random
import resource
import signal
import subprocess
import time

import pytest

from tagsense.catalog import demo
from tagsense.client import connect
from tests.support import TAGSENSE, run


@pytest.fixture
def home(tmp_path):
    rows = demo.generate().assignments
    rows[::2].write_csv(tmp_path / "old.csv")
    rows[1::2].write_csv(tmp_path / "new.csv")
    connect(home=tmp_path).import_file(tmp_path / "old.csv", name="d")
    return tmp_path


def start(home, command, **options):
    environment = os.environ | {"TAGSENSE_HOME": str(home)}
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(
        [TAGSENSE, *command.split()], cwd=home, env=environment, **streams, **options
    )


def heed_ctrl_c():
    """A test run in the background would otherwise pass on that it ignores it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def state(home):
    """Fails unless the dataset opens whole."""
    client = connect(home=home)
    size = client.stats(dataset="d").dataset.assignments
    assert client.export(home / "check.parquet", dataset="d").rows == size
    return size, client.senses("sf", dataset="d").senses


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT], ids=["kill", "ctrl-c"])
@pytest.mark.parametrize(
    "command",
    ["import new.csv --name d --replace", "import new.csv --name d --append", "build -d d --t1 30"],
)
def test_stopped_at_random_moments(home, command, how):
    chance, seen = random.Random(f"{command}{how.name}"), [state(home)]
    for _ in range(3):
        with start(home, command, preexec_fn=heed_ctrl_c) as process:
            process.stderr.readline()  # its first step
            time.sleep(chance.uniform(0, 1))
            process.send_signal(how)
            assert "Traceback" not in process.communicate(timeout=60)[1]
        seen.append(state(home))
    assert start(home, command).communicate(timeout=120)
    assert all(found in (seen[0], state(home)) for found in seen)
    connect(home=home).export(home / "sweep.csv", dataset="d")
    assert not [path for path in (home / "scratch").iterdir() if path.is_dir()]


@pytest.mark.parametrize(
    "command",
    [
        "import new.csv --name d --append",
        "build -d d --t1 30",
        "export out.csv -d d",
        "export out.parquet -d d",
    ],
)
def test_no_room_to_write(home, command):
    def cramp():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    before = state(home)
    connect(home=home).build(dataset="d", t1=7)  # so that numba has nothing to save
    with start(home, command, preexec_fn=cramp) as process:
        error = process.communicate(timeout=120)[1]
    assert (process.returncode, "Traceback" in error) == (1, False), error
    assert "Error: " in error
    assert state(home) == before
    assert not list(home.glob("out.*")) + list(home.glob(".tagsense-*"))


def test_two_appends_at_once_never_lose_rows_silently(home):
    (home / "one.csv").write_text("user,item,tag\nu,i,brand-new\n")
    before, added = (
        state(home)[0],
        {"new.csv": len(demo.generate().assignments[1::2]), "one.csv": 1},
    )
    processes = {name: start(home, f"import {name} --name d --append") for name in added}
    errors = {name: process.communicate(timeout=120)[1] for name, process in processes.items()}
    landed = [name for name, process in processes.items() if process.returncode == 0]
    assert landed
    assert all("Run it again" in errors[name] for name in added if name not in landed)
    assert state(home)[0] == before + sum(added[name] for name in landed)
    run("datasets", home=home)
