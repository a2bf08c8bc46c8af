"""Wires the services together: each is an object here, or stands for one elsewhere."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, fields
from functools import partial
from typing import Any

from tagsense.catalog.service import CatalogService
from tagsense.clustering.curation import CurationService
from tagsense.clustering.service import ClusteringService
from tagsense.contextualisation.service import ContextualisationService
from tagsense.core.cache import Cache
from tagsense.core.settings import Settings
from tagsense.core.store import Store
from tagsense.evaluation.service import EvaluationService
from tagsense.server.repairing import derive
from tagsense.server.status import StatusService
from tagsense.similarity.service import SimilarityService
from tagsense.web_distance.service import WebDistanceService

# What `serve` can host, and the services that each one calls.
DEPENDENCIES: dict[str, list[str]] = {
    "catalog": [],
    "similarity": [],
    "clustering": ["similarity"],
    "contextualisation": ["clustering"],
    "web_distance": ["similarity"],
}


@dataclass(frozen=True)
class Services:
    catalog: CatalogService
    similarity: SimilarityService
    clustering: ClusteringService
    contextualisation: ContextualisationService
    web_distance: WebDistanceService
    evaluation: EvaluationService
    curation: CurationService
    status: StatusService


NAMES = [field.name for field in fields(Services)]


def host_of(name: str) -> str:
    return {"evaluation": "contextualisation", "curation": "clustering"}.get(name, name)


def wire(
    settings: Settings,
    store: Store,
    cache: Cache,
    hosted: Collection[str] = DEPENDENCIES,
    elsewhere: Callable[[str], Any] | None = None,
) -> Services:
    def place(name: str, local: Any) -> Any:
        return local if elsewhere is None or host_of(name) in hosted else elsewhere(name)

    store.derive = partial(derive, store)
    similarity = place("similarity", SimilarityService(store, cache))
    clustering = place("clustering", ClusteringService(store, cache, similarity, settings))
    remotes = {name: place(name, None) for name in DEPENDENCIES}
    return Services(
        catalog=place("catalog", CatalogService(store, cache)),
        similarity=similarity,
        clustering=clustering,
        contextualisation=place(
            "contextualisation", ContextualisationService(store, cache, clustering)
        ),
        web_distance=place("web_distance", WebDistanceService(store, cache, similarity, settings)),
        evaluation=place("evaluation", EvaluationService(store, clustering)),
        curation=place("curation", CurationService(store)),
        status=StatusService(store, cache, remotes, DEPENDENCIES),
    )
