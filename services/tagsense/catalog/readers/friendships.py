"""Reads a table of who is whose friend."""

import re
from dataclasses import replace
from pathlib import Path

import polars as pl

from tagsense.catalog.readers.columns import USER_SPELLINGS
from tagsense.catalog.readers.delimited import read_cells
from tagsense.catalog.readers.files import FileError
from tagsense.catalog.readers.header import Role, name_key, possible_headers
from tagsense.catalog.readers.text import text_at

_USER = Role((*USER_SPELLINGS, "source from follower usera"))
_FRIEND = Role(("friend friendid friendname contact contactid", "target to followee userb"))
_NUMBERED = re.compile(r"(user|userid|uid|id|node|person|friend)1,\1[2]")


def read(path: Path) -> pl.DataFrame:
    data = text_at(path)
    lines = list(possible_headers(data, None, marks="\t,;| "))
    for header in lines:
        users, friends = _USER.positions(header), _FRIEND.positions(header)
        # Split at spaces, a title such as "user and friend list" would pass for a header.
        is_title = header.separator == " " and len(header.names) > 2
        if len(users) == len(friends) == 1 and not is_title:
            return read_cells(data, header, {"user": users[0], "friend": friends[0]}).rows

    for first in lines:
        is_pair = all(first.names[:2]) and len(first.names) > 1 and not any(first.names[2:])
        if is_pair and first.first_line == lines[0].first_line:
            columns = {"user": 0, "friend": 1}
            if numbered := _NUMBERED.fullmatch(",".join(map(name_key, first.names[:2]))):
                # `user1` and `user2` are column names, unless other people are named like that.
                rows = read_cells(data, first, columns).rows
                alike = pl.all().str.contains(rf"(?i)^\s*{numbered[1]}[\W_]*\d+\s*$")
                if not rows.select(pl.any_horizontal(alike).any()).item():
                    return rows
            return read_cells(data, replace(first, body_line=first.first_line), columns).rows
    raise FileError(
        f"line {lines[0].first_line + 1 if lines else 1} is neither a pair of users "
        "nor a header with 'user' and 'friend' columns."
    )
