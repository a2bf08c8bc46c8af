"""Ranks tags by how clearly they split."""

import numpy as np

from tagsense.core.builds import Build, UsageModel
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.paging import Page
from tagsense.core.senses import sense_id
from tagsense.core.version import USAGE, Version
from tagsense.v1.clustering_pb2 import AmbiguousTag, ListAmbiguousTagsResponse, SenseCount


def list_tags(version: Version, vague: bool, page: Page) -> ListAmbiguousTagsResponse:
    """Ambiguous tags, clearest first; or vague ones, most used first."""
    folksonomy, build = version.folksonomy, version.build(USAGE)
    table, model = build.senses, build.usage
    assert model is not None
    split = np.diff(table.starts) > 1
    rows = np.flatnonzero(model.vague if vague else split)
    rank = folksonomy.uses[table.keys[rows]] if vague else model.clarity[rows]
    return ListAmbiguousTagsResponse(
        tags=[
            _summary(folksonomy, build, model, row)
            for row in rows[np.argsort(-rank, kind="stable")[page.rows]]
        ],
        next_page_token=page.next_token(len(rows), version.id),
        version=version.id,
        ambiguous_total=split.sum(),
        vague_total=model.vague.sum(),
        tags_with_senses=len(table.keys),
    )


def _summary(folksonomy: Folksonomy, build: Build, model: UsageModel, row: int) -> AmbiguousTag:
    table = model.senses.table
    name = folksonomy.tags[table.keys[row]]
    senses = [
        SenseCount(
            id=sense_id(name, build.numbers[sense]),
            label=build.label(folksonomy, table.labels[sense]),
            items=table.items[sense],
        )
        for sense in range(table.starts[row], table.starts[row + 1])
    ]
    return AmbiguousTag(
        tag=name,
        score=model.clarity[row],
        vague=bool(model.vague[row]),
        items=sum(sense.items for sense in senses),
        senses=senses,
    )
