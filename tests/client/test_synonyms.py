import pytest

from tagsense.client import TagsenseError, connect
from tagsense.core import limits
from tests.support import read_rows, run, write_rows

TAGS = ["blog", "blog", "blogs", "web_design", "web_design", "web-design", "=sum", "=sums", "lone"]


@pytest.fixture
def source(tmp_path):
    rows = [("me", f"item{number}", tag) for number, tag in enumerate(TAGS)]
    return write_rows(tmp_path / "mine.csv", rows)


@pytest.fixture
def mine(client, source):
    client.import_file(source, name="mine")
    return client


def test_pages_limits_and_one_tag(mine, monkeypatch):
    groups = mine.synonyms(dataset="mine").groups
    assert [(g.tag, g.uses) for g in groups] == [("blog", 2), ("web_design", 2), ("=sum", 1)]
    monkeypatch.setattr(limits, "PAGE_SIZE", 1)
    assert mine.synonyms(dataset="mine").groups == groups
    assert mine.synonyms(dataset="mine", limit=2).groups == groups[:2]
    assert mine.synonyms(dataset="mine", tag="Web-Design").groups == [groups[1]]
    assert not mine.synonyms(dataset="mine", tag="lone").groups
    with pytest.raises(TagsenseError, match="blog"):
        mine.synonyms(dataset="mine", tag="blgo")


def test_the_command_lists_and_exports(source, tmp_path):
    home, out = tmp_path / "home", tmp_path / "aliases.csv"
    with connect(home=home) as client:
        client.import_file(source, name="mine")
    listed = run("synonyms", "blogs", "-d", "mine", home=home).stdout
    assert listed.splitlines()[-1].split()[:5] == ["blog", "2", "blogs", "1", "variant"]
    run("synonyms", "-d", "mine", "--out", out, home=home)
    assert out.read_text().startswith("tag,alias,reason,score\n")
    assert [(row["tag"], row["alias"]) for row in read_rows(out)] == [
        ("blog", "blogs"),
        ("web_design", "web-design"),
        ("'=sum", "'=sums"),
    ]
