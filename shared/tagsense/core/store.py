"""Datasets on disk, and which version of each is live. docs/architecture.md shows the layout."""

import os
import re
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tagsense.core.decision_log import log_stamp, read_log, write_log
from tagsense.core.errors import (
    AbortedError,
    DataLossError,
    InvalidArgumentError,
    NotFoundError,
    TagsenseError,
    not_found,
)
from tagsense.core.files import Scratch, discard_drafts, install, install_over, is_abandoned, locked
from tagsense.core.memo import clear_memos, memo
from tagsense.core.records import read_record, write_record
from tagsense.core.version import Version
from tagsense.core.version_files import Derive, VersionFiles, read_manifest
from tagsense.v1.curation_pb2 import DecisionLog


@lru_cache(256)
def check_name(name: str) -> None:
    """Keeps a dataset's folder inside the store."""
    if not re.fullmatch(r"\w[\w.-]{0,59}", name):
        raise InvalidArgumentError(
            f"{name[:80]!r} cannot name a dataset. Use up to 60 letters, digits, underscores, "
            "dots and dashes, not starting with a dot or a dash."
        )


class _Pointer(NamedTuple):
    version: str = ""
    previous: str = ""  # it stays, for `diff` and for the queries that are still reading it
    published_at: int = 0


class Store:
    def __init__(self, home: Path) -> None:
        self._home = home.absolute()
        self._datasets = self._home / "datasets"
        self.scratch = Scratch(self._home / "scratch")
        self.derive: Derive | None = None  # set by whoever can reach the services
        self._files = memo(16)(self._open_files)
        self._version = memo(16)(self._open_version)
        self._opened: set[Path] = set()

    def names(self) -> list[str]:
        return sorted({path.parent.name for path in self._datasets.glob("*/current.json*")})

    def problem(self) -> str:
        """Why the store cannot be read, or "". One that does not exist yet is just empty."""
        try:
            next(self._datasets.iterdir(), None)
        except FileNotFoundError:
            pass
        except OSError as error:
            return f"cannot read the store: {error.strerror}"
        return ""

    def current(self, name: str) -> str:
        """The live version, or "" if there is no such dataset."""
        return self._pointer(name).version

    def previous(self, name: str) -> str:
        return self._pointer(name).previous

    def versions(self, name: str) -> list[str]:
        """Live, previous and staged."""
        return sorted(folder.name for folder in self._versions(name).glob("[0-9a-f]" * 16))

    def published_at(self, name: str) -> int:
        try:
            return self._pointer(name).published_at
        except TagsenseError:
            return 0

    def open(self, name: str, version: str = "") -> Version:
        version = version or self.current(name)
        if not version:
            raise self._missing(name)
        if not re.fullmatch("[0-9a-f]{16}", version):
            raise InvalidArgumentError(f"{version[:64]!r} is not a version.")
        folder = self._folder(name)
        try:
            # A version that was removed and imported again is a new folder, without the old builds.
            changed_at = os.stat(f"{folder}/versions/{version}").st_mtime_ns  # noqa: PTH116
        except FileNotFoundError:
            if self.current(name) == version:
                raise DataLossError(
                    f"Files of dataset {name!r} are missing. Import it again with --replace."
                ) from None
            raise NotFoundError(f"Dataset {name!r} has no version {version}.") from None
        return self._version(name, version, changed_at, log_stamp(folder))

    def close_deleted(self) -> None:
        """Lets go of the versions that any process has deleted, and so of their disk space."""
        if not all(map(os.path.exists, self._opened.copy())):
            self._opened.clear()
            clear_memos()

    def stage(self, name: str, version: str, draft: Path) -> Version:
        """Adopts a finished folder as a version that is not yet live."""
        target = self._versions(name) / version
        with self._changing(name):
            target.parent.mkdir(parents=True, exist_ok=True)
            if target.exists():
                # The same content was imported before. Its files may have been damaged since.
                install_over(draft, target)
            else:
                install(draft, target)
            os.utime(target)
        return self.open(name, version)

    def publish(self, name: str, version: str, base: str) -> None:
        if not version:
            raise InvalidArgumentError("Name the staged version to publish.")
        with self._changing(name):
            old = self._pointer(name)
            if old.version not in (base, version):
                self._discard(name, {version} - {old.previous})
                raise AbortedError(
                    f"Dataset {name!r} changed during this import, which was dropped. Run it again."
                )
            self.open(name, version)
            previous = old.previous if old.version == version else base
            self._point(name, _Pointer(version, previous, time.time_ns()))
            self._discard(name, {old.previous} - {version, previous})
        for folder in self._datasets.iterdir():
            with suppress(TagsenseError, OSError):  # no other dataset's trouble is this import's
                self._sweep(folder.name)
        self.close_deleted()

    def drop_history(self, name: str, since: str) -> None:
        """Deletes all but version `since` and the live one, and what killed processes left."""
        with self._changing(name):
            pointer = self._pointer(name)
            if pointer.previous not in ("", since):
                self._point(name, pointer._replace(previous=""))
            self._discard(name, set(self.versions(name)) - {since, pointer.version})
        self.scratch.sweep()
        self.close_deleted()

    def remove(self, name: str) -> None:
        with self._changing(name):
            folder = Path(self._folder(name))
            if not folder.exists():
                raise self._missing(name)
            self.scratch.discard(folder)
        self.close_deleted()

    @contextmanager
    def deciding(self, name: str) -> Iterator[tuple[Version, DecisionLog]]:
        """The current version and the dataset's decisions, to change. One writer at a time."""
        with self._changing(name):
            version, log = self.open(name), read_log(self._folder(name))
            yield version, log
            write_log(self._folder(name), log)

    def _sweep(self, name: str) -> None:
        """Deletes the versions that imports staged and never published."""
        if self._abandoned(name):  # looked at first, so as not to wait for every dataset's lock
            with self._changing(name):
                self._discard(name, self._abandoned(name))
                if not (self.current(name) or self.versions(name)):
                    self.scratch.discard(Path(self._folder(name)))

    def _abandoned(self, name: str) -> list[str]:
        pointer = self._pointer(name)
        staged = set(self.versions(name)) - {pointer.version, pointer.previous}
        return [version for version in staged if is_abandoned(self._versions(name) / version)]

    def _discard(self, name: str, versions: Collection[str]) -> None:
        for version in self.versions(name):
            if version in versions:
                self.scratch.discard(self._versions(name) / version)

    def _open_files(self, name: str, version: str, _changed_at: int) -> VersionFiles:
        self._opened.add(folder := self._versions(name) / version)
        return VersionFiles(name, folder, self.scratch, self.derive)

    def _open_version(self, name: str, version: str, changed_at: int, _stamp: bytes) -> Version:
        return Version(self._files(name, version, changed_at), read_log(self._folder(name)))

    def _folder(self, name: str) -> str:
        # Text rather than a Path, as every query comes through here.
        check_name(name)
        return f"{self._datasets}/{name}"

    def _versions(self, name: str) -> Path:
        return Path(self._folder(name), "versions")

    def _pointer(self, name: str) -> _Pointer:
        path = f"{self._folder(name)}/current.json"
        try:
            fields = read_record(path, "version")
        except FileNotFoundError:
            return _Pointer()
        except ValueError:
            self._check_format(name)
            raise DataLossError(
                f"{path} is damaged. Remove dataset {name!r} and import it again."
            ) from None
        return _Pointer(
            fields["version"], fields.get("previous") or "", fields.get("published_at", 0)
        )

    def _point(self, name: str, pointer: _Pointer) -> None:
        write_record(Path(self._folder(name), "current.json"), pointer._asdict())

    def _missing(self, name: str) -> NotFoundError:
        return not_found("dataset", name, {*self.names(), "demo"} - {name})

    def _check_format(self, name: str) -> None:
        """Refuses a dataset with any version of a newer format, live or not."""
        for folder in self._versions(name).glob("*"):
            with suppress(OSError, ValueError):
                read_manifest(name, folder)

    @contextmanager
    def _changing(self, name: str) -> Iterator[None]:
        folder = Path(self._folder(name))
        with locked(self._home / "locks" / f"{name}.lock"):
            self._check_format(name)
            discard_drafts(folder)
            yield
