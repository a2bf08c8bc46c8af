"""Wires the services together."""

from dataclasses import dataclass

from tagsense.catalog.service import CatalogService
from tagsense.clustering.service import ClusteringService
from tagsense.contextualisation.service import ContextualisationService
from tagsense.core.settings import Settings
from tagsense.core.store import Store
from tagsense.evaluation.service import EvaluationService
from tagsense.similarity.service import SimilarityService


@dataclass(frozen=True)
class Services:
    catalog: CatalogService
    similarity: SimilarityService
    clustering: ClusteringService
    contextualisation: ContextualisationService
    evaluation: EvaluationService


def embedded(settings: Settings) -> Services:
    store = Store(settings.home)
    similarity = SimilarityService(store)
    clustering = ClusteringService(store, similarity)
    return Services(
        CatalogService(store),
        similarity,
        clustering,
        ContextualisationService(store, clustering),
        EvaluationService(store, clustering),
    )
