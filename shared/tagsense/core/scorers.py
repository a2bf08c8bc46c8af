"""Scores senses against profiles by the tags that they share."""

import math
from typing import NamedTuple

import numpy as np

from tagsense.core.arrays import Array, Rows, spans, starts_of
from tagsense.core.kernels import Kernel
from tagsense.core.senses import SenseTable
from tagsense.v1.contextualisation_pb2 import SCORER_COSINE, SCORER_DICE

# Confidence is a sense's part of all the cosines, after the shares are added with this weight, so
# that a faint match is never a sure one.
_PRIOR = 0.05
_COSINE, _DICE = int(SCORER_COSINE), int(SCORER_DICE)


class Scores(NamedTuple):
    """Question `q`'s senses have the entries `starts[q]:starts[q + 1]`, in the table's order."""

    starts: Array
    scores: Array
    confidences: Array
    best: Array  # for each question: the best sense's position among its tag's, or -1 if none
    informed: Array  # for each question: whether the profile held any evidence

    def of_best(self, values: Array) -> Array:
        """Each question's best sense's entry in `values`, or 0."""
        entries = np.where(self.best < 0, -1, self.starts[:-1] + self.best)
        return np.asarray(np.append(values, 0)[entries])

    def replaced(self, questions: Array, answers: list["Scores"]) -> "Scores":
        """With `answers`, end to end, in place of those to `questions`."""
        order = np.arange(len(self.best))
        order[questions] = len(order) + np.arange(len(questions))
        parts = [part._replace(starts=np.diff(part.starts)) for part in (self, *answers)]
        lengths, scores, confidences, best, informed = map(np.concatenate, zip(*parts, strict=True))
        starts, entries = spans(starts_of(lengths), order)
        return Scores(starts, scores[entries], confidences[entries], best[order], informed[order])

    def chosen(self, table: SenseTable, keys: Array) -> Array:
        """Each question's best sense by its number in `table`, or -1."""
        return np.where(self.best < 0, -1, table.spans(keys)[0] + self.best)


def score_senses(
    table: SenseTable, tags: Array, profiles: Rows, owners: Array, tag_count: int, scorer: int
) -> Scores:
    """Asks, for each `q`, which sense of `tags[q]` the profile `owners[q]` means.

    Questions about one profile should be adjacent, as it is unpacked again at each change.
    """
    first, last = table.spans(tags)
    starts = starts_of(last - first)
    steps = (table.members.starts[last] - table.members.starts[first]).sum()
    steps += profiles.starts[owners + 1].sum() - profiles.starts[owners].sum()
    kernel = _score.sized(steps)
    scored = kernel(table, first, starts, tags, profiles, owners, tag_count, scorer)
    return Scores(starts, *scored)


@Kernel
def _score(
    table: SenseTable,
    first: Array,
    starts: Array,
    tags: Array,
    profiles: Rows,
    owners: Array,
    tag_count: int,
    scorer: int,
) -> tuple[Array, Array, Array, Array]:
    members, items = table.members, table.items
    scores = np.zeros(starts[-1])
    confidences = np.zeros(starts[-1])
    best = np.full(len(tags), -1, np.int32)
    informed = np.zeros(len(tags), np.bool_)
    weights = np.zeros(tag_count)
    unpacked = -1
    top_tag, top_square, other_squares = -1, 0.0, 0.0
    for question in range(len(tags)):
        count = starts[question + 1] - starts[question]
        if count == 0:
            continue
        if owners[question] != unpacked:
            if unpacked >= 0:
                for entry in range(profiles.starts[unpacked], profiles.starts[unpacked + 1]):
                    weights[profiles.ids[entry]] = 0.0
            unpacked = owners[question]
            # The largest square is kept apart, so that leaving it out loses no precision.
            top_tag, top_square, other_squares = -1, 0.0, 0.0
            for entry in range(profiles.starts[unpacked], profiles.starts[unpacked + 1]):
                weights[profiles.ids[entry]] = profiles.values[entry]
                square = weights[profiles.ids[entry]] * weights[profiles.ids[entry]]
                other_squares += min(square, top_square)
                if square > top_square:
                    top_tag, top_square = profiles.ids[entry], square
        own = weights[tags[question]]
        rest = other_squares + (0.0 if tags[question] == top_tag else top_square - own * own)

        total, all_items, best_score, best_label = 0.0, 0, 0.0, 0
        best[question] = 0
        for position in range(count):
            sense = first[question] + position
            score, squares, shared = 0.0, 0.0, 0
            for entry in range(members.starts[sense], members.starts[sense + 1]):
                score += members.values[entry] * weights[members.ids[entry]]
                shared += int(weights[members.ids[entry]] > 0)
                squares += members.values[entry] * members.values[entry]
            if score > 0:
                confidences[starts[question] + position] = score / math.sqrt(squares * rest)
                total += confidences[starts[question] + position]
            if scorer == _COSINE:
                score = confidences[starts[question] + position]
            elif scorer == _DICE and shared:
                others = profiles.starts[unpacked + 1] - profiles.starts[unpacked] - int(own > 0)
                score = 2 * shared / (members.starts[sense + 1] - members.starts[sense] + others)
            # Ties go by label, not by share, because shares are counted from these choices.
            label = table.labels[sense]
            if score > best_score or (score == best_score > 0 and label < best_label):
                best[question], best_score, best_label = position, score, label
            scores[starts[question] + position] = score
            all_items += items[sense]

        informed[question] = total > 0
        for position in range(count):
            prior = _PRIOR * items[first[question] + position] / max(all_items, 1)
            confidences[starts[question] + position] += prior
            confidences[starts[question] + position] /= total + _PRIOR
    return scores, confidences, best, informed
