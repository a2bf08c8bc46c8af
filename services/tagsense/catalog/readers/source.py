"""One file to read, wherever it is and however it is packed."""

import bz2
import gzip
import io
import lzma
import sys
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO, Any, cast

from tagsense.catalog.readers.files import FileError, check_size

HEAD_BYTES = 1 << 16
STANDARD_INPUT = Path("-")

Location = Path | zipfile.Path

_UNPACKERS: dict[tuple[bytes, ...], Callable[[IO[bytes]], Any]] = {
    (b"\x1f\x8b",): gzip.open,
    tuple(b"BZh%d1AY&SY" % level for level in range(1, 10)): bz2.open,
    (b"\xfd7zXZ\0",): lzma.open,
}


class Source:
    """A file on disk, a member of a zip, or bytes in memory."""

    def __init__(self, location: Location | bytes, name: str | None = None) -> None:
        self.location = location
        self.name = name or str(location)

    @classmethod
    def at(cls, path: Path) -> "Source":
        """A pipe can be read only once, so it is kept in memory."""
        if path == STANDARD_INPUT:
            return cls(_read_all(sys.stdin.buffer), name_of(path))
        if path.is_file():
            return cls(path)
        with path.open("rb") as pipe:
            return cls(_read_all(pipe), name_of(path))

    @cached_property
    def head(self) -> bytes:
        """The start of the unpacked contents, which a format is recognised by."""
        with self.open() as stream:
            return stream.read(HEAD_BYTES)

    @cached_property
    def outline(self) -> str:
        """The head's ASCII, which reads alike in every usual encoding."""
        return self.head.replace(b"\0", b"").decode("ascii", errors="ignore").lstrip()

    @property
    def is_zip(self) -> bool:
        return self.head.startswith(b"PK\x03\x04")

    def open_zip(self) -> zipfile.ZipFile:
        archive = zipfile.ZipFile(self._plain_file or io.BytesIO(self.read()))
        archive.filename = self.name
        return archive

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """A fresh stream of the unpacked contents, which fails beyond the size limit."""
        with ExitStack() as stack:
            stream = stack.enter_context(self._open_packed())
            if self._unpacker:
                stream = stack.enter_context(self._unpacker(stream))
            yield stack.enter_context(io.BufferedReader(_Limited(stream), HEAD_BYTES))

    def read(self) -> bytes:
        """All the unpacked contents."""
        if path := self._plain_file:
            check_size(path.stat().st_size)
            return path.read_bytes()
        with self.open() as stream:
            return _read_all(stream)

    def beside(self, name: str) -> "Source | None":
        """The file of that name in the same folder or zip, if there is one."""
        if isinstance(self.location, bytes):
            return None
        folder = cast(Location, self.location.parent)  # the stubs lose a zip member's type
        return Source(folder / name) if (folder / name).is_file() else None

    @property
    def _plain_file(self) -> Path | None:
        return self.location if isinstance(self.location, Path) and not self._unpacker else None

    @cached_property
    def _unpacker(self) -> Callable[[IO[bytes]], Any] | None:
        with self._open_packed() as stream:
            start = stream.read(10)
        return next((way for marks, way in _UNPACKERS.items() if start.startswith(marks)), None)

    def _open_packed(self) -> IO[bytes]:
        if isinstance(self.location, bytes):
            return io.BytesIO(self.location)
        try:
            return self.location.open("rb")
        except RuntimeError as error:
            # How zipfile reports a password or a compression method that it lacks.
            raise FileError(f"it cannot be unpacked ({error}).") from None


def name_of(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def _read_all(stream: IO[bytes]) -> bytes:
    contents = io.BytesIO()
    while chunk := stream.read(1 << 20):
        contents.write(chunk)
        check_size(contents.tell())
    return contents.getvalue()


class _Limited(io.RawIOBase):
    """Counts bytes as they arrive: the size that an archive declares need not be true."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._size = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk = self._stream.read(len(buffer))
        self._size += len(chunk)
        check_size(self._size)
        buffer[: len(chunk)] = chunk
        return len(chunk)
