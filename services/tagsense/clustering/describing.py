"""Turns groups of sampled items into centres, weighted tags, labels and examples."""

import numpy as np
from scipy import sparse

from tagsense.clustering.sampling import Sample
from tagsense.core.arrays import Array, Rows, starts_of
from tagsense.core.builds import Level
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.kernels import Kernel
from tagsense.core.posterior import EXACT, UNIT, Centres, quantise
from tagsense.core.senses import SenseTable

_MEMBERS = 40
_EXAMPLES = 5
_LABEL_CHOICES = 12
_MARKS = frozenset("%:|*=")


def describe(
    sample: Sample, groups: Array, keys: Array, starts: Array, tag_count: int
) -> tuple[Level, Rows]:
    """A level whose row `r` has the groups `starts[r]:starts[r + 1]`, and their possible labels.

    `groups` gives each sampled item's group, or -1. Counts and labels are still to be filled in.
    """
    count, placed = starts[-1], np.flatnonzero(groups >= 0)
    belongs = sparse.csr_array(
        (np.ones(len(placed), np.float32), (groups[placed], placed)), shape=(count, len(groups))
    )
    sizes = np.diff(belongs.indptr)
    direction = belongs @ sample.directions
    # One product sums both the weights and the items that have each tag.
    cells = (sample.tags.values + 1j, sample.tags.ids, sample.tags.starts)
    summed = belongs @ sparse.csr_array(cells, shape=(len(groups), tag_count))
    summed.sort_indices()
    weights = Rows(
        summed.indptr.astype(np.int64), summed.indices.astype(np.int32), summed.data.real
    )

    reach = np.linalg.norm(direction, axis=1).astype(float)
    exact_square = weights._replace(values=weights.values**2).sums()
    length = np.sqrt((1 - EXACT) * reach**2 + EXACT * exact_square).clip(1e-9)
    members = _heaviest(weights, _MEMBERS)
    mass = members.sums()
    centres = Centres(
        directions=quantise(direction),
        direction_weights=(1 - EXACT) * reach / length / UNIT,
        member_weights=EXACT * mass / length,
        priors=sizes.clip(1).astype(float),
    )
    table = SenseTable(
        keys=keys,
        starts=starts,
        items=np.zeros(count, np.int64),
        labels=np.zeros(count, np.int32),
        members=members._replace(values=members.values / mass[members.owners()]),
    )
    # Items with one or two tags sit close to a centre by chance, and make poor examples.
    told = sample.tags.lengths()[belongs.indices]
    typical = np.einsum(
        "ij,ij->i", sample.directions[belongs.indices], direction[np.sort(groups[placed])]
    )
    ranked = Rows(starts_of(sizes), sample.items[belongs.indices], typical * told / (told + 0.5))
    level = Level(table, centres, _heaviest(ranked, _EXAMPLES))
    return level, _label_choices(weights, summed.data.imag, table.rows(), sizes)


def _label_choices(weights: Rows, holders: Array, rows: Array, sizes: Array) -> Rows:
    """A good label is on many of the group's items, is specific, and is rare in its siblings."""
    rates = holders / sizes[weights.owners()]
    _, siblings = np.unique(rows[weights.owners()] << 32 | weights.ids, return_inverse=True)
    distinctness = rates / np.bincount(siblings, rates)[siblings]
    merit = np.sqrt(weights.values * holders) * distinctness**2
    return _heaviest(weights._replace(values=merit), _LABEL_CHOICES)


def _heaviest(rows: Rows, most: int) -> Rows:
    """`Rows.heaviest`, without the cost of sorting what is dropped."""
    starts = starts_of(rows.lengths().clip(max=most))
    entries = _select.compiled(rows.starts, rows.values.astype(float), starts)
    return Rows(starts, rows.ids[entries], rows.values[entries])


@Kernel
def _select(starts: Array, values: Array, kept: Array) -> Array:
    """An insertion sort of each row's entries into its places in `kept`."""
    entries = np.empty(kept[-1], np.int64)
    for row in range(len(starts) - 1):
        first, last = kept[row], kept[row + 1]
        for entry in range(starts[row], starts[row + 1]):
            place = min(first + entry - starts[row], last)
            while place > first and values[entries[place - 1]] < values[entry]:
                if place < last:
                    entries[place] = entries[place - 1]
                place -= 1
            if place < last:
                entries[place] = entry
    return entries


def choose_labels(folksonomy: Folksonomy, tags: Array, choices: Rows, taken: set[int]) -> Array:
    """A label for each group of `tags` that its tag has not `taken`; else the tag itself, or -1."""
    labels = np.full(len(tags), -1, np.int32)
    starts, ids = choices.starts.tolist(), choices.ids.tolist()
    for number, tag in enumerate(tags.tolist()):
        name = folksonomy.tags[tag]
        free = [c for c in ids[starts[number] : starts[number + 1]] if tag << 32 | c not in taken]
        label = next((c for c in free if _reads_well(folksonomy.tags[c], name)), [*free, tag][0])
        if tag << 32 | label not in taken:
            labels[number] = label
            taken.add(tag << 32 | label)
    return labels


def _reads_well(label: str, tag: str) -> bool:
    """`apple|apples` explains nothing, nor does a number, an address or a sentence."""
    shorter, longer = sorted((label, tag), key=len)
    respelling = longer.startswith(shorter) and len(longer) - len(shorter) <= 2
    worded = any(map(str.isalpha, label)) and _MARKS.isdisjoint(label)
    return worded and not respelling and len(label) <= 30
