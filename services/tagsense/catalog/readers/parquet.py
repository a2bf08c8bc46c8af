"""Reads a Parquet table, whose tags may be text or lists."""

import polars as pl

from tagsense.catalog.collection import Collection
from tagsense.catalog.readers import columns
from tagsense.catalog.readers.files import FileError
from tagsense.catalog.readers.header import Header
from tagsense.catalog.readers.options import ReadOptions
from tagsense.catalog.readers.source import Source

NAME = "parquet"

# Parquet packs its own pages, so the size of the file does not bound the size of the table.
MAX_ROWS = 100_000_000


def recognises(source: Source) -> bool:
    return source.head.startswith(b"PAR1")


def read(source: Source, options: ReadOptions) -> Collection:
    try:
        scan = pl.scan_parquet(source.read())
        schema = scan.collect_schema()
        if scan.select(pl.len()).collect().item() > MAX_ROWS:
            raise FileError(f"it has more than {MAX_ROWS:,} rows, which is the limit.")
        header = Header(schema.names())
        chosen = columns.choose(header, options, "the table")
        names = {role: header.names[position] for role, position in chosen.items()}
        rows = scan.select(
            _as_text(role, name, schema[name]).alias(role) for role, name in names.items()
        ).collect()
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        cause = str(error).partition("\n")[0]
        raise FileError(f"it is truncated, damaged or not Parquet ({cause}).") from None
    return columns.collect(rows, header, chosen, options)


def _as_text(role: str, name: str, dtype: pl.DataType) -> pl.Expr:
    column = pl.selectors.by_name(name).as_expr()
    if role == "tag" and isinstance(dtype, pl.List | pl.Array) and not dtype.inner.is_nested():
        return column.cast(pl.List(pl.String))
    if dtype.is_nested():
        raise FileError(f"column {name!r} holds {dtype}, not text or numbers.")
    text = column.cast(pl.String)
    # pandas stores whole numbers as floats when one is missing.
    return text.str.strip_suffix(".0") if dtype.is_float() else text
