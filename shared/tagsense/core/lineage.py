"""What a version inherits from the one before, so that senses keep their ids and labels."""

import zlib
from typing import NamedTuple

import numpy as np

from tagsense.core.arrays import Array, Rows, places_in, starts_of
from tagsense.core.builds import Build
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.names import Names


class Lineage(NamedTuple):
    """The earlier senses, in terms of one version's own tags and items. It holds no names."""

    pairs: Array  # beside the folksonomy's `tag_items`: the pair's earlier sense number, or 0
    labels: Rows  # by tag: its earlier senses' numbers, with their label tags or -1 for values
    # The highest number ever given to a sense, by a checksum of its tag, so that it outlasts the
    # tag. Two tags with one checksum only skip some numbers.
    checksums: Array
    highest: Array

    def highest_for(self, folksonomy: Folksonomy, tags: Array) -> Array:
        places = places_in(self.checksums, tag_checksums(folksonomy, tags))
        return np.asarray(np.append(self.highest, 0)[places])


def tag_checksums(folksonomy: Folksonomy, tags: Array) -> Array:
    return np.array([zlib.crc32(tag.encode()) for tag in folksonomy.tags.take(tags)], np.int64)


def lineage_of(folksonomy: Folksonomy, build: Build, inherited: Lineage | None) -> Lineage:
    """A build's senses, for the next version to inherit."""
    table, pairs = build.senses, folksonomy.tag_items
    senses = build.item_senses(folksonomy, pairs.owners(), pairs.ids)
    sense_tags = table.keys[table.rows()]
    starts = starts_of(np.bincount(sense_tags, minlength=pairs.height))
    labels = Rows(starts, build.numbers, table.labels)
    checksums, numbers = tag_checksums(folksonomy, table.keys)[table.rows()], build.numbers
    if inherited:
        checksums = np.append(checksums, inherited.checksums)
        numbers = np.append(numbers, inherited.highest)
    distinct, places = np.unique(checksums, return_inverse=True)
    highest = np.zeros(len(distinct), np.int32)
    np.maximum.at(highest, places, numbers)
    return Lineage(np.append(build.numbers, np.int32(0))[senses], labels, distinct, highest)


class Translation:
    """From one version's tags, items and pairs of them to another's; -1 for those that are gone."""

    def __init__(self, old: Folksonomy, new: Folksonomy) -> None:
        self._new = new
        self.tags = _places(old.tags, new.tags)
        items, pairs = _places(old.items, new.items), old.tag_items
        tags, items = self.tags[pairs.owners()].astype(np.int64), items[pairs.ids]
        wanted = np.where((tags < 0) | (items < 0), -1, tags << 32 | items)
        keys = new.tag_items.owners().astype(np.int64) << 32 | new.tag_items.ids
        self.pairs = places_in(keys, wanted)

    def carry(self, lineage: Lineage) -> Lineage:
        pairs, kept = np.zeros(len(self._new.tag_items.ids), np.int32), self.pairs >= 0
        pairs[self.pairs[kept]] = lineage.pairs[kept]
        old = lineage.labels
        tags = self.tags[old.owners()]
        labels = np.where(old.values < 0, -1, self.tags[old.values])
        starts = starts_of(np.bincount(tags[tags >= 0], minlength=len(self._new.tags)))
        carried = Rows(starts, old.ids[tags >= 0], labels[tags >= 0])
        return lineage._replace(pairs=pairs, labels=carried)


def _places(old: Names, new: Names) -> Array:
    """Both lists are sorted, so one pass along them finds every place."""
    places, others = np.full(len(old), -1, np.int32), enumerate(new.all())
    place, other = next(others, (-1, ""))
    for number, name in enumerate(old.all()):
        while place >= 0 and other < name:
            place, other = next(others, (-1, ""))
        if other == name:
            places[number] = place
    return places
