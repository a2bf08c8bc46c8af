"""The `usage` method: a tag's senses are groups of its items. docs/usage.md explains it."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np
import scipy.linalg  # noqa: F401 (loads numba's BLAS, so that its threads can be limited)
from threadpoolctl import threadpool_limits

from tagsense.clustering.describing import choose_labels, describe
from tagsense.clustering.grouping import Groups, group
from tagsense.clustering.sampling import draw, without_habits
from tagsense.clustering.vagueness import background, set_aside_vague
from tagsense.core.arrays import Array, Rows, starts_of
from tagsense.core.blocks import Progress, map_blocks
from tagsense.core.builds import Level, UsageModel
from tagsense.core.folksonomy import MIN_USES, Folksonomy
from tagsense.core.posterior import Centres, Profiles, TagSpace
from tagsense.similarity.vectors import checksums, learn_space

_MOST_CONTEXTS = 8
_BLOCK = 128


class _Block(NamedTuple):
    senses: Level
    contexts: Level
    clarity: Array
    vague: Array


def build(
    folksonomy: Folksonomy, earlier: Array | None = None
) -> Generator[Progress, None, UsageModel]:
    """`earlier` is beside `tag_items`: each pair's sense in the version before, or 0."""
    pairs = folksonomy.tag_items
    history = pairs._replace(
        values=np.zeros(len(pairs.ids), np.int32) if earlier is None else earlier
    )
    # Blocks already use every core, and BLAS's results can depend on its number of threads.
    with threadpool_limits(1):
        space = yield from learn_space(folksonomy)
        priorities = checksums(folksonomy.items)
        backgrounds = background(folksonomy, space, priorities)
        blocks = yield from map_blocks(
            "Finding senses",
            lambda tags: _find_senses(
                folksonomy, space, priorities, backgrounds, tags, history.take(tags)
            ),
            np.flatnonzero(folksonomy.uses >= MIN_USES).astype(np.int32),
            _BLOCK,
        )
    contexts = Level.stack([block.contexts for block in blocks])
    sense_numbers = np.arange(len(contexts.table.keys), dtype=np.int32)
    return UsageModel(
        space,
        Level.stack([block.senses for block in blocks]),
        contexts._replace(table=contexts.table._replace(keys=sense_numbers)),
        np.concatenate([block.clarity for block in blocks]),
        np.concatenate([block.vague for block in blocks]),
    )


def _find_senses(
    folksonomy: Folksonomy,
    space: TagSpace,
    priorities: Array,
    backgrounds: Array,
    tags: Array,
    tagged: Rows,
) -> _Block:
    profiles = Profiles(folksonomy.item_tags, folksonomy.item_users)
    sample, stressed = draw(folksonomy, space, priorities, tags)
    rows, pair_rows = sample.rows(), tagged.owners()
    pairs = pair_rows.astype(np.int64) << 32 | tagged.ids
    sampled = pairs.searchsorted(rows << 32 | sample.items)
    groups = group(stressed, tagged.values[sampled], len(folksonomy.tags))
    groups = groups._replace(senses=without_habits(sample, groups.senses))
    ubiquitous = space.specificity[tags] == 0
    groups, vague = set_aside_vague(groups, sample, backgrounds[space.folds[tags]], ubiquitous)
    taken: set[int] = set()

    def level(keys: Array, key_tags: Array, plain: Array, starts: Array, numbers: Array) -> Level:
        found, choices = describe(sample, numbers, keys, starts, len(folksonomy.tags))
        choices = choices.where(~plain[found.table.rows()][choices.owners()])
        labels = choose_labels(folksonomy, key_tags[found.table.rows()], choices, taken)
        labelled = found._replace(table=found.table._replace(labels=labels))
        return _keep(labelled, labels >= 0)

    counts = np.ones(len(tags), np.int64)
    np.maximum.at(counts, rows, groups.senses + 1)
    starts = starts_of(counts)
    sense_numbers = np.where(groups.senses < 0, -1, starts[rows] + groups.senses)
    # No companion sums up a vague tag, so it is its own label; but a ubiquitous tag labels nothing.
    senses = level(tags, tags, vague & ~ubiquitous, starts, sense_numbers)
    senses, chosen = _count(
        space, senses, pair_rows, tags[pair_rows], profiles, tagged.ids, guess=True
    )

    # Contexts go with the senses that the items resolve to, which are the ones that users see.
    sense_count = len(senses.table.items)
    contexts = level(
        np.arange(sense_count, dtype=np.int32),
        tags[senses.table.rows()],
        np.zeros(sense_count, bool),
        *_nest(groups, rows, chosen[sampled], sense_count),
    )
    contexts, _ = _count(
        space, contexts, chosen, tags[pair_rows], profiles, tagged.ids, guess=False
    )
    contexts = _keep(contexts, np.diff(contexts.table.starts)[contexts.table.rows()] > 1)
    clarity = np.where(vague | (np.diff(senses.table.starts) > 1), groups.clarity, 0.0)
    return _Block(senses, contexts, clarity, vague)


def _nest(groups: Groups, rows: Array, senses: Array, sense_count: int) -> tuple[Array, Array]:
    """Gives each context to the sense that has most of it. Returns the starts, and each item's."""
    cells = np.stack(
        [rows << 32 | groups.contexts.clip(0), np.where(groups.contexts < 0, -1, senses)]
    )
    (context, sense), inverse, sizes = np.unique(
        cells, axis=1, return_inverse=True, return_counts=True
    )
    whole = np.unique(context, return_inverse=True)[1]
    kept = np.flatnonzero(
        (sense >= 0) & (2 * sizes > np.bincount(whole, sizes * (sense >= 0))[whole])
    )
    kept = kept[np.argsort(sense[kept], kind="stable")]
    by_sense = Rows(starts_of(np.bincount(sense[kept], minlength=sense_count)), kept, sizes[kept])
    by_sense = by_sense.where(by_sense.lengths()[by_sense.owners()] > 1).heaviest(_MOST_CONTEXTS)
    numbers = np.full(len(sizes), -1)
    numbers[by_sense.ids] = np.arange(len(by_sense.ids))
    return by_sense.starts, numbers[inverse]


def _count(
    space: TagSpace,
    level: Level,
    rows: Array,
    tags: Array,
    profiles: Profiles,
    items: Array,
    *,
    guess: bool,
) -> tuple[Level, Array]:
    """Resolves every item, orders the level by share, and returns it with each item's choice.

    An item with no evidence chooses the most common group, but counts towards it only if `guess`.
    """
    table = level.table
    choices = np.diff(table.starts)[rows]
    chosen, informed = table.starts[rows], choices == 1
    asked = np.flatnonzero(choices > 1)
    scores = level.score(space, table.keys[rows[asked]], tags[asked], profiles, items[asked])
    chosen[asked] += scores.best
    informed[asked] = scores.informed
    resolved = np.bincount(chosen[informed], minlength=len(table.items))
    guessed = np.bincount(rows[~informed & guess], minlength=len(table.keys))
    table, order = table.ranked(resolved, guessed)
    ranked = Level(
        table, Centres(*(part[order] for part in level.centres)), level.examples.take(order)
    )

    used = table.items > 0
    numbers = np.cumsum(used) - 1
    chosen[informed] = np.argsort(order)[chosen[informed]]
    chosen[~informed] = table.starts[rows[~informed]]
    chosen[choices > 0] = numbers[chosen[choices > 0]]
    return _keep(ranked, used), chosen


def _keep(level: Level, kept: Array) -> Level:
    table, numbers = level.table, np.flatnonzero(kept)
    starts = starts_of(np.bincount(table.rows()[numbers], minlength=len(table.keys)))
    return level.select(table.keys, starts, numbers)
