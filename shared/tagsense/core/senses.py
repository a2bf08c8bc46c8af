"""The senses of many tags, as arrays."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from tagsense.core.arrays import Array, Rows, starts_of
from tagsense.core.folksonomy import Folksonomy
from tagsense.v1.common_pb2 import Sense


class SenseTable(NamedTuple):
    """Row `r` holds the senses `starts[r]:starts[r + 1]` of `tags[r]`, most common first."""

    tags: Array  # ascending
    starts: Array
    items: Array  # how many of the tag's items have each sense
    members: Rows  # each sense's weighted tags, heaviest first; the first is its label

    @classmethod
    def stack(cls, parts: Sequence["SenseTable"]) -> "SenseTable":
        return cls(
            np.concatenate([part.tags for part in parts]),
            starts_of(np.concatenate([np.diff(part.starts) for part in parts])),
            np.concatenate([part.items for part in parts]),
            Rows.stack([part.members for part in parts]),
        )

    @classmethod
    def load(cls, arrays: Mapping[str, Array]) -> "SenseTable":
        return cls(arrays["tags"], arrays["starts"], arrays["items"], Rows.load(arrays, "members"))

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
            np.array([sense.items for sense in senses], np.int64),
            Rows.from_lists(members),
        )

    def arrays(self) -> dict[str, Array]:
        columns = {"tags": self.tags, "starts": self.starts, "items": self.items}
        return columns | self.members.named("members")

    def senses_of(self, tag: int) -> range:
        row = np.searchsorted(self.tags, np.int32(tag))
        if row == len(self.tags) or self.tags[row] != tag:
            return range(0)
        return range(self.starts[row], self.starts[row + 1])

    def tags_with_senses(self) -> int:
        return int(np.count_nonzero(np.diff(self.starts)))

    def labels(self) -> Array:
        return np.asarray(self.members.ids[self.members.starts[:-1]])

    def label(self, folksonomy: Folksonomy, sense: int) -> str:
        return folksonomy.tags[self.members.ids[self.members.starts[sense]]]

    def messages(self, folksonomy: Folksonomy, tag: int) -> list[Sense]:
        senses = self.senses_of(tag)
        total = int(self.items[senses.start : senses.stop].sum())
        return [
            Sense(
                id=sense_id(folksonomy.tags[tag], number),
                label=self.label(folksonomy, sense),
                share=self.items[sense] / total,
                items=int(self.items[sense]),
                tags=folksonomy.weighted_tags(*self.members.row(sense)),
            )
            for number, sense in enumerate(senses, 1)
        ]


SENSE_ID_FORMAT = "{}#{}"
sense_id = SENSE_ID_FORMAT.format
