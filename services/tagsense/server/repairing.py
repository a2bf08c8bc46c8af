"""Makes a part of a version again, when it turns out to be damaged."""

from contextlib import suppress

from tagsense.core.arrays import Array, flatten
from tagsense.core.blocks import finish
from tagsense.core.builds import Build
from tagsense.core.configuration import from_build_name
from tagsense.core.errors import DataLossError, FailedPreconditionError
from tagsense.core.lineage import Lineage, Translation, lineage_of
from tagsense.core.store import Store
from tagsense.core.version import Version


def derive(store: Store, dataset: str, version_id: str, part: str) -> dict[str, Array]:
    # These load polars and scipy, which a healthy query never needs.
    from tagsense.catalog.indexing import index
    from tagsense.clustering import methods
    from tagsense.core.tables import Tables

    version, (kind, _, name) = store.open(dataset, version_id), part.partition("/")
    if kind == "index":
        return index(Tables.read(version))
    if kind == "lineage":
        return flatten(_lineage(store, version, name))
    configuration = from_build_name(name)
    lineage = version.lineage(configuration)
    return finish(methods.build(version.folksonomy, configuration, lineage)).arrays()


def _lineage(store: Store, version: Version, name: str) -> Lineage:
    """From the version before; failing that, from the build that inherited it."""
    dataset, folksonomy = version.dataset, version.folksonomy
    if store.current(dataset) == version.id and (previous := store.previous(dataset)):
        with suppress(DataLossError, FailedPreconditionError):
            earlier = store.open(dataset, previous)
            if legacy := earlier.legacies().get(name):
                return Translation(earlier.folksonomy, folksonomy).carry(legacy)
    with suppress(DataLossError):
        return lineage_of(folksonomy, version.files.read(f"builds/{name}", Build.load), None)
    # An import would get past a DataLossError, with new ids that misplace operators' decisions.
    raise FailedPreconditionError(
        f"Dataset {dataset!r} is damaged, and has lost the ids of its senses. "
        "Remove it and import it again."
    )
