import errno
import subprocess
import sys
from pathlib import Path

import pytest

from tagsense.client import TagsenseError, connect
from tagsense.core import files
from tagsense.core.errors import AbortedError, DataLossError, ResourceExhaustedError
from tagsense.core.store import Store
from tagsense.core.version import USAGE
from tests.support import WORKED_EXAMPLE, write_rows

KILLED_IMPORT = """
import os, signal, sys
from tagsense.client import connect
from tagsense.core import store

home, path, moment = sys.argv[1:]
die = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
if moment in ("stage", "publish"):
    setattr(store.Store, moment, die)
connect(home=home).import_file(
    path, name="d", replace=True, on_progress=lambda p: p.step == moment and die()
)
"""


@pytest.fixture
def home(tmp_path):
    connect(home=tmp_path).import_file(write_rows(tmp_path / "a.csv", WORKED_EXAMPLE), name="d")
    return tmp_path


def replace(home, tag, **options):
    path = write_rows(home / f"{tag}.csv", [("u", "i", tag)])
    return connect(home=home).import_file(path, name="d", replace=True, **options)


@pytest.mark.parametrize("moment", ["Loading", "stage", "Finding senses", "publish"])
def test_a_killed_import_leaves_the_previous_data(home, moment):
    before = connect(home=home).stats(dataset="d")
    path = write_rows(home / "b.csv", WORKED_EXAMPLE[:5])
    killed = subprocess.run([sys.executable, "-c", KILLED_IMPORT, home, path, moment])
    assert killed.returncode == -9
    assert connect(home=home).stats(dataset="d") == before
    assert connect(home=home).import_file(path, name="d", replace=True).dataset.assignments == 5
    assert not list((home / "scratch").iterdir())


def test_of_two_imports_at_once_the_slower_is_refused(home):
    def overtake(progress):
        if progress.step == "Finding senses":
            replace(home, "quick")

    with pytest.raises(AbortedError, match="changed during this import"):
        replace(home, "slow", on_progress=overtake)
    assert connect(home=home).senses("quick", dataset="d").tag == "quick"
    assert len(list(home.glob("datasets/d/versions/*"))) == 2


def test_only_two_versions_are_kept(home):
    versions = [replace(home, tag).dataset.version for tag in "bcd"]
    assert {path.name for path in (home / "datasets/d/versions").iterdir()} == set(versions[1:])


def test_a_version_that_goes_during_its_build_is_not_called_damaged(home):
    client = connect(home=home)

    def remove(progress):
        if progress.step == "Finding senses" and not progress.done:
            client.remove("d")

    with pytest.raises(AbortedError, match="Run it again"):
        client.build(dataset="d", method="ctag", on_progress=remove)
    assert not list(home.glob("datasets/*"))


def test_decisions_open_no_more_files(home):
    client = connect(home=home)
    sense = client.senses("research", dataset="d").senses[0].id
    before = len(list(Path("/dev/fd").iterdir()))
    for label in "abc":
        client.rename("research", sense, label, dataset="d")
    assert len(list(Path("/dev/fd").iterdir())) <= before


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_no_query_keeps_a_deleted_version_mapped(home):
    client = connect(home=home)
    client.import_file(write_rows(home / "b.csv", [("cy", "ir", "x")]), name="d", append=True)
    client.recommend(dataset="d", user="bob")
    client.diff(dataset="d")
    client.similar("research", dataset="d")
    client.remove("d")
    assert str(home) not in Path("/proc/self/maps").read_text()


@pytest.mark.parametrize("full_at", ["current.json", "current.json.spare"])
def test_a_first_import_with_no_room_for_its_pointer_does_not_land(home, monkeypatch, full_at):
    def with_name(path, name, real=Path.with_name):
        if path.name == full_at and name.startswith(files._DRAFT):
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, name)

    monkeypatch.setattr(Path, "with_name", with_name)
    with pytest.raises(ResourceExhaustedError):
        connect(home=home).import_file(home / "a.csv", name="new")
    assert Store(home).names() == ["d"]


def test_importing_again_mends_a_damaged_dataset(home):
    (rows,) = home.glob("datasets/d/versions/*/assignments.parquet")
    rows.write_bytes(b"PAR1")
    with pytest.raises(DataLossError, match="--replace"):
        connect(home=home).export(home / "out.csv", dataset="d")
    connect(home=home).import_file(home / "a.csv", name="d", replace=True)
    assert connect(home=home).export(home / "out.csv", dataset="d").rows == 9


def test_decisions_leave_the_build_mapped_for_replicas_to_share(client, tmp_path):
    client.prepare_demo()
    client.rename("sf", "sf#1", "renamed", dataset="demo")
    build = Store(tmp_path / "home").open("demo").build(USAGE)
    assert len(build.corrections) == 1
    assert not any(array.flags.owndata for array in build.arrays().values())


def test_an_unreadable_store_does_not_pass_for_an_empty_one(tmp_path):
    (tmp_path / "home").write_text("a file")
    with pytest.raises(TagsenseError, match="home: cannot read the store: Not a directory"):
        connect(home=tmp_path / "home")
