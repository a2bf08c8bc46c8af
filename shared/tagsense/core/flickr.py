"""Flickr's REST calls."""

import unicodedata
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from tagsense.core.errors import FailedPreconditionError
from tagsense.core.settings import Settings

MOST_PER_PAGE = 500
MOST_RESULTS = 4000  # later pages of a search only repeat photos

_NO_CLUSTER, _TOO_DEEP, _BAD_KEY = 1, 20, 100
_UNAVAILABLE = (0, 10, 105, 201)

T = TypeVar("T")


class Photo(NamedTuple):
    page: str  # its address
    owner: str
    title: str
    tags: list[str]


def spelling(tag: str) -> str:
    """A tag as Flickr keeps it. With only letters and digits, it cannot be query syntax."""
    lowered = unicodedata.normalize("NFKC", tag).lower()
    return "".join(letter for letter in lowered if unicodedata.category(letter)[0] in "LMN")


def clusters(settings: Settings, tag: str) -> list[list[str]]:
    def read(reply: Any) -> list[list[str]]:
        found = reply["clusters"].get("cluster", [])
        return [[str(member["_content"]) for member in one.get("tag", [])] for one in found]

    return _call(settings, "tags.getClusters", read, _NO_CLUSTER, tag=spelling(tag)) or []


def cluster_photos(settings: Settings, tag: str, cluster: list[str]) -> list[Photo]:
    asked = {"tag": spelling(tag), "cluster_id": "-".join(cluster[:3])}
    return _call(settings, "tags.getClusterPhotos", _photos, _NO_CLUSTER, **asked) or []


def search(settings: Settings, tag: str, page: int, size: int) -> tuple[list[Photo], int]:
    """A page of the tag's photos, counting from 1, and the number of pages that Flickr claims."""
    found = _call(
        settings,
        "photos.search",
        lambda reply: (_photos(reply), int(reply["photos"]["pages"])),
        _TOO_DEEP,
        tags=spelling(tag),
        extras="tags",
        sort="relevance",  # the default, newest first, favours whoever last uploaded in bulk
        page=page,
        per_page=size,
    )
    return found or ([], 0)


def _photos(reply: Any) -> list[Photo]:
    return [
        Photo(
            f"https://www.flickr.com/photos/{photo['owner']}/{photo['id']}",
            str(photo["owner"]),
            str(photo.get("title") or ""),
            str(photo.get("tags") or "").split(),
        )
        for photo in reply["photos"].get("photo", [])
    ]


def _call(
    settings: Settings, method: str, read: Callable[[Any], T], empty: int, **arguments: str | int
) -> T | None:
    """None if Flickr fails with the code `empty`, by which the method says that it has nothing."""
    if not (key := settings.flickr_key):
        raise FailedPreconditionError("Flickr needs an API key. Set TAGSENSE_FLICKR_KEY.")
    from tagsense.core import web

    def checked(reply: Any) -> T | None:
        if reply["stat"] == "ok":  # failures come with HTTP 200 too
            return read(reply)
        if (code := int(reply["code"])) == empty:
            return None
        if code == _BAD_KEY:
            raise FailedPreconditionError(
                "Flickr says that the key in TAGSENSE_FLICKR_KEY is wrong or has expired."
            )
        said = str(reply.get("message", "")).replace(key, "KEY")[:200]
        kind = web.TransientError if code in _UNAVAILABLE else FailedPreconditionError
        raise kind(f"Flickr failed with code {code}: {said!r}.")

    common = {"method": f"flickr.{method}", "api_key": key, "format": "json", "nojsoncallback": "1"}
    return web.get_json("Flickr", settings.flickr_url, {**common, **arguments}, checked)
