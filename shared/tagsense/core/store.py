"""Datasets on disk. docs/architecture.md shows the layout."""

import json
import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from tagsense.core.errors import (
    AbortedError,
    DataLossError,
    FailedPreconditionError,
    InvalidArgumentError,
    NotFoundError,
    not_found,
)
from tagsense.core.files import Scratch, discard_drafts, install, install_over, locked, replacing
from tagsense.core.version import Derive, Version
from tagsense.v1.curation_pb2 import DecisionLog

# How long a version that was staged but never published is kept, in case its import still runs.
_STAGED_SECONDS = 24 * 3600


@lru_cache(256)
def check_name(name: str) -> None:
    """Keeps a dataset's folder inside the store."""
    if not re.fullmatch(r"\w[\w.-]{0,59}", name):
        raise InvalidArgumentError(
            f"{name[:80]!r} cannot name a dataset. Use up to 60 letters, digits, underscores, "
            "dots and dashes, not starting with a dot or a dash."
        )


@lru_cache(256)
def _parse_pointer(text: bytes) -> dict[str, Any]:
    return dict(json.loads(text))


class Store:
    def __init__(self, home: Path) -> None:
        self._home = home.absolute()
        self._datasets = self._home / "datasets"
        self.scratch = Scratch(self._home / "scratch")
        self.derive: Derive | None = None  # set by whoever can reach the services
        self._version = lru_cache(maxsize=16)(self._open_version)

    def names(self) -> list[str]:
        return sorted(path.parent.name for path in self._datasets.glob("*/current.json"))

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
        return str(self._pointer(name).get("version", ""))

    def previous(self, name: str) -> str:
        return str(self._pointer(name).get("previous") or "")

    def versions(self, name: str) -> list[str]:
        """Live, previous and staged."""
        return sorted(folder.name for folder in self._versions(name).glob("[0-9a-f]" * 16))

    def published_at(self, name: str) -> int:
        try:
            return int(self._pointer(name).get("published_at", 0))
        except DataLossError:
            return 0

    def open(self, name: str, version: str = "") -> Version:
        version = version or self.current(name)
        if not version:
            raise self._missing(name)
        if not re.fullmatch("[0-9a-f]{16}", version):
            raise InvalidArgumentError(f"{version[:64]!r} is not a version.")
        try:
            # A version that was removed and imported again is a new folder, without the old builds.
            identity = os.stat(f"{self._folder(name)}/versions/{version}/manifest.json")  # noqa: PTH116
            return self._version(name, version, identity.st_mtime_ns, self._log_stamp(name))
        except FileNotFoundError:
            if self.current(name) == version:
                raise DataLossError(
                    f"Files of dataset {name!r} are missing. Import it again with --replace."
                ) from None
            raise NotFoundError(f"Dataset {name!r} has no version {version}.") from None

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
            pointer = self._pointer(name)
            if pointer.get("version", "") not in (base, version):
                raise AbortedError(
                    f"Dataset {name!r} changed during this import, which was dropped. Run it again."
                )
            self.open(name, version)
            # The version before stays, for the queries that are still reading it.
            previous = pointer.get("previous") if pointer.get("version") == version else base
            new = {"version": version, "previous": previous, "published_at": time.time_ns()}
            self._point(name, new)
            for folder in self._versions(name).iterdir():
                abandoned = time.time() - folder.stat().st_mtime > _STAGED_SECONDS
                superseded = folder.name == pointer.get("previous")
                if (abandoned or superseded) and folder.name not in (version, previous):
                    self.scratch.discard(folder)
        self._sweep_unpublished()

    def _sweep_unpublished(self) -> None:
        """A first import that never finished leaves a folder that no list shows."""
        for name in {folder.name for folder in self._datasets.iterdir() if folder.is_dir()} - set(
            self.names()
        ):
            with suppress(InvalidArgumentError), self._changing(name):
                ages = [time.time() - f.stat().st_mtime for f in self._versions(name).glob("*")]
                if ages and min(ages) > _STAGED_SECONDS and not self.current(name):
                    self.scratch.discard(Path(self._folder(name)))

    def _check_format(self, name: str) -> None:
        if version := self.current(name):
            with suppress(FileNotFoundError):
                Version(name, self._versions(name) / version, self.scratch, DecisionLog(), None)

    def drop_history(self, name: str, since: str) -> None:
        """Deletes all but version `since` and the live one, and what killed processes left."""
        with self._changing(name):
            pointer = self._pointer(name)
            if pointer["previous"] != since:
                self._point(name, pointer | {"previous": ""})
            for folder in self._versions(name).iterdir():
                if folder.name not in (since, pointer["version"]):
                    self.scratch.discard(folder)
            discard_drafts(Path(self._folder(name)))
        self.scratch.sweep()
        self.close_versions()

    def close_versions(self) -> None:
        self._version.cache_clear()

    def remove(self, name: str) -> None:
        with self._changing(name):
            folder = Path(self._folder(name))
            if not folder.exists():
                raise self._missing(name)
            with suppress(DataLossError, NotFoundError):
                self._check_format(name)
            self.scratch.discard(folder)
        self.close_versions()

    @contextmanager
    def deciding(self, name: str) -> Iterator[tuple[Version, DecisionLog]]:
        """The current version and the dataset's decisions, to change. One writer at a time."""
        with self._changing(name):
            version, log = self.open(name), self._read_log(name)
            yield version, log
            self._write_log(name, log)

    def _log_stamp(self, name: str) -> bytes:
        """The file starts with its revision, so a query need not read the rest to see a change."""
        try:
            with open(f"{self._folder(name)}/decisions.json", "rb", buffering=0) as file:  # noqa: PTH123
                return file.read(64)
        except FileNotFoundError:
            return b""

    def _read_log(self, name: str) -> DecisionLog:
        path = Path(self._folder(name), "decisions.json")
        if not path.exists():
            return DecisionLog()
        from google.protobuf import json_format

        try:
            return json_format.Parse(path.read_bytes(), DecisionLog())
        except (json_format.ParseError, UnicodeDecodeError) as error:
            raise FailedPreconditionError(
                f"{path} cannot be read ({error}). Restore it or move it away."
            ) from None

    def _write_log(self, name: str, log: DecisionLog) -> None:
        from google.protobuf import json_format

        log.revision = os.urandom(8).hex()
        fields = {"revision": log.revision} | json_format.MessageToDict(
            log, preserving_proto_field_name=True
        )
        with replacing(Path(self._folder(name), "decisions.json")) as file:
            file.write(json.dumps(fields, ensure_ascii=False, indent=1).encode())

    def _open_version(self, name: str, version: str, *_stamps: object) -> Version:
        return Version(
            name, self._versions(name) / version, self.scratch, self._read_log(name), self.derive
        )

    def _folder(self, name: str) -> str:
        # Text rather than a Path, as every query comes through here.
        check_name(name)
        return f"{self._datasets}/{name}"

    def _versions(self, name: str) -> Path:
        return Path(self._folder(name), "versions")

    def _pointer(self, name: str) -> dict[str, Any]:
        path = f"{self._folder(name)}/current.json"
        try:
            with open(path, "rb", buffering=0) as file:  # noqa: PTH123
                return _parse_pointer(file.read())
        except FileNotFoundError:
            return {}
        except (ValueError, TypeError):
            raise DataLossError(
                f"{path} is damaged. Remove dataset {name!r} and import it again."
            ) from None

    def _point(self, name: str, pointer: dict[str, Any]) -> None:
        with replacing(Path(self._folder(name), "current.json")) as file:
            file.write(json.dumps(pointer).encode())

    def _missing(self, name: str) -> NotFoundError:
        return not_found("dataset", name, {*self.names(), "demo"} - {name})

    @contextmanager
    def _changing(self, name: str) -> Iterator[None]:
        check_name(name)
        with locked(self._home / "locks" / f"{name}.lock"):
            yield
