"""Carries scores for one tag's senses as found over to its senses as operators left them."""

import numpy as np

from tagsense.core.arrays import Array
from tagsense.core.builds import Correction, UsageModel
from tagsense.core.posterior import Profiles
from tagsense.core.scorers import Scores


def regrouped(
    model: UsageModel, correction: Correction, tags: Array, profiles: Profiles, owners: Array
) -> Scores:
    """A merged sense gets its parts' probability; a promoted context, its part of its sense's."""
    found = model.score_senses(tags, profiles, owners)
    asked, wholly = len(tags), np.eye(len(correction.build.numbers))
    # By question: the part of each found sense that goes to each corrected one.
    flows = np.tile(wholly[correction.senses], (asked, 1, 1))
    best = correction.senses[found.best]
    for place, sense in enumerate(model.senses.table.senses_of(tags[0])):
        if correction.promoted and (contexts := model.contexts.table.senses_of(sense)):
            keys = np.full(asked, sense, np.int32)
            inner = model.contexts.score(model.space, keys, tags, profiles, owners)
            targets = np.array(
                [correction.promoted.get(context, correction.senses[place]) for context in contexts]
            )
            told = inner.informed
            flows[told, place] = inner.scores.reshape(asked, -1)[told] @ wholly[targets]
            best = np.where(told & (found.best == place), targets[inner.best], best)
    scores, confidences = _carried(found.scores, flows), _carried(found.confidences, flows)
    starts = np.arange(asked + 1) * len(wholly)
    return Scores(starts, scores, confidences, best.astype(np.int32), found.informed)


def _carried(values: Array, flows: Array) -> Array:
    return np.asarray(np.einsum("qf,qfc->qc", values.reshape(len(flows), -1), flows).ravel())


def pinned(correction: Correction, scores: Scores, profiles: Profiles, owners: Array) -> Scores:
    """On an item that an operator pinned, there is no doubt."""
    if len(profiles.items) and correction.pinned:
        items = profiles.items[owners]
        for question in np.flatnonzero(np.isin(items, list(correction.pinned))).tolist():
            place = correction.pinned[items[question]]
            first, last = scores.starts[question : question + 2]
            certain = np.arange(last - first) == place
            scores.scores[first:last] = scores.confidences[first:last] = certain
            scores.best[question], scores.informed[question] = place, True
    return scores
