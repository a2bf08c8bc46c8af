"""Carries scores for the senses as found over to the senses as operators left them."""

import numpy as np

from tagsense.core.arrays import Array, spans, starts_of
from tagsense.core.builds import Build
from tagsense.core.posterior import Profiles
from tagsense.core.scorers import Scores


def regrouped(
    build: Build, found: Scores, tags: Array, profiles: Profiles, owners: Array
) -> Scores:
    """A merged sense gets its parts' probability; a promoted context, its part of its sense's."""
    first, last = build.senses.spans(tags)
    starts = starts_of(last - first)
    result = Scores(
        starts, np.zeros(starts[-1]), np.zeros(starts[-1]), found.best.copy(), found.informed
    )
    decided = np.isin(tags, list(build.edits))
    plain = np.flatnonzero(~decided)
    here, there = spans(starts, plain)[1], spans(found.starts, plain)[1]
    result.scores[here], result.confidences[here] = found.scores[there], found.confidences[there]
    for tag in np.unique(tags[decided]).tolist():
        asked = np.flatnonzero(tags == tag)
        there = spans(found.starts, asked)[1].reshape(len(asked), -1)
        here = spans(starts, asked)[1].reshape(len(asked), -1)
        flows, result.best[asked] = _flows(
            build, tag, here.shape[1], found.best[asked], profiles, owners[asked]
        )
        result.scores[here] = np.einsum("qf,qfd->qd", found.scores[there], flows)
        result.confidences[here] = np.einsum("qf,qfd->qd", found.confidences[there], flows)
    return result


def _flows(
    build: Build, tag: int, count: int, best: Array, profiles: Profiles, owners: Array
) -> tuple[Array, Array]:
    """By question: the part of each found sense that goes to each decided one, and the best."""
    assert build.found is not None
    assert build.found.usage is not None
    edit, model = build.edits[tag], build.found.usage
    flows = np.tile(np.eye(count)[edit.senses], (len(owners), 1, 1))
    chosen = edit.senses[best]
    for place, sense in enumerate(build.found.senses.senses_of(tag) if edit.promoted else ()):
        if contexts := model.contexts.table.senses_of(sense):
            keys, tags = np.full((2, len(owners)), [[sense], [tag]], np.int32)
            inner = model.contexts.score(model.space, keys, tags, profiles, owners)
            targets = np.array(
                [edit.promoted.get(context, edit.senses[place]) for context in contexts]
            )
            told = inner.informed
            flows[told, place] = (
                inner.scores.reshape(len(owners), -1)[told] @ np.eye(count)[targets]
            )
            chosen = np.where(told & (best == place), targets[inner.best], chosen)
    return flows, chosen


def pinned(build: Build, scores: Scores, tags: Array, profiles: Profiles, owners: Array) -> Scores:
    """On an item that an operator pinned, there is no doubt."""
    if len(profiles.items):
        with_pins = [tag for tag, edit in build.edits.items() if edit.pinned]
        for question in np.flatnonzero(np.isin(tags, with_pins)).tolist():
            place = build.edits[tags[question]].pinned.get(profiles.items[owners[question]])
            if place is not None:
                span = slice(scores.starts[question], scores.starts[question + 1])
                scores.scores[span] = scores.confidences[span] = (
                    np.arange(span.stop - span.start) == place
                )
                scores.best[question], scores.informed[question] = place, True
    return scores
