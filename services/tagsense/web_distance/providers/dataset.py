"""Counts the items of an imported dataset, which is quicker than storing the counts."""

import time

import numpy as np

from tagsense.core.arrays import Array, places_in
from tagsense.core.version import Version
from tagsense.v1 import web_distance_pb2 as pb
from tagsense.web_distance.providers.base import Provider, Terms, known


class Dataset(Provider):
    kind = pb.PROVIDER_DATASET

    def __init__(self, version: Version) -> None:
        self.name = self.source = version.dataset
        self._folksonomy = version.folksonomy

    def given(self, terms: Terms) -> pb.PageCount:
        match sorted(map(self._items, terms), key=len):
            case [items]:
                pages = len(items)
            case [few, many]:  # searched, not merged, as one tag may be on half of all items
                pages = int((places_in(many, few) >= 0).sum())
            case _:
                pages = len(self._folksonomy.items)
        return known(terms, pages, time.time_ns())

    def _items(self, tag: str) -> Array:
        found = self._folksonomy.find_tag(tag)
        return np.empty(0, np.int32) if found is None else self._folksonomy.tag_items.row(found)[0]
