"""Finds what to read at a path, which may be a zip, a folder or standard input."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tagsense.catalog.readers import excel, movielens
from tagsense.catalog.readers.files import FileError
from tagsense.catalog.readers.source import STANDARD_INPUT, Location, Source

_DATA_FILE = re.compile(
    r"(?!readme|licen[cs]e).*\.(csv|tsv|tab|txt|xlsx?|ods|parquet|(nd)?jsonl?|xml|html?)"
    r"(\.(gz|bz2|xz))?",
    re.IGNORECASE,
)
_POCKET_PART = re.compile(r"part_\d+\.csv")


@contextmanager
def opened(path: Path) -> Iterator[Source | Location]:
    """A single file as a source, or the root of a folder or a zip."""
    if path != STANDARD_INPUT and path.is_dir():
        yield path
        return
    source = Source.at(path)
    if not source.is_zip:
        yield source
        return
    with source.open_zip() as archive:
        yield source if excel.is_workbook(archive) else zipfile.Path(archive)


def sources_in(root: Location) -> list[Source]:
    """The file that holds the tags, or the parts of one export."""
    top = _children(root)
    inner = [file for folder in top if folder.is_dir() for file in _children(folder)]
    files = [file for file in (*top, *inner) if file.is_file()]
    known = [
        file
        for file in files
        if file.name == "Posts.xml"
        or (file.name in ("tags.csv", "tags.dat") and movielens.recognises(Source(file)))
    ]
    found = known or [file for file in files if _DATA_FILE.fullmatch(file.name)]
    if parts := [file for file in found if _POCKET_PART.fullmatch(file.name)]:
        return [Source(file) for file in parts]
    if not found:
        raise FileError(
            "it is not a HetRec 2011 set or a MovieLens set, and holds no table or export of tags."
        )
    if len(found) > 1:
        names = ", ".join(file.name for file in found[:10])
        first = "Name" if isinstance(root, Path) else "Unpack it, and name"
        raise FileError(f"it holds several files ({names}). {first} those to import.")
    return [Source(found[0])]


def _children(folder: Location) -> list[Location]:
    children: list[Location] = [*folder.iterdir()]
    return sorted((c for c in children if not c.name.startswith((".", "__MACOSX"))), key=str)
