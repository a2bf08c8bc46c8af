"""Builds any method's senses for every tag."""

from collections.abc import Generator

from tagsense.clustering import ctag
from tagsense.clustering.identity import inherit
from tagsense.core.blocks import Progress
from tagsense.core.builds import Build
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.lineage import Lineage
from tagsense.v1.common_pb2 import METHOD_CTAG, Configuration


def build(
    folksonomy: Folksonomy, configuration: Configuration, lineage: Lineage | None = None
) -> Generator[Progress, None, Build]:
    if configuration.method == METHOD_CTAG:
        found = Build((yield from ctag.build(folksonomy, configuration)))
    else:
        from tagsense.clustering import usage  # scipy is too slow to load for a query

        model = yield from usage.build(folksonomy, lineage.pairs if lineage else None)
        found = Build(model.senses.table, model)
    if lineage is None:
        return found
    yield Progress("Matching the earlier senses", 0, 0)
    return inherit(folksonomy, found, lineage)
