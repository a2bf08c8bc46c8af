"""Reads the questions of a Stack Exchange dump, Posts.xml, which may be larger than memory."""

import re
from collections import Counter
from collections.abc import Iterator
from xml.parsers import expat

import polars as pl

from tagsense.catalog.collection import COLUMNS, Collection, empty_table
from tagsense.catalog.readers.files import FileError
from tagsense.catalog.readers.options import ReadOptions
from tagsense.catalog.readers.source import Source

NAME = "Stack Exchange posts"

_SIGNATURE = re.compile(r"\s*<.*?<row\s[^<>]*?\bPostTypeId\s*=", re.DOTALL)
_QUESTION = "1"
_SCHEMA = dict.fromkeys(("user", "item", "tag", "title"), pl.String)
_CHUNK_BYTES = 1 << 20


def recognises(source: Source) -> bool:
    return bool(_SIGNATURE.match(ascii_head(source)))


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


def ascii_head(source: Source) -> str:
    """Markup is ASCII, so without NULs and other bytes it reads alike in every usual encoding."""
    return source.head.replace(b"\0", b"").decode("ascii", errors="ignore")


def xml_attributes(
    source: Source, element: str, encoding: str | None
) -> Iterator[list[dict[str, str]]]:
    """The attributes of each such element, a batch at a time."""
    batch: list[dict[str, str]] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        if name == element:
            batch.append(attributes)

    def doctype(_name: str, system: str | None, _public: str | None, subset: int) -> None:
        if system or subset:
            raise FileError(
                f"the DOCTYPE on line {parser.CurrentLineNumber} can declare entities, "
                "which are never expanded or fetched. Remove it."
            )

    # Expat builds no tree, and reports a DOCTYPE before reading what it declares.
    parser = expat.ParserCreate(encoding)
    parser.StartElementHandler = start
    parser.StartDoctypeDeclHandler = doctype
    with source.open() as stream:
        ended = False
        while not ended:
            chunk = stream.read(_CHUNK_BYTES)
            ended = not chunk
            try:
                parser.Parse(chunk, ended)
            except expat.ExpatError as error:
                place = f"line {error.lineno}, column {error.offset + 1}"
                cause = expat.ErrorString(error.code)
                if ended:
                    raise FileError(f"the XML is truncated at {place} ({cause}).") from None
                raise FileError(
                    f"the XML is malformed at {place}: {cause}. "
                    "Correct it, or name the file's encoding with --encoding."
                ) from None
            except (LookupError, ValueError) as error:
                raise FileError(
                    f"its encoding cannot be used for XML ({error}). Check --encoding."
                ) from None
            yield batch
            batch = []
