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


def outline(head: bytes) -> bytes:
    """A file's start with its ASCII readable in any usual encoding: enough to tell its format."""
    return head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")


def _decode_as_one_of(data: bytes, likely: Sequence[str]) -> Text:
    # No threshold: the library's measure of mess is made for prose, and tables of tags fail it.
    matches = from_bytes(
        data, cp_isolation=list(likely), threshold=math.inf, preemptive_behaviour=False
    )
    match = min(matches, key=lambda match: likely.index(match.encoding), default=None)
    if match is None or match.encoding == "cp1252":
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) and len(data) % 2:
            raise FileError("it is truncated: its UTF-16 text ends in the middle of a character.")
        _refuse_damaged_utf8(data)
    if match is None:
        raise FileError(_NOT_TEXT)
    return Text(data if match.encoding == "utf_8" else str(match).encode(), match.encoding)


def _refuse_damaged_utf8(data: bytes) -> None:
    """Other encodings seldom form a UTF-8 character by chance, so those outweigh stray bytes."""
    sound = data.decode(errors="ignore")
    strays = len(data) - len(sound.encode())
    if 0 < strays <= len(sound) - len(sound.encode("ascii", errors="ignore")):
        lines = enumerate(data.splitlines(), start=1)
        line = next(n for n, raw in lines if raw.decode(errors="ignore").encode() != raw)
        raise FileError(
            f"it looks like UTF-8, but line {line} has a byte that is not. "
            "Correct that line, or name the file's encoding with --encoding."
        )


def _decode_as(data: bytes, encoding: str) -> Text:
    try:
        return Text(data.decode(encoding).encode(), encoding)
    except LookupError:
        raise FileError(f"--encoding {encoding!r} is not a known text encoding.") from None
    except UnicodeError as error:
        raise FileError(f"it is not {encoding} text ({error}). Check --encoding.") from None
