"""Reads the bookmark HTML that browsers, Delicious, Shaarli, linkding, Pinboard and Pocket save."""

import re
from collections.abc import Mapping
from typing import cast

import polars as pl
from lxml import etree

from tagsense.catalog.collection import COLUMNS, Collection
from tagsense.catalog.readers.files import FileError
from tagsense.catalog.readers.options import ReadOptions
from tagsense.catalog.readers.source import Source
from tagsense.catalog.readers.tag_lists import split_tag_lists
from tagsense.catalog.readers.text import read_text

NAME = "bookmark HTML"

_SIGNATURE = re.compile(
    r"(?=<).*?<(?:!DOCTYPE NETSCAPE-Bookmark|dt>\s*<a\s|title>Pocket Export)",
    re.DOTALL | re.IGNORECASE,
)
_SCHEMA = dict.fromkeys(("item", "tag", "title"), pl.String)
_ARCHIVED = "linkding:bookmarks.archived"

Bookmark = tuple[str | None, str | None, str | None]  # address, tag list, title


def recognises(source: Source) -> bool:
    return bool(_SIGNATURE.match(source.outline))


def read(source: Source, options: ReadOptions) -> Collection:
    html, notes = read_text(source, options.encoding)
    _refuse_truncated(html)
    # The stubs ask for every callback, though lxml does not.
    links = cast("etree.ParserTarget[list[Bookmark]]", _Links())
    parser = etree.HTMLParser(target=links, encoding="utf-8", huge_tree=True)
    parser.feed(html)
    bookmarks = parser.close()
    if missing := max(0, html.lower().count(b"<dt><a ") - len(bookmarks)):
        raise FileError(
            f"markup such as an unclosed <script> or <!-- hides {missing:,} of its bookmarks; "
            f"if it is unclosed, it follows bookmark {len(bookmarks):,}. Remove it."
        )
    return collect(bookmarks, options.tag_separator, notes)


def collect(bookmarks: list[Bookmark], separator: str | None, notes: list[str]) -> Collection:
    """One person's bookmarks, with their tag lists split."""
    table = pl.DataFrame(bookmarks, schema=_SCHEMA, orient="row")
    lists = table.select("item", "tag")
    rows, note = split_tag_lists(lists, separator or _choose_separator(table["tag"]))
    archived = pl.col("tag").str.strip_chars().eq_missing(_ARCHIVED)
    rows = rows.filter(~archived).with_columns(user=pl.lit(None, pl.String))
    if not (rows["tag"].str.strip_chars() != "").any():
        raise FileError(
            f"it has no tags on any of its {table.height:,} bookmarks. "
            "Folders are not read as tags, and some browsers export nothing else."
        )
    return Collection(
        rows.select(COLUMNS["assignments"]),
        titles=table.select(COLUMNS["titles"]).filter(pl.col("title") != ""),
        rows_read=table.height,
        notes=[*notes, note],
    )


def _choose_separator(lists: pl.Series) -> str:
    """Commas are the custom and tags may hold spaces, so spaces must all but stand alone."""
    commas = lists.str.contains(",", literal=True)
    spaces = lists.str.strip_chars().str.contains(" ", literal=True) & ~commas
    return "space" if spaces.sum() > 20 * commas.sum() else "comma"


def _refuse_truncated(html: bytes) -> None:
    """An HTML parser forgives anything, but every exporter closes its lists."""
    lower = html.lower()
    kind = b"dl" if b"<dl>" in lower else b"ul"
    if lower.count(b"<%b>" % kind) > lower.count(b"</%b>" % kind):
        line = html.rstrip().count(b"\n") + 1
        raise FileError(f"it is truncated: it ends on line {line}, inside a list of bookmarks.")


class _Links:
    """A parser target, since unclosed tags would nest deeper than a tree may."""

    def __init__(self) -> None:
        self._bookmarks: list[Bookmark] = []
        self._link: Mapping[str, str] | None = None
        self._title: list[str] = []
        self._previous = ""

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        # Descriptions hold links too, even in lists, and those are not bookmarks.
        if tag == "a" and (self._previous == "dt" or "tags" in attributes):
            self._link, self._title = attributes, []
        self._previous = tag

    def data(self, text: str) -> None:
        if self._link is not None:
            self._title.append(text)

    def end(self, tag: str) -> None:
        if tag == "a" and (link := self._link) is not None:
            self._bookmarks.append((link.get("href"), link.get("tags"), "".join(self._title)))
            self._link = None

    def close(self) -> list[Bookmark]:
        return self._bookmarks
