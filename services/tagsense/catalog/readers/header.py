"""Finds a table's header line, its separator, and the column that plays each role."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from tagsense.catalog.readers.files import FileError
from tagsense.catalog.readers.options import parse_separator

LINES_SEARCHED = 50
_BYTES_SEARCHED = 100_000
_NEEDED = ("item", "tag")
_SEPARATOR_LINE = re.compile(rb'"?sep=(.)"?[,;\t]*\r?\n', re.IGNORECASE)


@dataclass(frozen=True)
class Header:
    names: list[str]
    separator: str = ","
    first_line: int = 0  # Counted from 0, as is the next.
    body_line: int = 1


@dataclass(frozen=True)
class Role:
    """A column to look for: by the name that the user chose, else by its usual spellings."""

    # Each string is a group of equally good spellings, and the best group comes first.
    spellings: Sequence[str]
    chosen: str | None = None

    def positions(self, header: Header) -> list[int]:
        if self.chosen and (
            exact := [i for i, name in enumerate(header.names) if name == self.chosen.strip()]
        ):
            return exact
        keys = [name_key(name) for name in header.names]
        groups = [[name_key(self.chosen)]] if self.chosen else map(str.split, self.spellings)
        for group in groups:
            if found := [i for i, key in enumerate(keys) if key and key in group]:
                return found
        return []


def name_key(name: str) -> str:
    """The same for `userId`, `User ID` and `user_id`."""
    return re.sub(r"[\W_]", "", name).casefold()


def possible_headers(data: bytes, separator: str | None, marks: str = ",;\t|") -> Iterator[Header]:
    """Each of the first lines that is not blank, split at each separator that the file may use."""
    declared = _SEPARATOR_LINE.match(data)
    if separator:
        marks = parse_separator(separator)
        if len(marks.encode()) != 1 or marks in '"\r\n':
            raise FileError(
                f"--separator {separator!r} must be comma, semicolon, tab, bar, space "
                "or one ASCII character other than a quote."
            )
    elif declared and declared[1].isascii():
        marks = declared[1].decode()
    start = data[:_BYTES_SEARCHED].decode(errors="ignore")
    lines = list(islice(io.StringIO(start), LINES_SEARCHED))
    for number in range(1 if declared else 0, len(lines)):
        for mark in marks:
            reader = csv.reader(lines[number:], delimiter=mark, skipinitialspace=True)
            try:
                names = [name.strip() for name in next(reader)]
            except csv.Error:
                continue
            if any(names):
                yield Header(names, mark, number, number + reader.line_num)


def has_columns(outline: str, keys: str) -> bool:
    """Whether one of the first lines names all these columns."""
    headers = possible_headers(outline.replace("\r", "\n").encode(), None)
    return any(set(keys.split()) <= set(map(name_key, header.names)) for header in headers)


def closeness(header: Header, roles: Mapping[str, Role]) -> tuple[int, int, int]:
    """Ranks a header by how many of the item and the tag it names, then by place and width."""
    found = [name for name, role in roles.items() if name in _NEEDED and role.positions(header)]
    return len(found), -header.first_line if len(found) == 2 else 0, len(header.names)


def find_header(data: bytes, roles: Mapping[str, Role], separator: str | None) -> Header:
    """The first line that names the item and the tag, or else the one that comes closest."""
    headers = possible_headers(data, separator)
    header = max(headers, key=lambda header: closeness(header, roles), default=None)
    if header is None:
        raise FileError(f"there is no header in the first {LINES_SEARCHED} lines.")
    return header


def find_columns(
    header: Header, roles: Mapping[str, Role], place: str | None = None
) -> dict[str, int]:
    """The position of each role's column. Only the user's may be absent."""
    is_line = place is None
    place = place or f"the header on line {header.first_line + 1}"
    columns: dict[str, int] = {}
    for name, role in roles.items():
        positions = role.positions(header)
        if not role.chosen:
            # A column that the user gave to another role is no candidate for this one.
            taken = {i for other in roles.values() if other.chosen for i in other.positions(header)}
            positions = [i for i in positions if i not in taken]
        if len(positions) > 1:
            raise FileError(
                f"{place} has more than one {name} column: "
                f"{_listed([header.names[i] for i in positions])}. "
                f"Choose one with --{name}-column, or rename the others."
            )
        if positions:
            columns[name] = positions[0]
        elif role.chosen or name != "user":
            wanted = f"column {role.chosen!r}" if role.chosen else f"{name} column"
            hint = ", or the separator with --separator" * (len(header.names) == 1)
            hint = f"{hint}; if that line is not a header, add one" if is_line else ""
            raise FileError(
                f"{place} has no {wanted}, only {_listed(header.names)}. "
                f"Name the {name} column with --{name}-column{hint}."
            )
    if len(set(columns.values())) < len(columns):
        raise FileError(
            "--user-column, --item-column and --tag-column must name different columns."
        )
    return columns


def _listed(names: Sequence[str]) -> str:
    return ", ".join(repr(name[:40]) for name in names[:20])
