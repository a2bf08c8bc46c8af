"""Finds the assignments that gold rows speak of."""

from collections.abc import Iterable
from typing import NamedTuple

import polars as pl

from tagsense.core import limits
from tagsense.core.errors import InvalidArgumentError
from tagsense.core.tables import Tables
from tagsense.core.text import normalise_tag
from tagsense.evaluation.truth import Truth
from tagsense.v1.evaluation_pb2 import EvaluateRequest, EvaluateSearchRequest

CONTROL = "only"
_SCHEMA = dict.fromkeys(("item", "tag", "sense", "user"), pl.String)


class Matched(NamedTuple):
    rows: pl.DataFrame  # the ids of a tag, an item, a sense and a user, who may be null
    missing_rows: int
    incomplete_rows: int
    unscored_tags: int

    @property
    def truth(self) -> Truth:
        return Truth(*(column.to_numpy(writable=True) for column in self.rows.drop("user")))


def from_batches(batches: Iterable[EvaluateRequest | EvaluateSearchRequest]) -> pl.DataFrame:
    parts, received = [], 0
    for batch in batches:
        received += len(batch.gold)
        limits.check("The number of gold rows", received, limits.ROWS)
        rows = [
            (row.item.strip(), normalise_tag(row.tag), row.sense.strip(), row.user.strip())
            for row in batch.gold
        ]
        parts.append(pl.DataFrame(rows, _SCHEMA, orient="row"))
    return pl.concat(parts)


def match(rows: pl.DataFrame, tables: Tables) -> Matched:
    complete = rows.filter(pl.all_horizontal(pl.col("item", "tag", "sense") != ""))
    found = _in_dataset(complete, tables)
    if found.is_empty():
        raise InvalidArgumentError(
            f"None of the {len(rows):,} gold rows gives a sense to an assignment of this dataset. "
            "Check the dataset's name, and that items and users are named as in the import."
        )
    is_ambiguous = pl.col("sense").n_unique().over("tag") > 1
    scored = found.unique().filter(is_ambiguous | (pl.col("sense").str.to_lowercase() == CONTROL))
    if scored.is_empty():
        raise InvalidArgumentError(
            f"There is nothing to score: no gold tag has two senses, or the one sense {CONTROL!r}."
        )
    # Senses are numbered by name, so that ties do not depend on the order of the rows.
    columns = scored.select("tag", "item", pl.col("sense").rank("dense"), "user").sort(pl.all())
    return Matched(
        columns.cast(pl.Int32),
        missing_rows=len(complete) - len(found),
        incomplete_rows=len(rows) - len(complete),
        unscored_tags=found["tag"].n_unique() - scored["tag"].n_unique(),
    )


def _in_dataset(rows: pl.DataFrame, tables: Tables) -> pl.DataFrame:
    """The rows that name an assignment, with ids in place of names."""
    # Users can be checked only where both sides name them.
    anyone = (pl.col("user") == "") | tables.assignments["user"].is_null().all()
    rows = rows.with_columns(anyone=anyone)
    for column, names in {"tag": tables.tags, "item": tables.items, "user": tables.users}.items():
        ids = names.select(pl.col("name").alias(column), id=pl.int_range(pl.len(), dtype=pl.Int32))
        ids = ids.filter(pl.col(column).is_in(rows[column].implode()))
        rows = rows.join(ids, column, how="left").drop(column).rename({"id": column})
    # A join hashes its whole right side, which is mostly other tags.
    uses = tables.assignments.filter(pl.col("tag").is_in(rows["tag"].implode()))
    return pl.concat(
        [
            rows.filter("anyone").join(uses, ["tag", "item"], how="semi"),
            rows.remove("anyone").join(uses, ["tag", "item", "user"], how="semi"),
        ]
    )
