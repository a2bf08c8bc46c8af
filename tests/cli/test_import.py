import gzip
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tagsense.client import TagsenseError
from tests.support import run, run_json


@pytest.fixture
def exports(tmp_path):
    (tmp_path / "ana.csv").write_text('url,title,tags\nu,Dune,"sf, books"\n')
    (tmp_path / "bo.json").write_text('[{"url": "u", "tags": ["sf", "book"]}]')
    return [tmp_path / "ana.csv", tmp_path / "bo.json"]


def test_a_dry_run_explains_and_stores_nothing(tmp_path, exports, client):
    shown = run("import", *exports, "--dry-run", home=tmp_path / "home").stdout
    for fact in ("bo.json: json", "item = 'url'", "each comma", "user 'ana'", "users 2", "tags 3"):
        assert fact in shown
    assert ["ana", "u", "books"] in [line.split() for line in shown.splitlines()]
    assert not client.datasets().datasets


def test_several_files_and_then_aliases(tmp_path, exports):
    dataset = run_json("import", *exports, "--no-build", home=tmp_path)["dataset"]
    assert [dataset[key] for key in ("name", "users", "items", "tags")] == ["ana", 2, 1, 3]
    (path := tmp_path / "aliases.csv").write_text("tag,alias\nbooks,book\n")
    options = "--name", "ana", "--append", "--no-build", "--aliases", path
    assert run_json("import", *options, home=tmp_path)["dataset"]["tags"] == 2


def test_standard_input(tmp_path):
    done = subprocess.run(
        [Path(sys.executable).with_name("tagsense"), "import", "-", "--no-build"],
        input=gzip.compress(b"user,item,tag\nana,1,sf\n"),
        env=os.environ | {"TAGSENSE_HOME": str(tmp_path)},
        capture_output=True,
        check=True,
    )
    assert b"tags: 1 assignment, 1 user" in done.stdout


def test_one_bad_file_stops_them_all(client, exports):
    exports[1].write_text('[{"url": "u", "tags": []}]')
    with pytest.raises(TagsenseError, match=r"bo\.json: it has no tags"):
        client.import_file(exports, name="both")
    assert not client.datasets().datasets


def test_appending_to_a_mistyped_name_says_that_it_is_new(client, exports):
    options = {"name": "mien", "append": True, "build": False}
    assert "no dataset 'mien'" in client.import_file(exports[1], **options).notes[-1]
    assert "no dataset" not in str(client.import_file(exports[1], **options).notes)
