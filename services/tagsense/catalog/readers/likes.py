"""Reads what one person likes, or a table of what each user likes."""

import re
from dataclasses import replace
from pathlib import Path

import polars as pl

from tagsense.catalog.readers import facebook_export
from tagsense.catalog.readers.columns import USER_SPELLINGS
from tagsense.catalog.readers.delimited import read_cells
from tagsense.catalog.readers.files import FileError
from tagsense.catalog.readers.header import Role, possible_headers
from tagsense.catalog.readers.source import Source
from tagsense.catalog.readers.text import read_text

_USER = Role(USER_SPELLINGS)
_LIKE = Role(("like liked", "pagename page interest", "name title", "likes interests"))
# Strict enough to let plain text start with "[adult swim]" or "<3".
_JSON = re.compile(rb'\s*(\{\s*["}]|\[\s*[{"\]])')
_HTML = re.compile(rb"\s*<(!doctype|html|head|body|\?xml)", re.IGNORECASE)


def of_one_person(path: Path) -> list[str]:
    rows = _read(path)
    if "user" in rows and (users := rows["user"].n_unique()) > 1:
        raise FileError(
            f"it holds the likes of {users:,} users, not one person's. "
            "Add them to a dataset with: tagsense import --name NAME --append --likes FILE"
        )
    return [like for like in rows["like"].drop_nulls().unique(maintain_order=True) if like]


def by_user(path: Path, user: str | None) -> pl.DataFrame:
    rows = _read(path)
    if "user" in rows:
        if user is not None:
            raise FileError("it has a user column already, so leave out --user.")
        return rows.select("user", "like")
    if not (user and user.strip()):
        raise FileError(
            "it does not say whose likes these are. "
            "Name the person with --user, or give a table with the header user,like."
        )
    return rows.select(user=pl.repeat(user, pl.len()), like="like")


def _read(path: Path) -> pl.DataFrame:
    """A `like` column, and a `user` column if the file has one."""
    source = Source.at(path)
    if source.is_zip or path.suffix.lower() == ".zip":
        rows = _listed(facebook_export.read_zip(source))
    else:
        data = read_text(source).utf8
        if _HTML.match(data):
            raise FileError(facebook_export.HTML_ADVICE)
        if _JSON.match(data):
            rows = _listed(facebook_export.read_json(data))
        else:
            rows = _read_lines(
                data, is_table=bool({".csv", ".tsv"} & {*map(str.lower, path.suffixes)})
            )
    if rows.is_empty():
        raise FileError("it lists no likes.")
    return rows.select(pl.all().str.strip_chars())


def _read_lines(data: bytes, is_table: bool) -> pl.DataFrame:
    lines = list(possible_headers(data, None))
    # In a table, a title may come above a header that names both columns.
    named = [line for line in lines if is_table and _USER.positions(line) and _LIKE.positions(line)]
    lines = named or lines
    splits = [header for header in lines if header.first_line == lines[0].first_line]
    if first := max(splits, key=lambda header: len(header.names), default=None):
        users, likes = _USER.positions(first), _LIKE.positions(first)
        # Without the suffix, "Page, Plant" is something liked, and only a user column says not.
        if likes and (is_table or users):
            columns = {"like": likes[0]} | ({"user": users[0]} if users else {})
            return read_cells(data, first, columns).rows
        if is_table and len(first.names) > 1:
            raise FileError(
                f"line {first.first_line + 1} is not a header with a 'like' column. "
                "Add one, such as user,like; or name the file .txt if each line is one like."
            )
        if is_table:
            return read_cells(data, replace(first, body_line=first.first_line), {"like": 0}).rows
    return _listed([line for line in data.decode().split("\n") if line.strip()])


def _listed(likes: list[str]) -> pl.DataFrame:
    return pl.DataFrame({"like": likes}, schema={"like": pl.String})
