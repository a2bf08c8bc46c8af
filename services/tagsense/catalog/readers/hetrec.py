"""Reads a HetRec 2011 folder or zip: Delicious, Last.fm or MovieLens."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import polars as pl

from tagsense.catalog.collection import COLUMNS, Collection
from tagsense.catalog.readers.files import FileError, reported_as
from tagsense.catalog.readers.options import ReadOptions
from tagsense.catalog.readers.source import Location, Source
from tagsense.catalog.readers.text import decode

NAME = "hetrec"

# The sets mix the two, file by file.
_ENCODINGS = ("utf_8", "latin_1")


@dataclass(frozen=True)
class _Layout:
    name: str
    assignments_stem: str
    item_column: str
    titles_file: str
    title_column: str
    friends_file: str | None = None
    friend_column: str = ""


_LAYOUTS = (
    _Layout(
        "Delicious",
        "user_taggedbookmarks",
        "bookmarkID",
        "bookmarks.dat",
        "title",
        "user_contacts.dat",
        "contactID",
    ),
    _Layout(
        "Last.fm",
        "user_taggedartists",
        "artistID",
        "artists.dat",
        "name",
        "user_friends.dat",
        "friendID",
    ),
    _Layout("MovieLens", "user_taggedmovies", "movieID", "movies.dat", "title"),
)


def recognises(root: Location) -> bool:
    return bool(_sets_under(root))


def read(root: Location, options: ReadOptions) -> Collection:
    layout, folder, file = _find_set(root)
    columns = {"user": "userID", "item": layout.item_column, "id": "tagID"}
    rows = _read_table(file, columns, options.encoding)
    tags = _read_table(
        folder / "tags.dat", {"id": "tagID|id", "tag": "tagValue|value"}, options.encoding
    )
    if tags["id"].is_duplicated().any():
        repeated = tags.filter(pl.col("id").is_duplicated())["id"][0]
        raise FileError(f"tags.dat lists tag id {repeated} more than once.")
    named = rows.join(tags, on="id", maintain_order="left")
    collection = Collection(
        named.select(COLUMNS["assignments"]),
        rows_read=rows.height,
        skipped=+Counter({"tag id missing from tags.dat": rows.height - named.height}),
        notes=[f"Read {file.name} as HetRec 2011 {layout.name}."],
    )

    if (file := folder / layout.titles_file).is_file():
        columns = {"item": "id", "title": layout.title_column}
        # These files hold scraped text, and a stray tab in a title should not stop an import.
        collection.titles = _read_table(file, columns, options.encoding, allow_ragged=True)
    else:
        collection.notes.append(f"There is no {file.name}, so items have no titles.")
    if layout.friends_file:
        if (file := folder / layout.friends_file).is_file():
            columns = {"user": "userID", "friend": layout.friend_column}
            collection.friendships = _read_table(file, columns, options.encoding)
        else:
            collection.notes.append(f"There is no {file.name}, so users have no friends.")
    if options != ReadOptions(encoding=options.encoding):
        collection.notes.append("Ignored the column and separator options: HetRec fixes those.")
    return collection


def _sets_under(root: Location) -> list[tuple[_Layout, Location, Location]]:
    inner: list[Location] = [child for child in root.iterdir() if child.is_dir()]
    return list(_sets_in(root)) or [each for folder in inner for each in _sets_in(folder)]


def _find_set(root: Location) -> tuple[_Layout, Location, Location]:
    """The set's layout, its folder and its file of assignments."""
    found = _sets_under(root)
    if len(found) > 1:
        files = ", ".join(sorted(str(file) for _, _, file in found))
        raise FileError(f"it holds more than one HetRec set ({files}). Import one at a time.")
    return found[0]


def _sets_in(folder: Location) -> Iterator[tuple[_Layout, Location, Location]]:
    for layout in _LAYOUTS:
        # The two files hold the same assignments, with dates written differently.
        for ending in ("-timestamps.dat", ".dat"):
            if (file := folder / f"{layout.assignments_stem}{ending}").is_file():
                yield layout, folder, file
                break


def _read_table(
    file: Location, columns: Mapping[str, str], encoding: str | None, *, allow_ragged: bool = False
) -> pl.DataFrame:
    """Reads the columns that `columns` maps to, where `a|b` stands for either name."""
    with reported_as(str(file)):
        text = decode(_contents(file), encoding, _ENCODINGS).utf8.decode()
        # Nothing is quoted, so a line is a row and every tab ends a cell.
        rows = (
            pl.Series("line", text.split("\n"))
            .to_frame()
            .with_row_index("number", offset=1)
            .filter(pl.col("line").str.strip_chars() != "")
            .select("number", cells=pl.col("line").str.strip_chars_end("\r").str.split("\t"))
        )
        names = [name.strip() for name in rows["cells"].head(1).explode(empty_as_null=True)]
        cells = pl.col("cells").list
        wanted = {
            role: cells.get(_position(names, spellings), null_on_oob=True)
            for role, spellings in columns.items()
        }
        ragged = rows.filter(cells.len() != len(names))
        if ragged.height and not allow_ragged:
            number, row = ragged.row(0)
            raise FileError(f"line {number} should have {len(names)} cells, but has {len(row)}.")
        return rows.slice(1).select(**wanted)


def _position(names: list[str], spellings: str) -> int:
    for spelling in spellings.split("|"):
        if spelling in names:
            return names.index(spelling)
    raise FileError(f"the header on line 1 has no {spellings.replace('|', ' or ')} column.")


def _contents(file: Location) -> bytes:
    if not file.is_file():
        raise FileError("the file is missing, and a HetRec set needs it.")
    return Source(file).read()
