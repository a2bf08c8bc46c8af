import json
import random
import re
from html import escape, unescape

import pytest

from tagsense.catalog.readers import ReadOptions, read
from tagsense.core.errors import InvalidArgumentError

HEAD = "<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<TITLE>Bookmarks</TITLE>\n<DL><p>\n"
POST = '{"href": "a", "description": false, "extended": "", "tags": "x y"}'


def netscape(bookmarks, separator=",", extra=()):
    links = (
        f'<DT><A HREF="{escape(url)}" TAGS="{escape(separator.join([*tags, *extra]))}">'
        f'{escape(title)}</A>\n<DD>See <ul><li><a href="other">this</a></ul>\n'
        for url, tags, title in bookmarks
    )
    return f"{HEAD}{''.join(links)}</DL><p>\n"


def linkding(bookmarks):
    return netscape(bookmarks, extra=["linkding:bookmarks.archived"]).replace("\n", "\n\r")


def pocket(bookmarks):
    links = (
        f'<li><a href="{escape(url)}" tags="{escape(",".join(tags))}">{escape(title)}</a></li>\n'
        for url, tags, title in bookmarks
    )
    return f"<!DOCTYPE html>\n<title>Pocket Export</title>\n<ul>\n{''.join(links)}</ul>"


def pinboard_json(bookmarks):
    posts = [
        {"href": url, "description": title, "extended": "", "tags": " ".join(tags)}
        for url, tags, title in bookmarks
    ]
    return json.dumps(posts, ensure_ascii=False, indent=1)


def pinboard_xml(bookmarks):
    posts = (
        f'<post href="{escape(url)}" description="{escape(title)}" '
        f'tag="{escape(" ".join(tags))}" />\n'
        for url, tags, title in bookmarks
    )
    return f'<?xml version="1.0" encoding="ENCODING"?>\n<posts>\n{"".join(posts)}</posts>'


# Each writer, and whether its tags may hold spaces.
WRITERS = {
    "commas": (netscape, True),
    "spaces": (lambda bookmarks: netscape(bookmarks, " "), False),
    "linkding": (linkding, True),
    "pocket": (pocket, True),
    "pinboard export": (pinboard_json, False),
    "pinboard reply": (lambda b: f'{{"user": "ann", "posts": {pinboard_json(b)}}}', False),
    "pinboard xml": (pinboard_xml, False),
}


def pairs(collection):
    rows = collection.assignments.select("item", "tag").drop_nulls().rows()
    return [(item, tag.strip()) for item, tag in rows]


def saved(tmp_path, text):
    path = tmp_path / "export"
    path.write_text(text, "utf-8")
    return path


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_a_folksonomy_comes_back(tmp_path, writer, newline, encoding):
    rng = random.Random(writer + newline + encoding)
    write, spaces = WRITERS[writer]
    words = ["c++", "r&d", "café", "<b>", '"so"', "1.10", "null", "a|b", *["new york"] * spaces]
    bookmarks = [
        (
            f"https://example.org/?n={number}&copy=é",
            rng.sample(words, rng.randrange(5)),
            "".join(rng.choices("aé€<&\"'", k=8)),
        )
        for number in range(40)
    ]
    text = write(bookmarks).replace("ENCODING", encoding.removesuffix("-sig"))
    path = tmp_path / "export"
    path.write_text(text, encoding, newline=newline)
    collection = read(path)
    assert pairs(collection) == [(url, tag) for url, tags, _ in bookmarks for tag in tags]
    assert collection.titles.rows() == [(url, title) for url, _, title in bookmarks]
    assert collection.rows_read == 40


def test_markup_samples_match_a_count_by_regular_expression(data):
    folder = data / "exports"
    paths = [*folder.glob("netscape/*"), *folder.glob("p*/*.html"), *folder.glob("pinboard/*.xml")]
    tagged = 0
    for path in paths:
        separator = " " if path.name in ("netscape_basic.htm", "pinboard_export.xml") else ","
        links = re.findall(r'(?i) href="([^"]*)"[^>]* tags?="([^"]+)"', path.read_text("utf-8"))
        if links:
            tagged += 1
            assert pairs(read(path)) == [
                (url.replace("&amp;", "&"), tag.strip())
                for url, tags in links
                for tag in unescape(tags).split(separator)
            ], path.name
        else:
            with pytest.raises(InvalidArgumentError, match=f"{path.name}: it has no tags"):
                read(path)
    assert (tagged, len(paths)) == (14, 17)


@pytest.mark.parametrize(
    "name", ["pinboard_export", "wallabag_pinboard_export", "api_posts_get_bom"]
)
def test_json_samples_match_a_count_by_regular_expression(data, name):
    path = data / f"exports/pinboard/{name}.json"
    lists = re.findall(r'"tags": ?"([^"]*)"', path.read_text("utf-8"))
    collection = read(path)
    assert [tag for _, tag in pairs(collection)] == " ".join(lists).split()
    assert collection.rows_read == collection.titles.height == len(lists)


def test_the_separator_is_stated_and_can_be_overridden(tmp_path):
    path = saved(tmp_path, netscape([("a", ["new york"], "A")]))
    guessed = read(path)
    assert pairs(guessed) == [("a", "new"), ("a", "york")]
    assert any("each space" in note and "--tag-separator" in note for note in guessed.notes)
    assert pairs(read(path, ReadOptions(tag_separator="comma"))) == [("a", "new york")]


def test_unclosed_tags_lose_no_bookmarks(tmp_path):
    links = "".join(f'<DT><A HREF="{n}" TAGS="x">T</A><DD><b>Note\n' for n in range(5000))
    assert len(pairs(read(saved(tmp_path, f"{HEAD}{links}</DL>")))) == 5000


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f'{HEAD}<DT><A HREF="a">A</A></DL>', "no tags on any of its 1 "),
        (f"{HEAD}</DL>", "no tags"),
        (linkding([("a", [], "A")]), "no tags"),
        (pinboard_json([("a", [], "A")]), "no tags"),
        (f'{HEAD}<DT><A HREF="a" TAGS="x">A</A>\n<DT><A HR', "truncated.* line 5"),
        (pocket([("a", ["x"], "A")]).removesuffix("</ul>"), "truncated.* line 4"),
        (f"[{POST},\n{POST[:12]}", "truncated or malformed at line 2"),
        (f'{HEAD}<DT><A TAGS="x">A</A><DD><script><DT><A TAGS="y">B</A></DL>', "hides 1 "),
        (f"[{POST}, 3]", "bookmark 2 "),
        (f'[{POST}, {{"href": "b", "tags": {{"x": 1}}}}]', "bookmark 2 "),
        ('<posts>\n<post href="a" tag="x" />', "truncated at line 2"),
        ('<!DOCTYPE posts [<!ENTITY a "b">]><posts><post href="a" tag="&a;"/></posts>', "entities"),
    ],
)
def test_bad_files_are_explained(tmp_path, text, message):
    with pytest.raises(InvalidArgumentError, match=f"export: .*{message}"):
        read(saved(tmp_path, text))
