"""The five-point questionnaire: which of two senses each user says that they mean."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from tagsense.contextualisation.resolving import Resolver
from tagsense.contextualisation.reviewing import find_sense
from tagsense.core.errors import InvalidArgumentError, NotFoundError
from tagsense.v1.evaluation_pb2 import StatedSense

_UNDECIDED = 3


class Stated(NamedTuple):
    meant: pl.DataFrame  # user, tag, sense
    known: pl.DataFrame  # tag, item, sense: as resolved, since nobody has judged the items
    unmatched_rows: int
    undecided_rows: int


def match(rows: Sequence[StatedSense], resolver: Resolver) -> Stated:
    if bad := [row for row in rows if not 1 <= row.rating <= 5]:
        raise InvalidArgumentError(f"A rating must be from 1 to 5, not {bad[0].rating}.")
    decided = [row for row in rows if row.rating != _UNDECIDED]
    found, reason = [], "Every rating is 3."
    for row in decided:
        try:
            found.append(_find(row, resolver))
        except NotFoundError as error:
            reason = str(error)
    if not found:
        raise InvalidArgumentError(f"None of the stated senses can be scored. {reason}")
    meant = pl.DataFrame(sorted(set(found)), ["user", "tag", "sense"], orient="row")
    known = pl.concat(
        pl.DataFrame(
            {"tag": tag, "item": resolver.tagged(tag)[0], "sense": resolver.best_for_tagged(tag)}
        )
        for tag in meant["tag"].unique()
    )
    return Stated(meant, known, len(decided) - len(found), len(rows) - len(decided))


def _find(row: StatedSense, resolver: Resolver) -> tuple[int, int, int]:
    user, tag = resolver.folksonomy.user_id(row.user), resolver.folksonomy.tag_id(row.tag)
    first, second = (find_sense(resolver, tag, label) for label in (row.first, row.second))
    return user, tag, first if row.rating < _UNDECIDED else second
