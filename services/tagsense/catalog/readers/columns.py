"""Makes assignments of a table's columns, whichever format held the table."""

from dataclasses import dataclass, field

import polars as pl

from tagsense.catalog.collection import COLUMNS, Collection
from tagsense.catalog.readers.header import Header, Role, find_columns, name_key
from tagsense.catalog.readers.options import ReadOptions
from tagsense.catalog.readers.tag_lists import NOT_SPLIT, split_tag_lists, starts_with_lists

USER_SPELLINGS = ("user userid", "username uid tagger", "owner author account member person")
_ITEM_SPELLINGS = (
    "item itemid",
    "resource resourceid movieid artistid bookmarkid bookid photoid postid questionid "
    "documentid docid articleid trackid productid objectid",
    "url uri link href",
    "itemname movie artist bookmark book photo post question document article track product",
    "id title",
)
_LIST_SPELLINGS = "tags taglist tagnames labels keywords hashtags"
_TAG_SPELLINGS = ("tag tags", f"tagname tagvalue label keyword hashtag {_LIST_SPELLINGS}")
_TITLE = Role(("title",))


@dataclass
class Table(Collection):
    # The file's name for the column in each role.
    columns: dict[str, str] = field(default_factory=dict)


def roles(options: ReadOptions) -> dict[str, Role]:
    return {
        "user": Role(USER_SPELLINGS, options.user_column),
        "item": Role(_ITEM_SPELLINGS, options.item_column),
        "tag": Role(_TAG_SPELLINGS, options.tag_column),
    }


def choose(header: Header, options: ReadOptions, place: str | None = None) -> dict[str, int]:
    """The positions of the item and the tag, and of the user and the title if there are any."""
    columns = find_columns(header, roles(options), place)
    titles = [i for i in _TITLE.positions(header) if i not in columns.values()]
    return columns | ({"title": titles[0]} if titles else {})


def collect(
    rows: pl.DataFrame, header: Header, columns: dict[str, int], options: ReadOptions
) -> Table:
    """`rows` has a column of text for each role, though its tags may be lists already."""
    names = {role: header.names[position] for role, position in columns.items()}
    table = Table(rows_read=rows.height, notes=_notes(names), columns=names)
    if header.first_line:
        table.notes.append(f"Ignored what is above the header on line {header.first_line + 1}.")
    if "title" in rows:
        titles = rows.select(COLUMNS["titles"]).drop_nulls()
        table.titles = titles.unique("item", keep="first", maintain_order=True)
        rows = rows.drop("title")
    tag_column = name_key(names["tag"])
    is_text = rows["tag"].dtype == pl.String
    if not is_text:
        rows = rows.explode("tag", empty_as_null=True)
    if options.tag_separator or (is_text and tag_column in _LIST_SPELLINGS.split()):
        rows, note = split_tag_lists(rows, options.tag_separator)
        table.notes.append(note)
    elif is_text and (tag_column != "tag" or starts_with_lists(rows["tag"])):
        table.notes.append(NOT_SPLIT)
    if "user" not in columns:
        rows = rows.with_columns(user=pl.lit(None, pl.String))
    table.assignments = rows.select(COLUMNS["assignments"])
    return table


def _notes(names: dict[str, str]) -> list[str]:
    notes = [
        f"Took the {role}s from column {name!r}; to change that, use --{role}-column."
        for role, name in names.items()
        if name_key(name) not in (role, f"{role}s")
    ]
    if "user" not in names:
        notes.append("Found no user column; if there is one, name it with --user-column.")
    return notes
