"""The senses that came and went between two versions."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tagsense.core.arrays import Array
from tagsense.core.builds import Build
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.lineage import Translation
from tagsense.core.senses import sense_id
from tagsense.v1 import curation_pb2 as pb


class _Side(NamedTuple):
    folksonomy: Folksonomy
    build: Build
    senses: Array  # by (tag, item) pair

    @classmethod
    def of(cls, folksonomy: Folksonomy, build: Build) -> "_Side":
        pairs = folksonomy.tag_items
        return cls(folksonomy, build, build.item_senses(folksonomy, pairs.owners(), pairs.ids))

    def ids(self) -> list[str]:
        table = self.build.senses
        tags = self.folksonomy.tags.take(table.keys[table.rows()])
        return list(map(sense_id, tags, self.build.numbers))

    def label(self, sense: int) -> str:
        """The operator's, if the sense was renamed."""
        table, tags = self.build.senses, self.folksonomy.tags
        tag = int(table.keys[table.starts.searchsorted(sense, "right") - 1])
        labels = dict(self.build.names(self.folksonomy, tag))
        return labels.get(sense_id(tags[tag], self.build.numbers[sense]), tags[table.labels[sense]])


def compare(
    old_folksonomy: Folksonomy, old_build: Build, new_folksonomy: Folksonomy, new_build: Build
) -> tuple[list[pb.Change], float]:
    """The changes, largest first, and the share of pairs that kept their sense's id."""
    old, new = _Side.of(old_folksonomy, old_build), _Side.of(new_folksonomy, new_build)
    before = old.senses
    after = np.append(new.senses, -1)[Translation(old_folksonomy, new_folksonomy).pairs]
    both = (before >= 0) & (after >= 0)
    before, after = before[both], after[both]
    changes = [
        *_only_in(old, new, before, after, pb.CHANGE_KIND_MERGED, pb.CHANGE_KIND_VANISHED),
        *_only_in(new, old, after, before, pb.CHANGE_KIND_SPLIT, pb.CHANGE_KIND_APPEARED),
    ]
    same = old.build.numbers[before] == new.build.numbers[after]
    changes.sort(key=lambda change: (-change.items, change.sense_id))
    return changes, float(same.mean()) if len(same) else 1.0


def _only_in(
    side: _Side,
    other: _Side,
    here: Array,
    there: Array,
    related: pb.ChangeKind,
    unrelated: pb.ChangeKind,
) -> Iterator[pb.Change]:
    cells, counts = np.unique(here << 32 | there, return_counts=True)
    rising = cells[np.argsort(counts, kind="stable")]
    closest = dict(divmod(cell, 1 << 32) for cell in rising.tolist())  # the last, so largest, stays
    carried = np.bincount(here, minlength=len(side.build.senses.items))
    other_ids = other.ids()
    known = set(other_ids)
    for sense, name in enumerate(side.ids()):
        if name not in known:
            items = int(side.build.senses.items[sense])
            change = pb.Change(
                kind=unrelated,
                tag=name.rpartition("#")[0],
                sense_id=name,
                label=side.label(sense),
                items=items,
            )
            if 2 * carried[sense] > items:
                change.kind, change.other_id = related, other_ids[closest[sense]]
                change.other_label = other.label(closest[sense])
            yield change
