"""Reads Pinboard's JSON and XML, from its export page or its API."""

import json
import re

from tagsense.catalog.collection import Collection
from tagsense.catalog.readers.files import FileError
from tagsense.catalog.readers.markup import xml_attributes
from tagsense.catalog.readers.netscape import Bookmark, collect
from tagsense.catalog.readers.options import ReadOptions
from tagsense.catalog.readers.source import Source
from tagsense.catalog.readers.text import read_text

NAME = "Pinboard bookmarks"

_XML = re.compile(r"<.*?<post\s[^<>]*?\bhref\s*=", re.DOTALL)
_JSON = re.compile(r'(?:\{[^\[]*"posts"\s*:\s*)?\[\s*\{')
# Other JSON with an address and tags is an ordinary table, whose lists need not split at spaces.
_KEYS = ('"href"', '"description"', '"extended"')


def recognises(source: Source) -> bool:
    head = source.outline
    return bool(_XML.match(head) or (_JSON.match(head) and all(key in head for key in _KEYS)))


def read(source: Source, options: ReadOptions) -> Collection:
    bookmarks: list[Bookmark]
    notes: list[str] = []
    if _XML.match(source.outline):
        bookmarks = [
            (post.get("href"), post.get("tag"), post.get("description"))
            for posts in xml_attributes(source, "post", options.encoding)
            for post in posts
        ]
    else:
        text, notes = read_text(source, options.encoding)
        bookmarks = _from_json(text)
    # Only some of these files name the account, so none does here: they all import alike.
    return collect(bookmarks, options.tag_separator or "space", notes)


def _from_json(text: bytes) -> list[Bookmark]:
    try:
        document = json.loads(text, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise FileError(
            f"the JSON is truncated or malformed at line {error.lineno}, "
            f"column {error.colno} ({error.msg.removesuffix(' at')})."
        ) from None
    except RecursionError:
        raise FileError("the JSON is nested too deeply to be a list of bookmarks.") from None
    posts = document.get("posts") if isinstance(document, dict) else document
    if not isinstance(posts, list):
        raise FileError("the JSON has no list of 'posts'.")
    bookmarks: list[Bookmark] = []
    for number, post in enumerate(posts, start=1):
        try:
            # Pinboard writes false for a missing title.
            bookmark = (post["href"], post.get("tags") or "", post.get("description") or "")
            # Fails unless all three are text that UTF-8 can hold.
            "".join(bookmark).encode()
        except (KeyError, TypeError, UnicodeError):
            raise FileError(
                f"bookmark {number} does not have text for its 'href', 'tags' and 'description'."
            ) from None
        bookmarks.append(bookmark)
    return bookmarks
