"""A usage build as operators' decisions leave it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from tagsense.core.arrays import Rows, starts_of
from tagsense.core.builds import Build, Correction, Level
from tagsense.core.decisions import ABOUT_SENSES, Draft, TagDraft
from tagsense.core.folksonomy import Folksonomy
from tagsense.v1 import curation_pb2 as pb

_MEMBERS = 40


def corrected(folksonomy: Folksonomy, found: Build, decisions: Iterable[pb.Decision]) -> Build:
    return replace(found, corrections=_Corrections(folksonomy, found, decisions))


class _Corrections(Mapping[int, Correction]):
    """A tag is corrected when first asked for, so a query pays for no other tag's decisions."""

    def __init__(
        self, folksonomy: Folksonomy, found: Build, decisions: Iterable[pb.Decision]
    ) -> None:
        self._folksonomy, self._found = folksonomy, found
        by_name = defaultdict(list)
        for decision in decisions:
            if decision.action in ABOUT_SENSES:
                by_name[decision.tag].append(decision)
        self._decisions = {
            tag: about_it
            for name, about_it in by_name.items()
            if (tag := folksonomy.tags.find(name)) is not None and found.senses.senses_of(tag)
        }
        self._made: dict[int, Correction] = {}

    def __getitem__(self, tag: int) -> Correction:
        if tag not in self._made:
            draft = TagDraft(self._folksonomy, self._found, tag, self._decisions[tag])
            self._made[tag] = correct(draft)
        return self._made[tag]

    def __contains__(self, tag: object) -> bool:
        return tag in self._decisions

    def __iter__(self) -> Iterator[int]:
        return iter(self._decisions)

    def __len__(self) -> int:
        return len(self._decisions)


def correct(draft: TagDraft) -> Correction:
    found, usage = draft.found, draft.usage
    sizes, context_sizes = _sizes(draft)
    senses = sorted(draft.senses, key=lambda sense: -sizes[sense])
    parts = [_parts(draft, sense) for sense in senses]
    texts = [sense.label for sense in senses if isinstance(sense.label, str)]
    labels = [s.label if isinstance(s.label, int) else ~texts.index(s.label) for s in senses]

    # A sense takes its centre and examples from its largest part.
    level = Level.stack([_only(pool, [pool.table.items.argmax()]) for pool in parts])
    table = level.table._replace(
        keys=np.array([draft.tag], np.int32),
        starts=starts_of([len(senses)]),
        items=np.array([sizes[sense] for sense in senses]),
        labels=np.array(labels, np.int32),
        members=Rows.from_lists([_members(pool) for pool in parts]),
    )
    kept = [_contexts(draft, sense) for sense in senses]
    contexts = Level.stack([_only(usage.contexts, numbers) for numbers in kept])
    inner = contexts.table._replace(
        keys=np.arange(len(senses), dtype=np.int32),
        items=np.array([context_sizes[context] for numbers in kept for context in numbers], int),
    )
    row = found.senses.keys.searchsorted(table.keys)
    model = usage._replace(
        senses=level._replace(table=table),
        contexts=contexts._replace(table=inner),
        clarity=usage.clarity[row],
        vague=usage.vague[row],
    )
    places = {part: place for place, sense in enumerate(senses) for part in sense.senses}
    return Correction(
        Build(table, model, np.array([sense.number for sense in senses], np.int32), texts=texts),
        np.array([places[part] for part in found.senses.senses_of(draft.tag)]),
        {context: place for place, sense in enumerate(senses) for context in sense.contexts},
        {item: place for place, sense in enumerate(senses) for item in sense.pins},
    )


def _only(level: Level, groups: Sequence[int | np.intp]) -> Level:
    """A level with one row, of these groups."""
    return level.select(np.zeros(1, np.int32), starts_of([len(groups)]), np.array(groups, int))


def _parts(draft: TagDraft, sense: Draft) -> Level:
    """The found senses and contexts that make up `sense`."""
    usage = draft.usage
    return Level.stack([_only(usage.senses, sense.senses), _only(usage.contexts, sense.contexts)])


def _sizes(draft: TagDraft) -> tuple[Counter[Draft], Counter[int]]:
    """How many items each sense has, and each context."""
    table, inner = draft.found.senses, draft.usage.contexts.table
    contexts = (c for sense in table.senses_of(draft.tag) for c in inner.senses_of(sense))
    context_sizes = Counter({context: int(inner.items[context]) for context in contexts})
    sizes = Counter({sense: int(table.items[sense.senses].sum()) for sense in draft.senses})
    if any(sense.contexts for sense in draft.senses):  # only then is every item placed again
        sizes.clear()
        for place, count in Counter(draft.places(draft.items)).items():
            sizes[draft.holder(*place)] += count
    for sense in (sense for sense in draft.senses if sense.pins):
        for found, context in draft.places(np.array(sorted(sense.pins))):
            # An item that is pinned to another sense leaves its context too.
            if (holder := draft.holder(found, context)) is not sense:
                sizes[holder] -= 1
                sizes[sense] += 1
                context_sizes[context] -= 1
    return sizes, context_sizes


def _members(parts: Level) -> list[tuple[int, float]]:
    weights: Counter[int] = Counter()
    for part in np.argsort(-parts.table.items, kind="stable"):
        tags, values = parts.table.members.row(part)
        weights.update(dict(zip(tags.tolist(), values * parts.table.items[part], strict=True)))
    heaviest = weights.most_common(_MEMBERS)
    total = sum(weight for _, weight in heaviest)
    return [(tag, weight / total) for tag, weight in heaviest]


def _contexts(draft: TagDraft, sense: Draft) -> list[int]:
    table = draft.usage.contexts.table
    promoted = {context for other in draft.senses for context in other.contexts}
    own = {context for part in sense.senses for context in table.senses_of(part)} - promoted
    # A promoted context that was merged back is a context again.
    own |= set(sense.contexts) if sense.senses else set()
    return sorted(own, key=lambda context: (-table.items[context], context))
