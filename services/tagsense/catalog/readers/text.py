"""Turns a file's bytes into the UTF-8 that polars reads."""

import codecs
import math
from collections.abc import Sequence
from typing import NamedTuple

from charset_normalizer import from_bytes

from tagsense.catalog.readers.files import FileError

# In order of preference. Tags are too short and too odd to tell other code pages apart.
_USUAL_ENCODINGS = ("utf_8", "utf_16", "cp1252")
_NOT_TEXT = (
    "it is a binary file, or text in an unusual encoding. "
    "Save it as CSV in UTF-8, or name its encoding with --encoding."
)


class Text(NamedTuple):
    utf8: bytes
    source_encoding: str


def decode(data: bytes, encoding: str | None, likely: Sequence[str] = _USUAL_ENCODINGS) -> Text:
    text = _decode_as(data, encoding) if encoding else _decode_as_one_of(data, likely)
    if b"\0" in text.utf8:
        raise FileError(_NOT_TEXT)
    utf8 = text.utf8.removeprefix(codecs.BOM_UTF8)
    if not utf8 or utf8.isspace():
        raise FileError("the file is empty.")
    return text._replace(utf8=utf8)


def _decode_as_one_of(data: bytes, likely: Sequence[str]) -> Text:
    # No threshold: the library's measure of mess is made for prose, and tables of tags fail it.
    matches = from_bytes(
        data, cp_isolation=list(likely), threshold=math.inf, preemptive_behaviour=False
    )
    if not matches:
        raise FileError(_NOT_TEXT)
    match = min(matches, key=lambda match: likely.index(match.encoding))
    return Text(data if match.encoding == "utf_8" else str(match).encode(), match.encoding)


def _decode_as(data: bytes, encoding: str) -> Text:
    try:
        return Text(data.decode(encoding).encode(), encoding)
    except LookupError:
        raise FileError(f"--encoding {encoding!r} is not a known text encoding.") from None
    except UnicodeError as error:
        raise FileError(f"it is not {encoding} text ({error}). Check --encoding.") from None
