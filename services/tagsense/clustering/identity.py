"""Gives each sense the id and label of the earlier one with which it shares most items."""

from dataclasses import replace

import numpy as np

from tagsense.core.arrays import Array
from tagsense.core.builds import Build
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.lineage import Lineage


def inherit(folksonomy: Folksonomy, build: Build, lineage: Lineage) -> Build:
    table, pairs = build.senses, folksonomy.tag_items
    senses = build.item_senses(folksonomy, pairs.owners(), pairs.ids)
    rows = table.rows()
    numbers = _matched(rows, senses, lineage.pairs)
    new = np.flatnonzero(numbers == 0)
    order_in_tag = np.arange(len(new)) - np.searchsorted(rows[new], rows[new])
    numbers[new] = lineage.highest_for(folksonomy, table.keys[rows[new]]) + order_in_tag + 1
    return replace(_relabelled(build, numbers, lineage), lasting_numbers=numbers)


def _matched(rows: Array, senses: Array, earlier: Array) -> Array:
    """Each sense's earlier number, or 0. The largest overlaps are matched first."""
    both = (senses >= 0) & (earlier > 0)
    cells, shared = np.unique(senses[both] << 32 | earlier[both], return_counts=True)
    numbers, taken, row_of = [0] * len(rows), set(), rows.tolist()
    for cell in cells[np.argsort(-shared, kind="stable")].tolist():
        sense, number = divmod(cell, 1 << 32)
        if not numbers[sense] and (row_of[sense], number) not in taken:
            numbers[sense] = number
            taken.add((row_of[sense], number))
    return np.array(numbers, np.int32)


def _relabelled(build: Build, numbers: Array, lineage: Lineage) -> Build:
    table, usage, old = build.senses, build.usage, lineage.labels
    keys = zip(old.owners().tolist(), old.ids.tolist(), strict=True)
    earlier = dict(zip(keys, old.values.tolist(), strict=True))
    labels = table.labels.copy()
    inner = usage.contexts.table.labels.copy() if usage else labels[:0]
    context_starts = usage.contexts.table.starts if usage else np.zeros(len(labels) + 1, int)
    senses = zip(table.rows().tolist(), numbers.tolist(), strict=True)
    for sense, (row, number) in enumerate(senses):
        label = earlier.get((table.keys[row], number), -1)
        if label >= 0 and label != labels[sense]:
            # Labels are distinct within a tag, so whichever group has this one takes the other.
            first, last = table.starts[row : row + 2]
            for others in (labels[first:last], inner[context_starts[first] : context_starts[last]]):
                others[others == label] = labels[sense]
            labels[sense] = label
    table = table._replace(labels=labels)
    if usage:
        contexts = usage.contexts._replace(table=usage.contexts.table._replace(labels=inner))
        usage = usage._replace(senses=usage.senses._replace(table=table), contexts=contexts)
    return Build(table, usage)
