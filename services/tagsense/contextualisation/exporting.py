"""Every assignment with its sense, as a file."""

from typing import BinaryIO

import numpy as np
import polars as pl

from tagsense.contextualisation.profiles import weigh
from tagsense.contextualisation.resolving import Resolver
from tagsense.core.arrays import Array, Rows
from tagsense.core.blocks import finish, map_blocks
from tagsense.core.scorers import sense_spans
from tagsense.core.senses import SENSE_ID_FORMAT
from tagsense.core.tables import Tables
from tagsense.v1 import contextualisation_pb2 as pb
from tagsense.v1.common_pb2 import SPACE_USERS


def label_assignments(tables: Tables, resolver: Resolver, by: int, weighting: int) -> pl.DataFrame:
    folksonomy, table = resolver.folksonomy, resolver.table
    profiles = weigh(folksonomy, folksonomy.matrices(by)[1], by, weighting)
    # One more profile, which is empty, stands for the assignments that have no user.
    absent = profiles.height
    profiles = profiles._replace(starts=np.append(profiles.starts, profiles.starts[-1]))
    tags = tables.assignments["tag"].to_numpy()
    owners = (
        tables.assignments["user" if by == SPACE_USERS else "item"].fill_null(absent).to_numpy()
    )
    best, confidence = _choose(resolver, tags, profiles, owners)

    senses = pl.DataFrame({"tag": np.repeat(table.tags, np.diff(table.starts))})
    senses = tables.named(senses).select(
        sense=tables.tags["name"].gather(table.labels()),
        sense_id=pl.format(SENSE_ID_FORMAT, "tag", pl.int_range(1, pl.len() + 1).over("tag")),
        context=pl.lit(None, pl.String),
    )
    chosen = pl.Series(sense_spans(table, tags)[0] + best).scatter(np.flatnonzero(best < 0), None)
    return (
        tables.named(tables.assignments)
        .select("user", "item", "tag")
        .with_columns(column.gather(chosen) for column in senses)
        .with_columns(confidence=pl.Series(confidence.round(4), nan_to_null=True))
    )


def _choose(resolver: Resolver, tags: Array, profiles: Rows, owners: Array) -> tuple[Array, Array]:
    best, confidence = np.empty(len(tags), np.int32), np.full(len(tags), np.nan)

    def choose_block(rows: Array) -> None:
        scores = resolver.score(tags[rows], profiles, owners[rows])
        best[rows], found = scores.best, scores.best >= 0
        confidence[rows[found]] = scores.confidences[(scores.starts[:-1] + scores.best)[found]]

    finish(map_blocks("Resolving", choose_block, pl.Series(owners).arg_sort().to_numpy(), 1 << 16))
    return best, confidence


def write(rows: pl.DataFrame, file_format: int, file: BinaryIO) -> None:
    if file_format == pb.FILE_FORMAT_PARQUET:
        rows.write_parquet(file)
    else:
        # A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
        rows.with_columns(pl.col(pl.String).str.replace(r"^[=+\-@\t\r]", "'$0")).write_csv(file)
