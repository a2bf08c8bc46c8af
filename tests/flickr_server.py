"""Flickr's documented replies, errors and paging, on loopback."""

import json
from math import ceil

from tests.loopback import LoopbackServer

KEY = "0123feedface4567"


def photo(number, tags, owner="22@N00", title=""):
    """`tags` is one string, with spaces between them."""
    return {"id": str(number), "owner": owner, "title": title or f"Photo {number}", "tags": tags}


def failure(code, message="Failed"):
    return {"stat": "fail", "code": code, "message": message}


class FlickrServer(LoopbackServer):
    """Serves `photos`, made by `photo`, and `clusters`: for each tag, lists of tags.

    `script` holds replies to send first: JSON, or (status, headers, body), or a function that
    returns one. `requests` holds the parameters of each call.
    """

    key, path = KEY, "/services/rest/"

    def __init__(self, photos=(), clusters=None):
        self.photos, self.clusters = list(photos), dict(clusters or {})
        self.script, self.requests = [], []

    @property
    def variables(self):
        return {"TAGSENSE_FLICKR_URL": self.url, "TAGSENSE_FLICKR_KEY": self.key}

    def answer(self, asked, _agent):
        status, headers, text = self._reply(asked)
        return status, {"Content-Length": len(text.encode()), **headers}, text

    def _reply(self, asked):
        self.requests.append(asked)
        reply = self.script.pop(0) if self.script else self._documented(asked)
        reply = reply() if callable(reply) else reply
        if isinstance(reply, tuple):
            return reply
        body = json.dumps(reply)
        return 200, {}, body if asked.get("nojsoncallback") else f"jsonFlickrApi({body})"

    def _documented(self, asked):
        if asked.get("api_key") != self.key:
            return failure(100, "Invalid API Key (Key has invalid format)")
        if asked.get("format") != "json":
            return failure(111, "Format not found")
        methods = {
            "flickr.photos.search": self._search,
            "flickr.tags.getClusters": self._clusters,
            "flickr.tags.getClusterPhotos": self._cluster_photos,
        }
        method = methods.get(asked.get("method"), lambda _: failure(112, "Method not found"))
        return {"stat": "ok"} | method(asked)

    def _search(self, asked):
        if not asked.get("tags"):
            return failure(3, "Parameterless searches have been disabled")
        terms = asked["tags"].split(",")
        excluded = {term[1:] for term in terms if term.startswith("-")}
        found = [
            one
            for one in self.photos
            if (tags := set(one["tags"].split())) & set(terms) and not tags & excluded
        ]
        size, page = min(int(asked.get("per_page", 100)), 500), int(asked.get("page", 1))
        pages = ceil(len(found) / size)
        # Past the end, or past 4,000 results, the last page comes again.
        start = (min(page, pages, ceil(4000 / size)) - 1) * size
        listed = _listed(found[start : start + size], "tags" in asked.get("extras", ""))
        counts = {"page": page, "pages": str(pages), "perpage": size, "total": str(len(found))}
        return {"photos": counts | {"photo": listed}}

    def _clusters(self, asked):
        if not (found := self.clusters.get(asked["tag"])):
            return failure(1, "Tag cluster not found")
        listed = [{"total": len(one), "tag": [{"_content": tag} for tag in one]} for one in found]
        return {"clusters": {"source": asked["tag"], "total": len(found), "cluster": listed}}

    def _cluster_photos(self, asked):
        for cluster in self.clusters.get(asked["tag"], []):
            if "-".join(cluster[:3]) == asked["cluster_id"]:
                found = [
                    one
                    for one in self.photos
                    if asked["tag"] in (tags := set(one["tags"].split())) and tags & set(cluster)
                ]
                return {"photos": {"photo": _listed(found[:24], False)}}
        return failure(1, "Tag cluster not found")


def _listed(photos, with_tags):
    return [
        {"secret": "ab", "server": "33", "farm": 1}
        | {name: value for name, value in one.items() if with_tags or name != "tags"}
        for one in photos
    ]
