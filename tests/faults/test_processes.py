"""Imports, appends, builds and exports that are killed, interrupted, raced or out of space."""

import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from tagsense.catalog import demo
from tagsense.client import connect
from tests.support import TAGSENSE, run


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    home, rows = tmp_path_factory.mktemp("original"), demo.generate().assignments
    rows[::2].write_csv(home / "old.csv")
    rows[1::2].write_csv(home / "new.csv")
    connect(home=home).import_file(home / "old.csv", name="d")
    return home


@pytest.fixture
def home(original, tmp_path):
    return shutil.copytree(original, tmp_path / "home")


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
def test_stopped_at_random_moments(original, tmp_path, command, how):
    chance, seen = random.Random(f"{command}{how.name}"), []
    for attempt in range(3):
        home = shutil.copytree(original, tmp_path / str(attempt))
        with start(home, command, preexec_fn=heed_ctrl_c) as process:
            process.stderr.readline()  # its first step
            time.sleep(chance.uniform(attempt, attempt + 1) / 3)
            process.send_signal(how)
            assert "Traceback" not in process.communicate(timeout=60)[1]
        seen.append(state(home))
        assert not list(home.glob("scratch/*/"))  # the export in `state` has swept
    with start(home, command) as process:
        assert process.wait(120) == 0
    possible = state(original), state(home)
    assert all(found in possible for found in seen)


@pytest.mark.parametrize(
    ("command", "delay"),
    [("senses sf", 0), ("synonyms", 0.2), ("export out.csv", 0.4), ("evaluate", 0.4)],
)
def test_ctrl_c_ends_any_command_quietly(home, command, delay, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    with start(home, f"{command} -d d", preexec_fn=heed_ctrl_c) as process:
        next(line for line in process.stderr if "click" in line)  # Python itself has started
        threading.Timer(delay, process.send_signal, [signal.SIGINT]).start()
        assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode in (0, -signal.SIGINT)
    assert not list(home.glob(".tagsense-*")) + list(home.glob("scratch/*/"))


def test_a_full_disk(tmp_path):
    """A small tmpfs, in a mount namespace that ends with the process."""
    mounting = ["unshare", "--map-root-user", "--mount", "sh", "-ec"]
    mounting += ['mount -t tmpfs -o size=4m none "$0"; exec "$@"', tmp_path]
    if not shutil.which("unshare") or subprocess.run([*mounting, "true"]).returncode:
        pytest.skip("this system does not allow a private mount")
    filling = [sys.executable, "-m", "tests.faults.full_disk", tmp_path]
    assert subprocess.run([*mounting, *filling], cwd=Path(__file__).parents[2]).returncode == 0


@pytest.mark.parametrize(
    "command",
    [
        "import new.csv --name d --append",
        "export out.parquet -d d",
    ],
)
def test_a_limit_on_file_size(home, command):
    def cramp():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    before = state(home)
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
