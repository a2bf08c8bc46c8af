"""Gets a file's bytes, within a limit, and says which file a failure belongs to."""

import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from tagsense.core.errors import InvalidArgumentError

# About 100 million rows of 40 bytes.
MAX_UNPACKED_BYTES = 4_000_000_000

_GZIP_SIGNATURE = b"\x1f\x8b"
_CHUNK_BYTES = 1 << 20


class FileError(Exception):
    """What is wrong with a file and where. `reported_as` adds the file's name."""


@contextmanager
def reported_as(name: Path | str) -> Iterator[None]:
    try:
        yield
    except FileError as error:
        raise InvalidArgumentError(f"Cannot read {name}: {error}") from error
    except (EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile, zipfile.BadZipFile) as error:
        raise InvalidArgumentError(
            f"Cannot read {name}: the archive is truncated or damaged ({error})."
        ) from error
    except OSError as error:
        raise InvalidArgumentError(f"Cannot read {name}: {error.strerror or error}.") from error


def read_bytes(path: Path) -> bytes:
    """The file's contents, unpacked if they are gzipped, whatever the file is called."""
    with path.open("rb") as file:
        if file.peek().startswith(_GZIP_SIGNATURE):
            return read_within_limit(gzip.GzipFile(fileobj=file))
        return read_within_limit(file)


def read_member(file: zipfile.Path) -> bytes:
    try:
        with file.open("rb") as member:
            return read_within_limit(member)
    except RuntimeError as error:
        # How zipfile reports a password or a compression method that it lacks.
        raise FileError(f"it cannot be unpacked ({error}).") from None


def read_within_limit(stream: IO[bytes] | gzip.GzipFile) -> bytes:
    # Counted as it arrives: the size that an archive declares need not be true.
    contents = io.BytesIO()
    while chunk := stream.read(_CHUNK_BYTES):
        contents.write(chunk)
        check_size(contents.tell())
    return contents.getvalue()


def check_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise FileError(
            f"it holds more than {MAX_UNPACKED_BYTES:,} bytes unpacked, which is the limit. "
            "Split it, and import the parts with --append."
        )
