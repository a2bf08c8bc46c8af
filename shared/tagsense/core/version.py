"""One immutable version of a dataset, with its builds as operators' decisions leave them."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property, partial

from tagsense.core.arrays import Array, unflatten
from tagsense.core.builds import Build
from tagsense.core.configuration import build_command, build_name, from_build_name
from tagsense.core.editing import corrected
from tagsense.core.errors import DataLossError, FailedPreconditionError
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.lineage import Lineage, lineage_of
from tagsense.core.verdicts import Verdicts
from tagsense.core.version_files import VersionFiles
from tagsense.v1.common_pb2 import METHOD_USAGE, Configuration
from tagsense.v1.curation_pb2 import DecisionLog

USAGE = Configuration(method=METHOD_USAGE)


class Version:
    def __init__(self, files: VersionFiles, log: DecisionLog) -> None:
        self.files = files
        self.log = log  # the dataset's decisions when this was opened
        self.dataset = files.dataset
        self.id = files.folder.name
        self.folder = files.folder
        self.manifest = files.manifest
        self._builds: dict[bytes, Build] = {}

    @cached_property
    def folksonomy(self) -> Folksonomy:
        return self.files.load("index", Folksonomy)

    @cached_property
    def verdicts(self) -> Verdicts:
        return Verdicts(self.log.decisions)

    def find_build(self, configuration: Configuration) -> Build | None:
        key = configuration.SerializeToString()
        if key not in self._builds:
            if not self.files.has(part := f"builds/{build_name(configuration)}"):
                return None
            build = self.files.load(part, Build.load)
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
        part = f"lineage/{build_name(configuration)}"
        return self.files.load(part, partial(unflatten, Lineage)) if self.files.has(part) else None

    def legacies(self) -> dict[str, Lineage]:
        """What the next version inherits, by build name. An unbuilt one passes on what it got."""
        legacies = {}
        for name in sorted({*self.files.names("builds"), *self.files.names("lineage")}):
            configuration, build = from_build_name(name), None
            inherited = self.lineage(configuration)
            with suppress(DataLossError):
                build = self.find_build(configuration)
            legacy = lineage_of(self.folksonomy, build, inherited) if build else inherited
            if legacy:
                legacies[name] = legacy
        return legacies

    def built(self) -> list[Configuration]:
        return [from_build_name(name) for name in self.files.names("builds")]

    def save_build(self, configuration: Configuration, arrays: Mapping[str, Array]) -> None:
        self.files.save(f"builds/{build_name(configuration)}", arrays)

    def discard_build(self, configuration: Configuration) -> None:
        self.files.discard(f"builds/{build_name(configuration)}")
