"""Says which file a failure belongs to, and when one is too large."""

import gzip
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tagsense.core.errors import InvalidArgumentError

# About 100 million rows of 40 bytes.
MAX_UNPACKED_BYTES = 4_000_000_000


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


def check_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise FileError(
            f"it holds more than {MAX_UNPACKED_BYTES:,} bytes unpacked, which is the limit. "
            "Split it, and import the parts with --append."
        )
