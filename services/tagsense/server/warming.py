"""Opens a dataset and asks about its most used tags, so that no caller pays for a first time."""

from collections.abc import Collection
from contextlib import suppress

import numpy as np

from tagsense.core.errors import TagsenseError
from tagsense.core.store import Store
from tagsense.server.services import Services
from tagsense.server.telemetry import log
from tagsense.v1.clustering_pb2 import BatchGetSensesRequest
from tagsense.v1.common_pb2 import WeightedTag
from tagsense.v1.contextualisation_pb2 import ContextualiseRequest, Profile
from tagsense.v1.similarity_pb2 import BatchGetNeighboursRequest

_TAGS = 20


def warm(services: Services, store: Store, hosted: Collection[str], dataset: str) -> None:
    # A dataset that is gone, damaged or unbuilt is for its own callers to hear about.
    with suppress(TagsenseError):
        version = store.open(dataset)
        folksonomy = version.folksonomy
        tags = folksonomy.tags.take(np.argsort(-folksonomy.uses, kind="stable")[:_TAGS])
        if "similarity" in hosted:
            services.similarity.batch_get_neighbours(
                BatchGetNeighboursRequest(dataset=dataset, tags=tags)
            )
        if "clustering" in hosted:
            services.clustering.batch_get_senses(BatchGetSensesRequest(dataset=dataset, tags=tags))
        if "contextualisation" in hosted:
            profile = Profile(tags=[WeightedTag(tag=tag) for tag in tags])
            services.contextualisation.contextualise(
                ContextualiseRequest(dataset=dataset, profile=profile)
            )
        log("warmed", dataset=dataset, version=version.id)
