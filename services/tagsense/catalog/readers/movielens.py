"""Reads MovieLens's tags.csv or tags.dat, with the titles beside it."""

import re

import polars as pl

from tagsense.catalog.collection import Collection
from tagsense.catalog.readers import table
from tagsense.catalog.readers.delimited import read_cells
from tagsense.catalog.readers.files import FileError, reported_as
from tagsense.catalog.readers.header import Role, find_header, has_columns
from tagsense.catalog.readers.options import ReadOptions
from tagsense.catalog.readers.source import Source
from tagsense.catalog.readers.text import read_text

NAME = "movielens"

_DAT = re.compile(r"\d+::\d+::")
# A tag or a title may hold colons, so the other fields are taken from the two ends.
_TAG_LINE = r"^(?<user>\d+)::(?<item>\d+)::(?<tag>.*)::\d+$"
_MOVIE_LINE = r"^(?<item>\d+)::(?<title>.*)::[^:]*$"


def recognises(source: Source) -> bool:
    return _is_dat(source) or has_columns(source.outline, "userid movieid tag")


def read(source: Source, options: ReadOptions) -> Collection:
    if is_dat := _is_dat(source):
        rows = _read_dat(source, options, _TAG_LINE, "user::movie::tag::time")
        collection = Collection(rows, rows_read=rows.height)
    else:
        collection = table.read(source, options)
    name = "movies.dat" if is_dat else "movies.csv"
    if movies := source.beside(name):
        with reported_as(movies.name):
            collection.titles = (
                _read_dat(movies, options, _MOVIE_LINE, "movie::title::genres")
                if is_dat
                else _read_titles(movies, options)
            )
        collection.notes.append(f"Took the titles from {name}.")
    elif collection.titles.is_empty():
        collection.notes.append(f"There is no {name} beside it, so items have no titles.")
    return collection


def _is_dat(source: Source) -> bool:
    return bool(_DAT.match(source.outline))


def _read_dat(source: Source, options: ReadOptions, pattern: str, layout: str) -> pl.DataFrame:
    text = pl.Series([read_text(source, options.encoding).utf8]).cast(pl.String)
    lines = text.str.split("\n").explode(empty_as_null=False).str.strip_chars()
    rows = lines.str.extract_groups(pattern).struct.unnest()
    if (wrong := rows["item"].is_null() & (lines != "")).any():
        index = wrong.arg_true()[0]
        raise FileError(f"line {index + 1} is not {layout}: {lines[index][:80]!r}.")
    return rows.drop_nulls("item")


def _read_titles(source: Source, options: ReadOptions) -> pl.DataFrame:
    data = read_text(source, options.encoding).utf8
    roles = {"item": Role(("movieid",)), "title": Role(("title",))}
    header = find_header(data, roles, None)
    found = {name: at[0] for name, role in roles.items() if (at := role.positions(header))}
    if len(found) < len(roles):
        raise FileError(f"line {header.first_line + 1} should name the columns movieId and title.")
    return read_cells(data, header, found).rows
