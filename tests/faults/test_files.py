"""Stores that are damaged, left over, newer, or from an earlier release."""

import json
import os
import shutil
from pathlib import Path

import pytest

from tagsense.client import connect
from tagsense.core.errors import DataLossError, FailedPreconditionError
from tagsense.core.store import Store
from tests.servers import Server
from tests.support import WORKED_EXAMPLE, read_rows, write_rows

D = {"dataset": "bass"}
SENSES = [("bass#2", "fish", 21), ("bass#1", "amp", 11)]
ANSWERS = SENSES, [("bass#2", "bait"), ("bass#1", "amp")]


@pytest.fixture
def home(tmp_path):
    """A store in format 1: two versions, both methods, a rename and a pin. Never regenerate it."""
    shutil.unpack_archive(Path(__file__).with_name("format-1.tar.xz"), tmp_path, filter="data")
    return tmp_path


def current(home):
    pointer = json.loads((home / "datasets/bass/current.json").read_text())
    return home / "datasets/bass/versions" / pointer["version"]


def senses(client):
    return [(s.id, s.label, s.items) for s in client.senses("bass", **D).senses]


def test_format_1_opens_whole(home):
    client = connect(home=home)
    assert senses(client) == SENSES
    assert client.resolve("bass", **D, user="cy").contextualised == "bass|amp"
    assert client.senses("basses", **D, method="ctag").tag == "bass"
    assert [d.problem for d in client.decisions(**D).decisions] == ["", ""]
    assert client.diff(**D).kept == 1
    append(client, home)
    client.export(home / "out.csv", **D, tag="bass")
    assert (senses(client), len(read_rows(home / "out.csv"))) == (SENSES, 32)


def lose(path):
    shutil.rmtree(path) if path.is_dir() else path.unlink()


def cut(path):
    os.truncate(path, min(128, path.stat().st_size - 1))  # of an array, this leaves its header


def empty(path):
    os.truncate(path, 0)


def append(client, home, item="new"):
    rows = write_rows(home / "a.csv", [("ann", item, "lake")])
    client.import_file(rows, name="bass", append=True)


def answers(client):
    ctag = client.senses("bass", **D, method="ctag").senses
    return senses(client), [(sense.id, sense.label) for sense in ctag]


@pytest.fixture
def live(home):
    """The folder of a version that this release wrote, whose ids are not in order of share."""
    append(connect(home=home), home)
    return current(home)


@pytest.mark.parametrize("damage", [lose, cut, empty])
def test_every_derived_file_is_made_again(home, live, damage):
    """A part is made again whole, so each needs only one file damaged, but any must be noticed."""
    files = {path: path.read_bytes() for path in live.rglob("*.npy")}
    for path in files:
        damage(path)
        with pytest.raises(DataLossError):  # a bare store has no way to mend
            mapped(Store(home).open("bass"))
        path.write_bytes(files[path])
    for path in {path.parent: path for path in files}.values():
        damage(path)
    assert answers(connect(home=home)) == ANSWERS
    assert {path: path.read_bytes() for path in live.rglob("*.npy")} == files


def mapped(version):
    return version.folksonomy, [(version.build(c), version.lineage(c)) for c in version.built()]


@pytest.mark.parametrize("lost", ["index", "builds", "lineage", "builds lineage index"])
@pytest.mark.parametrize("then_append", [False, True])
def test_lost_folders_change_no_id(home, live, lost, then_append):
    for name in lost.split():
        lose(live / name)
    if then_append:
        append(connect(home=home), home, "newer")
    assert answers(connect(home=home)) == ANSWERS


def test_a_dataset_imported_without_a_build_is_not_built_by_a_query(home):
    client = connect(home=home)
    client.import_file(write_rows(home / "a.csv", WORKED_EXAMPLE), name="d", build=False)
    with pytest.raises(FailedPreconditionError, match="tagsense build -d d"):
        client.senses("research", dataset="d")


def test_with_no_earlier_version_a_lineage_comes_from_its_build_or_is_an_error(home, live):
    connect(home=home).forget(**D, item="new")
    cut(current(home) / "lineage/usage/pairs.npy")
    append(connect(home=home), home)
    assert answers(connect(home=home)) == ANSWERS

    connect(home=home).forget(**D, item="new")
    lose(current(home) / "lineage")
    lose(current(home) / "builds")
    for call in (senses, lambda client: append(client, home)):
        with pytest.raises(FailedPreconditionError, match="lost the ids"):
            call(connect(home=home))


@pytest.mark.parametrize("damage", [lose, cut, empty])
def test_the_manifest_and_the_pointer_have_spares(home, live, damage):
    damage(live / "manifest.json")
    damage(home / "datasets/bass/current.json")
    assert [(d.name, d.problem) for d in connect(home=home).datasets().datasets] == [("bass", "")]
    append(connect(home=home), home, "newer")
    assert answers(connect(home=home)) == ANSWERS


@pytest.mark.parametrize("name", ["manifest.json", "../../current.json"])
def test_with_no_spare_either_the_error_says_what_to_do(home, name):
    cut(current(home) / name)
    with pytest.raises(DataLossError, match="mport it again"):
        senses(connect(home=home))
    connect(home=home).remove("bass")


def test_a_server_mends_too(home, live):
    for name in ("index", "builds", "lineage"):
        lose(live / name)
    with Server(home) as server:
        assert answers(server.wait().connect()) == ANSWERS


def test_damaged_rows_are_an_error_not_an_answer(home):
    path = current(home) / "items.parquet"
    path.write_bytes(path.read_bytes().replace(b"music", b"magic"))
    with pytest.raises(DataLossError, match=r"items\.parquet.*--replace"):
        connect(home=home).export(home / "out.csv", **D)


@pytest.mark.parametrize("pointer", [None, '{"live": "elsewhere"}'])
def test_a_newer_format_is_left_untouched(home, pointer):
    dataset = home / "datasets/bass"
    (current(home) / "manifest.json").write_text('{"format": 99}')
    (dataset / "decisions.json").write_text('{"revision": "1", "new_field": 1}')
    (dataset / ".tagsense-draft").touch()
    shutil.copytree(current(home), dataset / "versions" / ("a" * 16))
    shutil.copytree(current(home), home / "datasets/staged/versions" / ("a" * 16))
    if pointer:
        (dataset / "current.json").write_text(pointer)
    for version in home.glob("datasets/*/versions/*"):
        os.utime(version, (0, 0))
    path, client = write_rows(home / "a.csv", [("u", "i", "t")]), connect(home=home)

    def files():
        return {p: p.is_file() and p.read_bytes() for p in (home / "datasets").rglob("*")}

    before = files()
    for call in (
        lambda: senses(client),
        lambda: client.import_file(path, name="bass", replace=True),
        lambda: client.import_file(path, name="bass", append=True),
        lambda: client.import_file(path, name="staged"),
        lambda: client.build(**D, t1=3),
        lambda: client.rename("bass", "amp", "x", **D),
        lambda: client.forget(**D, user="ann"),
        lambda: client.remove("bass"),
    ):
        with pytest.raises(FailedPreconditionError, match="newer tagsense"):
            call()
    client.import_file(path, name="other")  # which sweeps
    assert "newer tagsense" in client.datasets().datasets[0].problem
    client.remove("other")
    assert files() == before


@pytest.mark.parametrize("name", ["bass", "never-published"])
def test_what_a_stopped_import_left_is_swept_after_a_day(home, name):
    path, client = write_rows(home / "a.csv", [("u", "i", "t")]), connect(home=home)
    before = set(home.glob("datasets/*/versions/*"))

    def interrupt(progress):
        if progress.step == "Finding senses":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        client.import_file(path, name=name, replace=True, on_progress=interrupt)
    (staged,) = set(home.glob("datasets/*/versions/*")) - before
    (lock := home / "scratch/orphan.lock").touch()
    client.import_file(path, name="other")
    assert staged.exists()
    for old in (staged, lock, *before):
        os.utime(old, (0, 0))
    client.import_file(path, name="other", replace=True)
    assert set(home.glob("datasets/[!o]*/versions/*")) == before
    assert {folder.name for folder in home.glob("datasets/*")} == {"bass", "other"}
    assert not list(home.glob("scratch/*"))
