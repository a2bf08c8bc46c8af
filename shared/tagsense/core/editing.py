"""A usage build as operators' decisions leave it."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from tagsense.core.arrays import Array, Rows, starts_of
from tagsense.core.builds import Build, Level, TagEdit, UsageModel
from tagsense.core.decisions import Draft, TagDraft
from tagsense.core.errors import FailedPreconditionError
from tagsense.core.folksonomy import Folksonomy
from tagsense.v1 import curation_pb2 as pb

ABOUT_SENSES = (pb.ACTION_RENAME, pb.ACTION_MERGE, pb.ACTION_PROMOTE, pb.ACTION_PIN)
_MEMBERS = 40


def replay(
    folksonomy: Folksonomy, found: Build, decisions: Iterable[pb.Decision]
) -> tuple[dict[int, TagDraft], dict[int, str]]:
    """The tags that were decided on, and why each decision that does not apply does not."""
    drafts: dict[int, TagDraft] = {}
    problems = {}
    for decision in decisions:
        tag = folksonomy.tags.find(decision.tag)
        if tag is None:
            problems[decision.id] = f"The dataset no longer has the tag {decision.tag!r}."
        elif decision.action in ABOUT_SENSES:
            if tag not in drafts:
                drafts[tag] = TagDraft(folksonomy, found, tag)
            try:
                drafts[tag].apply(decision)
            except FailedPreconditionError as error:
                problems[decision.id] = str(error)
    return {tag: draft for tag, draft in drafts.items() if draft.senses}, problems


def edited(found: Build, drafts: dict[int, TagDraft]) -> Build:
    return _Editor(found).edit(drafts) if drafts else found


class _Editor:
    """Picks the new senses out of one pool: the senses as found, and after them the contexts."""

    def __init__(self, found: Build) -> None:
        assert found.usage is not None
        self._found, self._usage = found, found.usage
        self._pool = Level.stack([self._usage.senses, self._usage.contexts])
        self._sense_count = len(found.senses.items)
        self._texts: list[str] = []

    def edit(self, drafts: dict[int, TagDraft]) -> Build:
        table, usage = self._found.senses, self._usage
        sizes = {tag: self._sizes(draft) for tag, draft in drafts.items()}
        ordered = {
            tag: sorted(drafts[tag].senses, key=lambda s: -sizes[tag][s]) for tag in sorted(drafts)
        }
        rows = table.keys.searchsorted(np.array(list(ordered), np.int32))
        lengths = np.diff(table.starts)
        untouched = np.flatnonzero(~np.isin(table.rows(), rows))
        lengths[rows] = [len(senses) for senses in ordered.values()]
        starts = starts_of(lengths)
        touched = np.isin(np.repeat(np.arange(len(lengths)), lengths), rows)
        decided = [(tag, sense) for tag, senses in ordered.items() for sense in senses]

        def spliced(as_found: Array, as_decided: list[int]) -> Array:
            column = np.empty(len(touched), as_found.dtype)
            column[~touched], column[touched] = as_found[untouched], as_decided
            return column

        everything, appended = (
            np.arange(self._sense_count),
            [self._sense_count + n for n in range(len(decided))],
        )
        heads = spliced(everything, [self._parts(sense)[0] for _, sense in decided])
        senses = self._pool.select(table.keys, starts, heads)
        members = Rows.stack(
            [table.members, Rows.from_lists([self._members(sense) for _, sense in decided])]
        )
        senses = senses._replace(
            table=senses.table._replace(
                items=spliced(table.items, [sizes[tag][sense] for tag, sense in decided]),
                labels=spliced(table.labels, [self._label(sense) for _, sense in decided]),
                members=members.take(spliced(everything, appended)),
            )
        )
        inner = usage.contexts.table
        lists = Rows(
            inner.starts, np.arange(len(inner.items), dtype=np.int32), np.zeros(len(inner.items))
        )
        kept = Rows.from_lists(
            [[(c, 0) for c in self._contexts(drafts[tag], sense)] for tag, sense in decided]
        )
        lists = Rows.stack([lists, kept]).take(spliced(everything, appended))
        contexts = usage.contexts.select(
            np.arange(len(touched), dtype=np.int32), lists.starts, lists.ids
        )
        left = self._context_sizes(drafts.values())[lists.ids]
        contexts = contexts._replace(table=contexts.table._replace(items=left))

        vague = usage.vague & (lengths == 1)
        return Build(
            senses.table,
            UsageModel(usage.space, senses, contexts, usage.clarity, vague),
            spliced(self._found.numbers, [sense.number for _, sense in decided]),
            self._found,
            {tag: self._tag_edit(tag, senses) for tag, senses in ordered.items()},
            self._texts,
        )

    def _parts(self, sense: Draft) -> list[int]:
        """In the pool, largest first."""
        parts = sense.senses + [self._sense_count + context for context in sense.contexts]
        return sorted(parts, key=lambda part: -self._pool.table.items[part])

    def _sizes(self, draft: TagDraft) -> Counter[Draft]:
        if not any(sense.pins or sense.contexts for sense in draft.senses):
            return Counter({s: int(self._found.senses.items[s.senses].sum()) for s in draft.senses})
        pinned = {item: sense for sense in draft.senses for item in sense.pins}
        free = ~np.isin(draft.items, list(pinned))
        sizes = Counter(pinned.values())
        places = zip(draft.placed[0][free].tolist(), draft.placed[1][free].tolist(), strict=True)
        for place, count in Counter(places).items():
            sizes[draft.holder(*place)] += count
        return sizes

    def _context_sizes(self, drafts: Iterable[TagDraft]) -> Array:
        """An item that is pinned to another sense leaves its context too."""
        sizes = self._usage.contexts.table.items.copy()
        for draft in drafts:
            for sense in draft.senses:
                for place in np.flatnonzero(np.isin(draft.items, list(sense.pins))):
                    found, context = (int(column[place]) for column in draft.placed)
                    if context >= 0 and draft.holder(found, context) is not sense:
                        sizes[context] -= 1
        return sizes

    def _label(self, sense: Draft) -> int:
        if isinstance(sense.label, int):
            return sense.label
        self._texts.append(sense.label)
        return ~(len(self._texts) - 1)

    def _members(self, sense: Draft) -> list[tuple[int, float]]:
        weights: Counter[int] = Counter()
        for part in self._parts(sense):
            tags, values = self._pool.table.members.row(part)
            weights.update(
                dict(zip(tags.tolist(), values * self._pool.table.items[part], strict=True))
            )
        heaviest = weights.most_common(_MEMBERS)
        total = sum(weight for _, weight in heaviest)
        return [(tag, weight / total) for tag, weight in heaviest]

    def _contexts(self, draft: TagDraft, sense: Draft) -> list[int]:
        table = self._usage.contexts.table
        promoted = {context for other in draft.senses for context in other.contexts}
        own = {context for part in sense.senses for context in table.senses_of(part)} - promoted
        # A promoted context that was merged back is a context again.
        own |= set(sense.contexts) if sense.senses else set()
        return sorted(own, key=lambda context: (-table.items[context], context))

    def _tag_edit(self, tag: int, senses: list[Draft]) -> TagEdit:
        places = {part: place for place, sense in enumerate(senses) for part in sense.senses}
        return TagEdit(
            np.array([places[part] for part in self._found.senses.senses_of(tag)]),
            {context: place for place, sense in enumerate(senses) for context in sense.contexts},
            {item: place for place, sense in enumerate(senses) for item in sense.pins},
        )
