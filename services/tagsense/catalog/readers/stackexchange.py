"""Reads the questions of a Stack Exchange dump, Posts.xml, which may be larger than memory."""

import re
from collections import Counter

import polars as pl

from tagsense.catalog.collection import COLUMNS, Collection, empty_table
from tagsense.catalog.readers.files import FileError
from tagsense.catalog.readers.markup import xml_attributes
from tagsense.catalog.readers.options import ReadOptions
from tagsense.catalog.readers.source import Source

NAME = "Stack Exchange posts"

_SIGNATURE = re.compile(r"<.*?<row\s[^<>]*?\bPostTypeId\s*=", re.DOTALL)
_QUESTION = "1"
_SCHEMA = dict.fromkeys(("user", "item", "tag", "title"), pl.String)


def recognises(source: Source) -> bool:
    return bool(_SIGNATURE.match(source.outline))


def read(source: Source, options: ReadOptions) -> Collection:
    assignments, titles = [empty_table("assignments")], [empty_table("titles")]
    posts = questions = 0
    for rows in xml_attributes(source, "row", options.encoding):
        asked = [
            # A deleted account leaves only its name.
            (
                row.get("OwnerUserId") or row.get("OwnerDisplayName"),
                row.get("Id"),
                row.get("Tags"),
                row.get("Title"),
            )
            for row in rows
            if row.get("PostTypeId") == _QUESTION
        ]
        posts += len(rows)
        questions += len(asked)
        table = pl.DataFrame(asked, schema=_SCHEMA, orient="row")
        # Both <a><b> and |a|b|: a tag holds none of these marks.
        tags = table.with_columns(pl.col("tag").str.extract_all(r"[^<>|]+"))
        assignments.append(tags.select(COLUMNS["assignments"]).explode("tag", empty_as_null=True))
        titles.append(table.select(COLUMNS["titles"]).drop_nulls())

    collection = Collection(
        pl.concat(assignments),
        titles=pl.concat(titles),
        rows_read=posts,
        skipped=+Counter({"not a question": posts - questions}),
        notes=["Took each question as an item, and its owner as the user who tagged it."],
    )
    if collection.assignments["tag"].is_null().all():
        raise FileError(f"it has no tags: none of its {posts:,} posts is a tagged question.")
    return collection
