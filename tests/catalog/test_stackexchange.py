import gzip
import html
import random
import re
import tracemalloc
from xml.sax.saxutils import quoteattr

import pytest

from tagsense.catalog.readers import ReadOptions, read
from tagsense.core.errors import InvalidArgumentError

QUESTION = '<row Id="1" PostTypeId="1" OwnerUserId="7" Title="Why?" Tags="|c#|café|" />\n'


@pytest.mark.parametrize("site", ["coffee", "datascience-meta"])
def test_samples_match_a_count_by_regular_expression(data, site):
    path = data / f"exports/stackexchange/{site}.Posts.xml"
    lines = [line for line in path.read_text("utf-8").split("\n") if "<row " in line]
    posts = [dict(re.findall(r'(\w+)="([^"]*)"', line)) for line in lines]
    questions = [post for post in posts if post["PostTypeId"] == "1"]
    collection = read(path)
    assert collection.assignments.rows() == [
        (post.get("OwnerUserId", post.get("OwnerDisplayName")), post["Id"], tag)
        for post in questions
        for tag in re.findall(r"[\w.#+-]+", html.unescape(post["Tags"]))
    ]
    assert collection.titles.rows() == [(q["Id"], html.unescape(q["Title"])) for q in questions]
    assert collection.rows_read == len(posts) > len(questions) > 50
    assert collection.skipped == {"not a question": len(posts) - len(questions)}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("marks", [("<", "><", ">"), ("|", "|", "|")])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_a_folksonomy_comes_back(tmp_path, seed, marks, newline, encoding):
    rng = random.Random(seed)
    lines = [f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>', "<posts>"]
    assignments, titles = [], []
    for item in map(str, range(30)):
        user, title = str(rng.randrange(5)), "".join(rng.choices("aé€<&\"'", k=8))
        tags = rng.sample(["c#", "c++", ".net", "café", "1.10", "null"], rng.randint(1, 5))
        listed = quoteattr(marks[0] + marks[1].join(tags) + marks[2])
        lines += [
            f'<row Id="{item}" PostTypeId="1" OwnerUserId="{user}" '
            f"Title={quoteattr(title)} Tags={listed} />",
            f'<row Id="9{item}" PostTypeId="2" OwnerUserId="1" Tags="|answer|" />',
        ]
        assignments += [(user, item, tag) for tag in tags]
        titles.append((item, title))
    path = tmp_path / "dump"
    path.write_bytes(newline.join([*lines, "</posts>"]).encode(encoding))
    collection = read(path)
    assert (collection.assignments.rows(), collection.titles.rows()) == (assignments, titles)


def test_a_large_dump_is_streamed(tmp_path):
    answer = f'<row Id="2" PostTypeId="2" Body="{"x" * 4000}" />\n'
    path = tmp_path / "Posts.xml.gz"
    path.write_bytes(gzip.compress(f"<posts>{(QUESTION + answer) * 10_000}</posts>".encode(), 1))
    tracemalloc.start()
    try:
        collection = read(path)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert collection.assignments.height == 20_000
    assert peak < 15_000_000  # of 40 MB


def test_the_encoding_option_overrides_the_declaration(tmp_path):
    path = tmp_path / "Posts.xml"
    path.write_text(f'<?xml version="1.0" encoding="utf-8"?><posts>{QUESTION}</posts>', "cp1252")
    with pytest.raises(InvalidArgumentError, match=r"malformed at line 1.*--encoding"):
        read(path)
    assert read(path, ReadOptions(encoding="cp1252")).assignments["tag"].to_list() == ["c#", "café"]
    with pytest.raises(InvalidArgumentError, match="--encoding"):
        read(path, ReadOptions(encoding="nonsense"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"<posts>\n{QUESTION}", "truncated at line 3"),
        (f'<posts>\n{QUESTION}<row Id="2', "truncated at line 3"),
        (f"<posts>\n{QUESTION}<row Id=2 /></posts>", "malformed at line 3, column 9"),
        ('<posts><row Id="2" PostTypeId="2" /></posts>', "no tags"),
        (f'<!DOCTYPE posts [<!ENTITY a "b">]><posts>{QUESTION}</posts>', "line 1 .* entities"),
        (f'<!DOCTYPE posts SYSTEM "posts.dtd"><posts>{QUESTION}</posts>', "line 1 .* entities"),
    ],
)
def test_bad_files_are_explained(tmp_path, text, message):
    path = tmp_path / "Posts.xml"
    path.write_text(text, "utf-8")
    with pytest.raises(InvalidArgumentError, match=rf"Posts\.xml: .*{message}"):
        read(path)
