"""The senses of many tags, as arrays."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from tagsense.core.arrays import Array, Rows, starts_of
from tagsense.core.folksonomy import Folksonomy
from tagsense.v1.common_pb2 import Sense

SENSE_ID_FORMAT = "{}#{}"
sense_id = SENSE_ID_FORMAT.format
context_id = "{}.{}".format


class SenseTable(NamedTuple):
    """Row `r` holds the senses `starts[r]:starts[r + 1]` of the tag `keys[r]`, most common first.

    A table of contexts has the same shape, with senses for its keys.
    """

    keys: Array  # ascending
    starts: Array
    items: Array  # how many of the tag's items have each sense
    labels: Array  # a tag for each sense
    members: Rows  # each sense's weighted tags, heaviest first

    @classmethod
    def stack(cls, parts: Sequence["SenseTable"]) -> "SenseTable":
        return cls(
            np.concatenate([part.keys for part in parts]),
            starts_of(np.concatenate([np.diff(part.starts) for part in parts])),
            np.concatenate([part.items for part in parts]),
            np.concatenate([part.labels for part in parts]),
            Rows.stack([part.members for part in parts]),
        )

    @classmethod
    def from_messages(
        cls, folksonomy: Folksonomy, senses_by_tag: Mapping[int, Sequence[Sense]]
    ) -> "SenseTable":
        tags = sorted(senses_by_tag)
        senses = [sense for tag in tags for sense in senses_by_tag[tag]]
        members = [[(folksonomy.tag_id(m.tag), m.weight) for m in sense.tags] for sense in senses]
        return cls(
            np.array(tags, np.int32),
            starts_of([len(senses_by_tag[tag]) for tag in tags]),
            # Flickr gives shares without items.
            np.array([sense.items or round(sense.share * 1000) for sense in senses], np.int64),
            np.array([folksonomy.tag_id(sense.label) for sense in senses], np.int32),
            Rows.from_lists(members),
        )

    def spans(self, keys: Array) -> tuple[Array, Array]:
        """Each key's first sense, and the one after its last."""
        return (
            self.starts[self.keys.searchsorted(keys, "left")],
            self.starts[self.keys.searchsorted(keys, "right")],
        )

    def senses_of(self, key: int) -> range:
        first, last = self.spans(np.array([key], np.int32))
        return range(first[0], last[0])

    def rows(self) -> Array:
        """The row of each sense."""
        return np.repeat(np.arange(len(self.keys)), np.diff(self.starts))

    def ranked(self, resolved: Array, silent: Array) -> tuple["SenseTable", Array]:
        """The table in order of share, and that order.

        `resolved` counts each sense's items, and `silent` each row's items that hold no evidence,
        which take the most common sense.
        """
        order = np.lexsort((self.labels, -self.members.lengths(), -resolved, self.rows()))
        items, filled = resolved[order], np.diff(self.starts) > 0
        items[self.starts[:-1][filled]] += silent[filled]
        members = self.members.take(order)
        return self._replace(items=items, labels=self.labels[order], members=members), order
