"""A version's manifest, and its folders of arrays, which are made again if they are damaged.

A part is one such folder: `index`, `builds/NAME`, `lineage/NAME` or `answers/NAME`. An empty file
of the same name under `receipts/` tells a part that was lost from one that never existed.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from tagsense.core.arrays import Array, map_arrays, save_arrays
from tagsense.core.errors import (
    AbortedError,
    DataLossError,
    FailedPreconditionError,
    ResourceExhaustedError,
)
from tagsense.core.files import Scratch, install, locked
from tagsense.core.records import read_record, write_record

FORMAT = 1
T = TypeVar("T")
# Makes a part's arrays again, given the dataset, the version and the part.
Derive = Callable[[str, str, str], Mapping[str, Array]]


def write_manifest(folder: Path, **facts: object) -> None:
    """Finishes a draft of a version."""
    write_record(folder / "manifest.json", {"format": FORMAT, **facts})
    for lineage in folder.glob("lineage/*"):
        _write_receipt(folder, f"lineage/{lineage.name}")


def read_manifest(dataset: str, folder: Path) -> dict[str, Any]:
    manifest = read_record(f"{folder}/manifest.json", "format")
    if manifest["format"] != FORMAT:
        raise FailedPreconditionError(
            f"Dataset {dataset!r} was written by a newer tagsense, in format {manifest['format']}. "
            "Upgrade to open it."
        )
    return manifest


def _write_receipt(folder: Path, part: str) -> None:
    receipt = folder / "receipts" / part
    receipt.parent.mkdir(parents=True, exist_ok=True)
    receipt.touch()


class VersionFiles:
    """Maps each part once, as every mapped array keeps a file open."""

    def __init__(self, dataset: str, folder: Path, scratch: Scratch, derive: Derive | None) -> None:
        self.dataset = dataset
        self.folder = folder
        self._scratch = scratch
        self._derive = derive
        self._loaded: dict[str, Any] = {}
        with self.reading():
            self.manifest = read_manifest(dataset, folder)

    def names(self, kind: str) -> list[str]:
        """Those of the `builds`, or of the `lineage`."""
        folders = self.folder / kind, self.folder / "receipts" / kind
        return sorted({path.name for folder in folders for path in folder.glob("[a-z]*")})

    def has(self, part: str) -> bool:
        places = self.folder, self.folder / "receipts"
        return part in self._loaded or any((place / part).exists() for place in places)

    def load(self, part: str, parse: Callable[[dict[str, Array]], T]) -> T:
        if part not in self._loaded:
            self._loaded[part] = self._load_or_mend(part, parse)
        loaded: T = self._loaded[part]
        return loaded

    def read(self, part: str, parse: Callable[[dict[str, Array]], T]) -> T:
        """Like `load`, but damage is an error."""
        with self.reading():
            return parse(map_arrays(self.folder / part))

    def save(self, part: str, arrays: Mapping[str, Array], replace: bool = False) -> None:
        target = self.folder / part
        with self._scratch.folder() as draft:
            save_arrays(draft, arrays)
            with self.reading():
                target.parent.mkdir(exist_ok=True)
                if replace:  # whole, so that no reader meets arrays of two makings
                    _write_receipt(self.folder, part)
                    self._scratch.discard(target)
                install(draft, target)
                _write_receipt(self.folder, part)

    def answer(self, name: str, compute: Callable[[], bytes]) -> bytes:
        """A slow answer, stored on first use. To lose it, or have no room, costs only time."""
        part = f"answers/{name}"
        with suppress(DataLossError):
            return self.read(part, lambda arrays: arrays["bytes"].tobytes())
        answer = compute()
        with suppress(OSError, ResourceExhaustedError):
            self.save(part, {"bytes": np.frombuffer(answer, np.uint8)}, replace=True)
        return answer

    def discard(self, part: str) -> None:
        self._scratch.discard(self.folder / part)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Reports a file that cannot be read as damage to the dataset."""
        try:
            yield
        except (FileNotFoundError, ValueError, KeyError, EOFError) as error:
            if not self.folder.exists():
                raise AbortedError(
                    f"Dataset {self.dataset!r} changed during this call. Run it again."
                ) from None
            raise DataLossError(
                f"Dataset {self.dataset!r} is damaged ({error}). Import it again with --replace."
            ) from None

    def _load_or_mend(self, part: str, parse: Callable[[dict[str, Array]], T]) -> T:
        try:
            return self.read(part, parse)
        except DataLossError:
            if self._derive is None:
                raise
        with locked(self.folder / "locks" / f"{part}.lock"):
            with suppress(DataLossError):  # another process may have just mended it
                return self.read(part, parse)
            self.save(part, self._derive(self.dataset, self.folder.name, part), replace=True)
            return self.read(part, parse)
