"""One immutable version of a dataset, and the builds stored beside it."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from tagsense.core.arrays import Array, map_arrays, save_arrays, unflatten
from tagsense.core.builds import Build
from tagsense.core.configuration import build_command, build_name, from_build_name
from tagsense.core.editing import corrected
from tagsense.core.errors import DataLossError, FailedPreconditionError
from tagsense.core.files import Scratch, install, install_over, locked
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.lineage import Lineage, lineage_of
from tagsense.core.verdicts import Verdicts
from tagsense.v1.common_pb2 import METHOD_USAGE, Configuration
from tagsense.v1.curation_pb2 import DecisionLog

FORMAT = 1
USAGE = Configuration(method=METHOD_USAGE)


# Makes the arrays of a build again, or with no configuration those of the index.
Derive = Callable[["Version", Configuration | None], Mapping[str, Array]]
T = TypeVar("T")


def write_manifest(folder: Path, **facts: object) -> None:
    (folder / "manifest.json").write_text(json.dumps({"format": FORMAT, **facts}, indent=1))


class Version:
    def __init__(
        self, dataset: str, folder: Path, scratch: Scratch, log: DecisionLog, derive: Derive | None
    ) -> None:
        self._derive = derive
        self.log = log  # the dataset's decisions when this was opened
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
        return self._load(self.folder / "index", Folksonomy, None)

    @cached_property
    def verdicts(self) -> Verdicts:
        return Verdicts(self.log.decisions)

    def find_build(self, configuration: Configuration) -> Build | None:
        key = configuration.SerializeToString()
        if key not in self._builds:
            folder = self.folder / "builds" / build_name(configuration)
            if not folder.is_dir():
                return None
            build = self._load(folder, Build.load, configuration)
            if build.usage and self.log.decisions:
                build = corrected(self.folksonomy, build, self.log.decisions)
            self._builds[key] = build
        return self._builds[key]

    def build(self, configuration: Configuration) -> Build:
        if (found := self.find_build(configuration)) is None:
            raise FailedPreconditionError(
                f"Dataset {self.dataset!r} has no build for this configuration. "
                f"Run: {build_command(self.dataset, configuration)}"
            )
        return found

    def lineage(self, configuration: Configuration) -> Lineage | None:
        folder = self.folder / "lineage" / build_name(configuration)
        with self.reading():
            return unflatten(Lineage, map_arrays(folder)) if folder.is_dir() else None

    def legacies(self) -> dict[str, Lineage]:
        """What the next version inherits, by build name. An unbuilt one passes on what it got."""
        legacies = {}
        for name in sorted({path.name for path in self.folder.glob("*/[a-z]*") if path.is_dir()}):
            configuration, build = from_build_name(name), None
            inherited = self.lineage(configuration)
            with suppress(DataLossError):
                build = self.find_build(configuration)
            if legacy := lineage_of(self.folksonomy, build, inherited) if build else inherited:
                legacies[name] = legacy
        return legacies

    def built(self) -> list[Configuration]:
        return [from_build_name(path.name) for path in sorted(self.folder.glob("builds/[a-z]*"))]

    def save_build(self, configuration: Configuration, arrays: Mapping[str, Array]) -> None:
        with self._scratch.folder() as draft:
            save_arrays(draft, arrays)
            (self.folder / "builds").mkdir(exist_ok=True)
            install(draft, self.folder / "builds" / build_name(configuration))

    def discard_build(self, configuration: Configuration) -> None:
        self._scratch.discard(self.folder / "builds" / build_name(configuration))

    def _load(
        self,
        folder: Path,
        load: Callable[[dict[str, Array]], T],
        configuration: Configuration | None,
    ) -> T:
        """Loads derived arrays, making them again first if they are damaged."""

        def attempt() -> T:
            with self.reading(build_command(self.dataset, configuration) if configuration else ""):
                return load(map_arrays(folder))

        try:
            return attempt()
        except DataLossError:
            if self._derive is None or not self.folder.exists():
                raise
        with locked(self.folder / f"{folder.name}.lock"):
            with suppress(DataLossError):  # another process may have just mended them
                return attempt()
            with self._scratch.folder() as draft:
                save_arrays(draft, self._derive(self, configuration))
                install_over(draft, folder)
        return attempt()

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
