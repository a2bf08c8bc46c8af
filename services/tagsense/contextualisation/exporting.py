"""Every assignment with its sense, as a file."""

from typing import BinaryIO

import numpy as np
import polars as pl

from tagsense.contextualisation.profiles import nobody, weigh
from tagsense.contextualisation.resolving import Resolver
from tagsense.contextualisation.social import with_likes
from tagsense.core.arrays import Array, Rows
from tagsense.core.blocks import finish, map_blocks
from tagsense.core.errors import ResourceExhaustedError
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.posterior import Profiles
from tagsense.core.senses import SENSE_ID_FORMAT
from tagsense.core.tables import Tables
from tagsense.v1 import contextualisation_pb2 as pb
from tagsense.v1.common_pb2 import SPACE_ITEMS


def export(tables: Tables, resolver: Resolver, request: pb.ExportRequest, file: BinaryIO) -> int:
    """Returns the number of rows."""
    rows, tags = tables.assignments, tables.tags["name"]
    if request.tag:
        rows = rows.filter(pl.col("tag") == resolver.folksonomy.tag_id(request.tag))
    best, contexts, confidences = _choose(resolver, rows, request.by or SPACE_ITEMS)
    senses, first = _senses(resolver, tags)
    rows = rows.with_columns(
        sense=_positions(np.where(best < 0, -1, first[rows["tag"].to_numpy()] + best)),
        context=_positions(contexts),
        confidence=pl.Series(confidences.round(4), nan_to_null=True),
    )
    if request.min_confidence:
        rows = rows.filter(pl.col("confidence") >= request.min_confidence)
    if request.doubtful_first:
        rows = rows.sort("confidence", nulls_last=True, maintain_order=True)

    # Numbers become text a batch at a time, as the text of all rows would take gigabytes.
    def text(column: str, names: pl.Series) -> pl.Expr:
        return pl.col(column).map_batches(names.gather, pl.String, is_elementwise=True)

    named = rows.lazy().select(
        user=text("user", tables.users["name"]),
        item=text("item", tables.items["name"]),
        tag=text("tag", tags),
        sense=text("sense", senses["sense"]),
        sense_id=text("sense", senses["sense_id"]),
        context=text("context", tags),
        confidence="confidence",
    )
    _write(named, request.format, file)
    return len(rows)


def _senses(resolver: Resolver, names: pl.Series) -> tuple[pl.DataFrame, Array]:
    """Every sense's label and id, and by tag the row of its first."""
    build, table = resolver.build, resolver.build.senses
    found = pl.DataFrame({"tag": names.gather(table.keys[table.rows()])}).select(
        sense=names.gather(table.labels),
        sense_id=pl.format(SENSE_ID_FORMAT, "tag", pl.Series(build.numbers)),
    )
    first = table.spans(np.arange(len(names)))[0]
    corrected: list[tuple[str, str]] = []
    for tag in build.corrections:
        first[tag] = len(found) + len(corrected)
        corrected += [(label, sense_id) for sense_id, label in resolver.names(tag)]
    senses = found.vstack(pl.DataFrame(corrected, found.schema, orient="row"))
    return senses.rechunk(), first.astype(np.int32)


def _positions(numbers: Array) -> pl.Series:
    """With null for -1."""
    return pl.Series(numbers).scatter(np.flatnonzero(numbers < 0), None)


def _profiles(resolver: Resolver, assignments: pl.DataFrame, space: int) -> tuple[Profiles, Array]:
    """Every user's profile or every item's, and the one that goes with each assignment."""
    folksonomy = resolver.folksonomy
    counts = folksonomy.matrices(space)[1]  # which refuses users if there are none
    if space == SPACE_ITEMS:
        weights = weigh(folksonomy, counts, space, resolver.weighting)
        items = np.arange(weights.height, dtype=np.int32)
        return Profiles(weights, folksonomy.item_users, items), assignments["item"].to_numpy()
    weights = weigh(folksonomy, with_likes(folksonomy), space, resolver.weighting)
    # One more profile, which is empty, stands for the assignments that have no user.
    owners = assignments["user"].fill_null(weights.height).to_numpy()
    weights = weights._replace(starts=np.append(weights.starts, weights.starts[-1]))
    return Profiles(weights, nobody(weights.height)), owners


def _choose(
    resolver: Resolver, assignments: pl.DataFrame, space: int
) -> tuple[Array, Array, Array]:
    """For each assignment: its sense's place among its tag's, its context, and the confidence."""
    profiles, owners = _profiles(resolver, assignments, space)
    tags = assignments["tag"].to_numpy()
    senses, contexts = np.empty((2, len(tags)), np.int32)
    confidences = np.full(len(tags), np.nan)

    def choose_block(rows: Array) -> None:
        scores = resolver.score(tags[rows], profiles, owners[rows])
        senses[rows], found = scores.best, scores.best >= 0
        contexts[rows] = resolver.contexts(tags[rows], scores.best, profiles, owners[rows])
        confidences[rows[found]] = scores.of_best(scores.confidences)[found]

    turns = _alike_together(resolver.folksonomy, profiles.tags)[owners]
    finish(map_blocks("Resolving", choose_block, pl.Series(turns).arg_sort().to_numpy(), 1 << 16))
    return senses, contexts, confidences


def _alike_together(folksonomy: Folksonomy, profiles: Rows) -> Array:
    """A turn for each profile. Those on one topic are adjacent, which halves the cache misses."""
    topical = folksonomy.uses * (folksonomy.uses < len(folksonomy.items) / 1000)
    ranks = topical.argsort().argsort().astype(np.int32)
    topics = np.maximum.reduceat(np.append(ranks[profiles.ids], np.int32(0)), profiles.starts[:-1])
    return np.asarray(topics.argsort().argsort(), np.int32)


def _write(rows: pl.LazyFrame, file_format: int, file: BinaryIO) -> None:
    try:
        if file_format == pb.FILE_FORMAT_PARQUET:
            rows.sink_parquet(file)
        else:
            # A spreadsheet runs a cell that starts like a formula, unless an apostrophe is first.
            rows.with_columns(pl.col(pl.String).str.replace(r"^[=+\-@\t\r]", "'$0")).sink_csv(file)
    except (pl.exceptions.ComputeError, OSError) as error:
        raise ResourceExhaustedError(
            f"Cannot prepare the export in the store's folder: {error}"
        ) from None
