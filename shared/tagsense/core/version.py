"""One immutable version of a dataset, and the builds stored beside it."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from tagsense.core.arrays import Array, map_arrays, save_arrays
from tagsense.core.builds import Build
from tagsense.core.configuration import build_command, build_name, from_build_name
from tagsense.core.errors import DataLossError, FailedPreconditionError
from tagsense.core.files import Scratch, install
from tagsense.core.folksonomy import Folksonomy
from tagsense.v1.common_pb2 import Configuration

FORMAT = 1


def write_manifest(folder: Path, **facts: object) -> None:
    (folder / "manifest.json").write_text(json.dumps({"format": FORMAT, **facts}, indent=1))


class Version:
    def __init__(self, dataset: str, folder: Path, scratch: Scratch) -> None:
        self.dataset = dataset
        self.id = folder.name
        self.folder = folder
        self._scratch = scratch
        self._builds: dict[bytes, Build] = {}
        text = (folder / "manifest.json").read_bytes()
        with self.reading():
            self.manifest: dict[str, Any] = json.loads(text)
            stored_format = self.manifest["format"]
        if stored_format > FORMAT:
            raise FailedPreconditionError(
                f"Dataset {dataset!r} was written by a newer tagsense, in format {stored_format}. "
                "Upgrade to open it."
            )

    @cached_property
    def folksonomy(self) -> Folksonomy:
        with self.reading():
            return Folksonomy(map_arrays(self.folder / "index"))

    def find_build(self, configuration: Configuration) -> Build | None:
        key = configuration.SerializeToString()
        if key not in self._builds:
            folder = self.folder / "builds" / build_name(configuration)
            if not folder.is_dir():
                return None
            with self.reading(remedy=build_command(self.dataset, configuration)):
                self._builds[key] = Build.load(map_arrays(folder))
        return self._builds[key]

    def build(self, configuration: Configuration) -> Build:
        if (found := self.find_build(configuration)) is None:
            raise FailedPreconditionError(
                f"Dataset {self.dataset!r} has no build for this configuration. "
                f"Run: {build_command(self.dataset, configuration)}"
            )
        return found

    def built(self) -> list[Configuration]:
        return [from_build_name(path.name) for path in sorted(self.folder.glob("builds/[a-z]*"))]

    def save_build(self, configuration: Configuration, arrays: Mapping[str, Array]) -> None:
        with self._scratch.folder() as draft:
            save_arrays(draft, arrays)
            (self.folder / "builds").mkdir(exist_ok=True)
            install(draft, self.folder / "builds" / build_name(configuration))

    def discard_build(self, configuration: Configuration) -> None:
        self._scratch.discard(self.folder / "builds" / build_name(configuration))

    @contextmanager
    def reading(self, remedy: str = "") -> Iterator[None]:
        """Reports a file that cannot be read as damage to the dataset."""
        try:
            yield
        except (FileNotFoundError, ValueError, KeyError, EOFError) as error:
            advice = f"Run: {remedy}" if remedy else "Import it again with --replace."
            raise DataLossError(
                f"Dataset {self.dataset!r} is damaged ({error}). {advice}"
            ) from None
