"""Hides some users' uses of the gold tags, so that nobody is resolved by their own answer."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import polars as pl

from tagsense.catalog.indexing import index
from tagsense.core.errors import InvalidArgumentError
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.tables import Tables

FOLDS = 4


class Fold(NamedTuple):
    folksonomy: Folksonomy  # without the hidden posts
    meant: pl.DataFrame  # user, tag, sense: what each hidden user most often meant
    known: pl.DataFrame  # tag, item, sense: the gold rows that are left


def folds(tables: Tables, gold: pl.DataFrame, seed: int) -> Iterator[Fold]:
    """`gold` has the ids of a user, an item, a tag and a sense in each row."""
    gold = gold.filter(pl.col("sense").n_unique().over("tag") > 1)
    users = gold["user"].drop_nulls().unique().sort().to_numpy()
    if len(users) < 2:
        raise InvalidArgumentError(
            "Scoring search takes gold rows of ambiguous tags from two users or more, "
            "in a dataset that has users. Give the gold file a user column, or use --stated."
        )
    uses = tables.assignments.join(gold, "tag", how="semi")
    for part in np.array_split(np.random.default_rng(seed).permutation(users), FOLDS):
        if not len(part):
            continue
        is_hidden = pl.col("user").is_in(part.tolist())
        # The whole post goes, because its other tags would give the sense away.
        rest = tables.assignments.join(
            uses.filter(is_hidden), ["user", "item"], how="anti", maintain_order="left"
        )
        meant = gold.filter(is_hidden).group_by("user", "tag").agg(pl.col("sense").mode().min())
        yield Fold(
            Folksonomy(index(replace(tables, assignments=rest))),
            meant.sort("user", "tag"),
            gold.remove(is_hidden).join(rest, ["tag", "item"], how="semi").drop("user"),
        )
