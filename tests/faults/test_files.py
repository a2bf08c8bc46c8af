"""Stores that are damaged, left over, newer, or from an earlier release."""

import json
import os
import shutil
from pathlib import Path

import pytest

from tagsense.client import connect
from tagsense.core.errors import DataLossError, FailedPreconditionError
from tests.servers import Server
from tests.support import read_rows, write_rows

D = {"dataset": "bass"}
SENSES = [("bass#2", "fish", 21), ("bass#1", "amp", 11)]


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
    client.import_file(
        write_rows(home / "a.csv", [("ann", "new", "lake")]), name="bass", append=True
    )
    client.export(home / "out.csv", **D, tag="bass")
    assert (senses(client), len(read_rows(home / "out.csv"))) == (SENSES, 32)


@pytest.mark.parametrize(
    "damage", [Path.unlink, lambda path: os.truncate(path, 130)], ids=["missing", "cut"]
)
@pytest.mark.parametrize("name", ["index/item_tags.ids.npy", "builds/usage/space.vectors.npy"])
def test_a_derived_file_is_made_again(home, name, damage):
    damage(current(home) / name)
    assert senses(connect(home=home)) == SENSES
    assert (current(home) / name).stat().st_size > 130


def test_a_server_mends_too(home):
    shutil.rmtree(current(home) / "index")
    with Server(home) as server:
        assert senses(server.wait().connect()) == SENSES


def test_damaged_rows_are_an_error_not_an_answer(home):
    path = current(home) / "items.parquet"
    path.write_bytes(path.read_bytes().replace(b"music", b"magic"))
    with pytest.raises(DataLossError, match=r"items\.parquet.*--replace"):
        connect(home=home).export(home / "out.csv", **D)


def test_a_newer_format_is_left_untouched(home):
    (current(home) / "manifest.json").write_text('{"format": 99}')
    path, client = write_rows(home / "a.csv", [("u", "i", "t")]), connect(home=home)

    def files():
        return {p: p.read_bytes() for p in (home / "datasets").rglob("*") if p.is_file()}

    before = files()
    for change in (
        lambda: client.import_file(path, name="bass", replace=True),
        lambda: client.import_file(path, name="bass", append=True),
        lambda: client.build(**D, t1=3),
        lambda: client.rename("bass", "amp", "x", **D),
        lambda: client.forget(**D, user="ann"),
        lambda: client.remove("bass"),
    ):
        with pytest.raises(FailedPreconditionError, match="newer tagsense"):
            change()
    assert files() == before


def test_an_abandoned_first_import_is_swept_after_a_day(home):
    path, client = write_rows(home / "a.csv", [("u", "i", "t")]), connect(home=home)

    def interrupt(progress):
        if progress.step == "Finding senses":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        client.import_file(path, name="lost", on_progress=interrupt)
    (staged,) = home.glob("datasets/lost/versions/*")
    client.import_file(path, name="other")
    assert staged.exists()
    os.utime(staged, (0, 0))
    client.import_file(path, name="third")
    assert not (home / "datasets/lost").exists()
