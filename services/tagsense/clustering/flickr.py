"""Flickr's clusters for a tag, as senses."""

import time
from contextlib import suppress

from tagsense.core import flickr, limits
from tagsense.core.cache import Cache
from tagsense.core.calls import may_spend
from tagsense.core.errors import InvalidArgumentError, TagsenseError
from tagsense.core.senses import sense_id
from tagsense.core.settings import Settings
from tagsense.core.text import normalise_tag
from tagsense.core.version import Version
from tagsense.v1.clustering_pb2 import GetSensesResponse
from tagsense.v1.common_pb2 import METHOD_FLICKR, Configuration, Item, Sense, WeightedTag

_DAY_SECONDS = 24 * 60 * 60
_EXAMPLES = 5
_ILLUSTRATED = 5  # each cluster's photos cost a call


class FlickrSenses:
    def __init__(self, settings: Settings, cache: Cache) -> None:
        self._settings = settings
        self._cache = cache

    def get(self, version: Version, name: str) -> GetSensesResponse:
        """The dataset need not have the tag."""
        limits.check("The length of a tag", len(name), limits.TAG_LENGTH)
        if not (tag := normalise_tag(name)):
            raise InvalidArgumentError("The tag cannot be empty.")
        reply = GetSensesResponse(
            tag=tag, configuration=Configuration(method=METHOD_FLICKR), version=version.id
        )
        if spelt := flickr.spelling(name):
            # Entries never expire, so the day is in the key. The version makes no difference.
            key = f"{version.dataset}:flickr:{int(time.time() // _DAY_SECONDS)}:{spelt}"
            reply.MergeFromString(self._cache.fetch([key], lambda _: [self._ask(spelt)])[0])
        for number, sense in enumerate(reply.senses, 1):
            sense.id = sense_id(tag, number)
        return reply

    def _ask(self, tag: str) -> bytes:
        may_spend("Flickr")
        found = [
            (cluster, members)
            for cluster in flickr.clusters(self._settings, tag)
            if (members := _members(tag, cluster))
        ]
        senses: list[Sense] = []
        for _, members in found:
            # Flickr gives no counts, so shares and weights are equal.
            tags = [WeightedTag(tag=member, weight=1 / len(members)) for member in members]
            senses.append(Sense(label=_label(members, senses), share=1 / len(found), tags=tags))
        with suppress(TagsenseError):  # senses are worth having without their photos
            for sense, (cluster, _) in zip(senses[:_ILLUSTRATED], found, strict=False):
                photos = flickr.cluster_photos(self._settings, tag, cluster)[:_EXAMPLES]
                sense.examples.extend(Item(id=photo.page, title=photo.title) for photo in photos)
        return GetSensesResponse(senses=senses).SerializeToString()


def _members(tag: str, cluster: list[str]) -> list[str]:
    left_out = ("", normalise_tag(tag))
    members = dict.fromkeys(map(normalise_tag, cluster))
    return [one for one in members if one not in left_out and len(one) <= limits.TAG_LENGTH]


def _label(members: list[str], earlier: list[Sense]) -> str:
    taken = {sense.label for sense in earlier}
    free = (member for member in members if member not in taken)
    return next(free, f"{members[0]} {len(earlier) + 1}")
