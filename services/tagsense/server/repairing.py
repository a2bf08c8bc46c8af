"""Makes a version's derived files again, when they turn out to be damaged."""

from tagsense.core.arrays import Array
from tagsense.core.blocks import finish
from tagsense.core.version import Version
from tagsense.v1.common_pb2 import Configuration


def derive(version: Version, configuration: Configuration | None) -> dict[str, Array]:
    """The arrays of a build, or with no configuration those of the index."""
    # These load polars and scipy, which a healthy query never needs.
    from tagsense.catalog.indexing import index
    from tagsense.clustering import methods
    from tagsense.core.tables import Tables

    if configuration is None:
        return index(Tables.read(version))
    lineage = version.lineage(configuration)
    return finish(methods.build(version.folksonomy, configuration, lineage)).arrays()
