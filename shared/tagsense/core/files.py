"""Writes that appear whole or not at all, even if the process is killed."""

import os
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from tagsense.core.errors import FailedPreconditionError

_DRAFT = ".tagsense-"


def locked(path: Path, timeout: float = -1) -> AbstractContextManager[object]:
    """A lock between processes, which the system releases if its holder dies."""
    from filelock import FileLock

    return FileLock(path, timeout=timeout)


def _unique(stem: str) -> str:
    return f"{stem}{os.urandom(8).hex()}"


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    draft = path.with_name(_unique(_DRAFT))
    try:
        with draft.open("xb") as file:
            with suppress(FileNotFoundError):
                shutil.copymode(path, draft)
            yield file
        _sync(draft)
        draft.replace(path)
        _sync(path.parent)
    finally:
        draft.unlink(missing_ok=True)


def discard_drafts(folder: Path) -> None:
    """Deletes what `replacing` left when its process was killed. Nobody may be writing there."""
    for draft in folder.glob(f"{_DRAFT}*"):
        draft.unlink()


@contextmanager
def saving(path: Path) -> Iterator[BinaryIO]:
    """Writes a file that the user named. An earlier one survives a failure."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
            with path.open("wb") as file:
                yield file
        else:
            with replacing(path.resolve()) as file:
                yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FailedPreconditionError(f"Cannot write {path}: {error.strerror}.") from None


class Scratch:
    """Work folders on the store's file system. Each is locked while its process lives."""

    def __init__(self, root: Path) -> None:
        self._root = root

    @contextmanager
    def folder(self) -> Iterator[Path]:
        self._root.mkdir(parents=True, exist_ok=True)
        self.sweep()
        folder = self._root / _unique("")
        with locked(folder.with_suffix(".lock")):
            folder.mkdir()
            try:
                yield folder
            finally:
                self._clear(folder)

    def discard(self, folder: Path) -> None:
        with self.folder() as bin_, suppress(FileNotFoundError):
            folder.rename(bin_ / "discarded")

    def sweep(self) -> None:
        """Deletes the folders of processes that have died."""
        for folder in self._root.glob("*"):
            if folder.is_dir():
                with suppress(TimeoutError), locked(folder.with_suffix(".lock"), timeout=0):
                    self._clear(folder)

    @staticmethod
    def _clear(folder: Path) -> None:
        shutil.rmtree(folder, ignore_errors=True)
        folder.with_suffix(".lock").unlink(missing_ok=True)


def install(draft: Path, target: Path) -> None:
    """Moves a finished folder into place, unless another process put its equal there first."""
    for path in [*draft.rglob("*"), draft]:
        _sync(path)
    try:
        draft.rename(target)
    except OSError:
        if not target.is_dir():
            raise
    _sync(target.parent)


def install_over(draft: Path, target: Path) -> None:
    """Replaces the files of `target` with those of `draft`, one whole file at a time."""
    for path in [path for path in draft.rglob("*") if path.is_file()]:
        destination = target / path.relative_to(draft)
        destination.parent.mkdir(parents=True, exist_ok=True)
        _sync(path)
        path.replace(destination)
