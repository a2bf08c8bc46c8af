"""Scores a method's answers against the truth."""

from itertools import pairwise
from statistics import fmean

import numpy as np

from tagsense.core.arrays import Array
from tagsense.core.scorers import Scores
from tagsense.evaluation.agreement import adjusted_rand_index, b_cubed, joint_counts
from tagsense.evaluation.truth import Truth
from tagsense.v1 import evaluation_pb2 as pb

CONFIDENT = 0.9
_BAND_EDGES = (0, 0.5, 0.7, CONFIDENT, 0.99, 1)
_NO_SENSE = -1


def one_sense(rows: int) -> Scores:
    """The baseline's answers."""
    ones = np.ones(rows)
    return Scores(np.arange(rows + 1), ones, ones, np.zeros(rows, np.int32), np.zeros(rows, bool))


def measure(truth: Truth, answers: Scores) -> pb.Accuracy:
    """`answers` has a question for each row of `truth`."""
    ambiguous, controls = truth.by_tag()
    result = pb.Accuracy(
        controls_whole=_mean([np.ptp(answers.best[rows]) == 0 for rows in controls])
    )
    if not ambiguous:
        return result

    ranked = _first_three(answers)
    right = np.zeros(ranked.shape, bool)
    tables = []
    for rows in ambiguous:
        true = np.unique(truth.senses[rows], return_inverse=True)[1]
        tables.append(joint_counts(answers.best[rows] - _NO_SENSE, true))
        right[rows] = _meanings(tables[-1], ranked[rows]) == true[:, None]
    rows = np.concatenate(ambiguous)
    result.ari = fmean(map(adjusted_rand_index, tables))
    result.b_cubed = fmean(map(b_cubed, tables))
    within = [right[rows, :k].any(1).mean() for k in (1, 2, 3)]
    result.top_one, result.top_two, result.top_three = within
    rows = rows[answers.best[rows] != _NO_SENSE]
    confidences = answers.of_best(answers.confidences)[rows]
    result.MergeFrom(_calibration(confidences, right[rows, 0]))
    return result


def _first_three(answers: Scores) -> Array:
    """Each question's three best senses, in the order that `resolve` lists them."""
    questions = np.repeat(np.arange(len(answers.best)), np.diff(answers.starts))
    positions = np.arange(len(questions)) - answers.starts[questions]
    order = np.lexsort((-answers.scores, positions != answers.best[questions], questions))
    # Sorting keeps each question's entries in place, so a position is also a rank.
    kept = (positions < 3) & (answers.best[questions] != _NO_SENSE)
    ranked = np.full((len(answers.best), 3), _NO_SENSE)
    ranked[questions[kept], positions[kept]] = positions[order][kept]
    return ranked


def _meanings(counts: Array, senses: Array) -> Array:
    """The true sense that each of `senses` counts as. One that no row was given has none."""
    given = counts[1:]
    meanings = np.full(senses.max() + 2, _NO_SENSE)  # the last is the one that -1 picks
    meanings[: len(given)] = np.where(given.any(1), given.argmax(1), _NO_SENSE)
    return np.asarray(meanings[senses])


def _calibration(confidences: Array, right: Array) -> pb.Accuracy:
    bands = np.digitize(confidences, _BAND_EDGES[1:-1])
    return pb.Accuracy(
        confident_share=_mean(confidences >= CONFIDENT),
        confident_accuracy=_mean(right[confidences >= CONFIDENT]),
        reliability=[
            pb.ConfidenceBand(
                low=low,
                high=high,
                answers=int(inside.sum()),
                confidence=_mean(confidences[inside]),
                accuracy=_mean(right[inside]),
            )
            for band, (low, high) in enumerate(pairwise(_BAND_EDGES))
            if (inside := bands == band).any()
        ],
    )


def _mean(values: Array | list[bool]) -> float | None:
    return float(np.mean(values)) if len(values) else None
