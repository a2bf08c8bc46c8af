"""Ranks tags by how clearly they split."""

import numpy as np

from tagsense.core.builds import Build, UsageModel
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.paging import Page
from tagsense.core.version import USAGE, Version
from tagsense.v1.clustering_pb2 import AmbiguousTag, ListAmbiguousTagsResponse, SenseCount


def list_tags(version: Version, vague: bool, page: Page) -> ListAmbiguousTagsResponse:
    """Ambiguous tags, clearest first; or vague ones, most used first."""
    folksonomy, build = version.folksonomy, version.build(USAGE)
    table, model = build.senses, build.usage
    assert model is not None
    split = build.row_counts > 1
    meaningless = model.vague & ~split
    rows = np.flatnonzero(meaningless if vague else split)
    rank = folksonomy.uses[table.keys[rows]] if vague else model.clarity[rows]
    return ListAmbiguousTagsResponse(
        tags=[
            _summary(folksonomy, build, model, row)
            for row in rows[np.argsort(-rank, kind="stable")[page.rows]]
        ],
        next_page_token=page.next_token(len(rows), version.id),
        version=version.id,
        ambiguous_total=split.sum(),
        vague_total=meaningless.sum(),
        tags_with_senses=len(table.keys),
    )


def _summary(folksonomy: Folksonomy, build: Build, model: UsageModel, row: int) -> AmbiguousTag:
    tag = int(build.senses.keys[row])
    table = build.of(tag).senses
    named = zip(build.names(folksonomy, tag), table.senses_of(tag), strict=True)
    senses = [
        SenseCount(id=name, label=label, items=table.items[sense]) for (name, label), sense in named
    ]
    return AmbiguousTag(
        tag=folksonomy.tags[tag],
        score=model.clarity[row],
        vague=build.is_vague(tag),
        items=sum(sense.items for sense in senses),
        senses=senses,
    )
