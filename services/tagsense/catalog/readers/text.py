"""Turns a file's bytes into the UTF-8 that polars reads."""

import codecs
import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from tagsense.catalog.readers.files import FileError
from tagsense.catalog.readers.source import Source

# In order of preference. Tags are too short and too odd to tell other code pages apart.
_USUAL_ENCODINGS = ("utf_8", "utf_16", "cp1252")
_NOT_TEXT = (
    "it is a binary or damaged file, or text in an unusual encoding. "
    "Unpack it if it is 7z, tar or zstd; else save it as CSV in UTF-8, or give its --encoding."
)
_LONE_CARRIAGE_RETURN = re.compile(rb"\r(?!\n)")


class Text(NamedTuple):
    utf8: bytes
    notes: list[str]


def text_at(path: Path) -> bytes:
    return read_text(Source.at(path)).utf8


def read_text(source: Source, encoding: str | None = None) -> Text:
    """Old Mac line ends become LF. CRLF stays, since polars and `csv` both read it."""
    utf8, notes = decode(source.read(), encoding)
    if b"\r" in utf8 and _LONE_CARRIAGE_RETURN.search(utf8):
        utf8 = re.sub(rb"\r+\n|\r", b"\n", utf8)
    return Text(utf8, notes)


def decode(data: bytes, encoding: str | None, likely: Sequence[str] = _USUAL_ENCODINGS) -> Text:
    utf8, notes = _decode_as(data, encoding) if encoding else _decode_as_one_of(data, likely)
    if b"\0" in utf8:
        raise FileError(_NOT_TEXT)
    utf8 = utf8.removeprefix(codecs.BOM_UTF8)
    if not utf8 or utf8.isspace():
        raise FileError("the file is empty.")
    return Text(utf8, notes)


def _decode_as_one_of(data: bytes, likely: Sequence[str]) -> Text:
    # No threshold: the library's measure of mess is made for prose, and tables of tags fail it.
    matches = from_bytes(
        data, cp_isolation=list(likely), threshold=math.inf, preemptive_behaviour=False
    )
    if not matches:
        raise FileError(_NOT_TEXT)
    match = min(matches, key=lambda match: likely.index(match.encoding))
    if match.encoding == "utf_8":
        return Text(data, [])
    note = f"Read it as {match.encoding}, since it is not valid UTF-8; "
    return Text(str(match).encode(), [note + "if letters look wrong, use --encoding."])


def _decode_as(data: bytes, encoding: str) -> Text:
    try:
        return Text(data.decode(encoding).encode(), [])
    except LookupError:
        raise FileError(f"--encoding {encoding!r} is not a known text encoding.") from None
    except UnicodeError as error:
        raise FileError(f"it is not {encoding} text ({error}). Check --encoding.") from None
