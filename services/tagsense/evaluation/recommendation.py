"""Recommendation with and without senses, on a fifth of each user's items."""

from collections.abc import Generator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import polars as pl

from tagsense.catalog.indexing import index
from tagsense.clustering import methods
from tagsense.contextualisation.recommending import Recommender, with_default_weighting
from tagsense.contextualisation.resolving import Resolver
from tagsense.core.arrays import Array
from tagsense.core.blocks import Progress
from tagsense.core.errors import FailedPreconditionError
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.tables import Tables
from tagsense.v1.common_pb2 import Configuration
from tagsense.v1.contextualisation_pb2 import Scoring

_K = 10
_MOST_USERS = 1000
_HELD_OUT = 5  # one item in this many


class Quality(NamedTuple):
    precision: float
    recall: float
    ndcg: float


class Comparison(NamedTuple):
    users: int
    k: int
    plain: Quality
    senses: Quality


def compare(
    tables: Tables, configuration: Configuration, scoring: Scoring, seed: int
) -> Generator[Progress, None, Comparison]:
    training, held_out = split(tables.assignments, seed)
    # An item that only its test users tagged has no profile left, so nothing could find it.
    reachable = held_out.join(training, "item", how="semi")
    wanted = reachable.group_by("user").agg("item").sort("user").rows()
    if not wanted:
        raise FailedPreconditionError(
            f"That needs users with {_HELD_OUT} items or more, some of which others have tagged."
        )
    wanted = [wanted[n] for n in np.random.default_rng(seed).permutation(len(wanted))[:_MOST_USERS]]
    folksonomy = Folksonomy(index(replace(tables, assignments=training)))
    build = yield from methods.build(folksonomy, configuration)
    recommender = Recommender(Resolver(folksonomy, build, with_default_weighting(scoring)))
    found = []
    for done, (user, items) in enumerate(wanted):
        if done % 50 == 0:
            yield Progress("Recommending", done, len(wanted))
        found.append([quality(recommender.rank(user, _K, by)[0], items) for by in (False, True)])
    plain, senses = np.mean(found, axis=0).tolist()
    return Comparison(len(wanted), _K, Quality(*plain), Quality(*senses))


def split(assignments: pl.DataFrame, seed: int) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The assignments to learn from, and the (user, item) pairs whose every tag was taken out."""
    posts = assignments.select("user", "item").drop_nulls().unique().sort("user", "item")
    posts = posts[np.random.default_rng(seed).permutation(len(posts))]
    held_out = posts.filter((pl.int_range(pl.len()) < pl.len() // _HELD_OUT).over("user"))
    return assignments.join(held_out, ["user", "item"], how="anti", maintain_order="left"), held_out


def quality(ranked: Array, relevant: list[int]) -> Quality:
    hits, gains = np.isin(ranked, relevant), 1 / np.log2(np.arange(2, _K + 2))
    ndcg = gains[: len(hits)][hits].sum() / gains[: len(relevant)].sum()
    return Quality(hits.sum() / _K, hits.sum() / len(relevant), ndcg)
