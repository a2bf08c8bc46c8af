"""Writes that appear whole or not at all, even if the process is killed."""

import errno
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from tagsense.core.errors import FailedPreconditionError, ResourceExhaustedError

_DRAFT = ".tagsense-"
_ABANDONED_SECONDS = 24 * 3600


@contextmanager
def locked(path: Path, timeout: float = -1) -> Iterator[None]:
    """A lock between processes, which the system releases if its holder dies.

    Every write to the store is made under one, so this is also where a full disk is reported.
    """
    from filelock import FileLock

    try:
        with FileLock(path, timeout=timeout):
            yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise ResourceExhaustedError(f"Cannot write to the store: {error.strerror}.") from None


def is_abandoned(path: Path) -> bool:
    """For what no lock guards: whether it is too old for its maker to be still at work."""
    return time.time() - path.stat().st_mtime > _ABANDONED_SECONDS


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
        folder = self._root / _unique("")
        self.sweep()
        with locked(folder.with_suffix(".lock")):
            try:
                folder.mkdir()
                yield folder
            finally:
                self._clear(folder)

    def discard(self, folder: Path) -> None:
        """Deletes a folder, which vanishes whole. It creates nothing, so a full disk allows it."""
        self._root.mkdir(exist_ok=True)
        with suppress(FileNotFoundError):
            self._clear(folder.rename(self._root / _unique("")))

    def sweep(self) -> None:
        """Deletes what processes left when they died."""
        for path in self._root.glob("*"):
            with suppress(OSError):  # in use, or gone meanwhile
                if path.is_dir() or is_abandoned(path):  # a lock comes just before its folder
                    with locked(path.with_suffix(".lock"), timeout=0):
                        self._clear(path.with_suffix(""))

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
