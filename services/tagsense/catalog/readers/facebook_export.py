"""Reads the pages in Facebook's "Download your information", or in a saved Graph API reply."""

import json
import re
import zipfile
from typing import Any

from tagsense.catalog.readers.files import FileError, reported_as
from tagsense.catalog.readers.source import Source
from tagsense.catalog.readers.text import read_text

HTML_ADVICE = "it is HTML. Download your information from Facebook again, with Format set to JSON."

# The folder changes from year to year, and so does what stands for the apostrophe.
_PAGES_FILE = re.compile(r"(^|/)(pages_you.?ve_liked|pages_and_profiles_you_follow)\.(json|html)$")
_PAGE_LISTS = ("page_likes_v2", "page_likes", "pages_followed_v2", "likes", "data")


def read_zip(source: Source) -> list[str]:
    with source.open_zip() as archive:
        found = sorted(filter(_PAGES_FILE.search, archive.namelist()))
        if not found:
            raise FileError(
                "it has no pages_you've_liked.json or pages_and_profiles_you_follow.json. "
                "Include Pages in the download; if that came as several zips, try the others."
            )
        if not (members := [name for name in found if name.endswith(".json")]):
            raise FileError(HTML_ADVICE)
        names = []
        for member in members:
            pages = Source(zipfile.Path(archive, member))
            with reported_as(pages.name):
                names += read_json(read_text(pages).utf8)
        return names


def read_json(data: bytes) -> list[str]:
    try:
        document = json.loads(data)
        keys = [key for key in _PAGE_LISTS if isinstance(document, dict) and key in document]
        if not keys:
            raise _unknown_shape(document)
        return [_repaired(name) for key in keys for name in _names(document[key])]
    except (ValueError, RecursionError) as error:
        raise FileError(f"it is not valid JSON ({error}).") from None


def _names(pages: Any) -> list[str]:
    match pages:
        case list():
            return [name for page in pages for name in _names(page)]
        case {"name": str(name)}:
            return [name]
        case {"data": [_, *_] as inner}:
            return _names(inner)
        case {"title": str(name)}:
            return [name]
        case {"data": []} | {"id": _} | {"timestamp": _, "url": _}:  # nothing, or a nameless page
            return []
    raise _unknown_shape(pages)


def _unknown_shape(found: Any) -> FileError:
    first = found[0] if isinstance(found, list) and found else found
    keys = [repr(key[:40]) for key in first][:10] if isinstance(first, dict) else []
    seen = f" (its keys are {', '.join(keys)})" if keys else ""
    return FileError(
        f"this JSON is not a list of pages{seen}. "
        "Give Facebook's pages_you've_liked.json or pages_and_profiles_you_follow.json, "
        "a Graph API reply, or text with one like a line."
    )


def _repaired(name: str) -> str:
    """The export writes each byte of UTF-8 as a character of its own."""
    try:
        return name.encode("latin-1").decode()
    except UnicodeError:
        # Sound already, though JSON allows half a surrogate pair and UTF-8 does not.
        return name.encode(errors="ignore").decode()
