"""Builds any method's senses for every tag."""

from collections.abc import Generator

from tagsense.clustering import ctag
from tagsense.core.blocks import Progress
from tagsense.core.builds import Build
from tagsense.core.folksonomy import Folksonomy
from tagsense.v1.common_pb2 import METHOD_CTAG, Configuration


def build(folksonomy: Folksonomy, configuration: Configuration) -> Generator[Progress, None, Build]:
    if configuration.method == METHOD_CTAG:
        return Build((yield from ctag.build(folksonomy, configuration)))
    from tagsense.clustering import usage  # scipy is too slow to load for a query

    model = yield from usage.build(folksonomy)
    return Build(model.senses.table, model)
