from collections.abc import Generator, Iterator
from itertools import chain

from tagsense.clustering.service import ClusteringService
from tagsense.contextualisation.resolving import Resolver
from tagsense.core.blocks import Progress
from tagsense.core.builds import Build
from tagsense.core.configuration import complete
from tagsense.core.errors import InvalidArgumentError
from tagsense.core.store import Store
from tagsense.core.version import Version
from tagsense.v1 import evaluation_pb2 as pb
from tagsense.v1.clustering_pb2 import BuildRequest
from tagsense.v1.common_pb2 import Configuration
from tagsense.v1.contextualisation_pb2 import Scoring


class EvaluationService:
    def __init__(self, store: Store, clustering: ClusteringService) -> None:
        self._store = store
        self._clustering = clustering

    def evaluate(self, requests: Iterator[pb.EvaluateRequest]) -> Iterator[pb.EvaluateResponse]:
        result = pb.Evaluation()
        for progress in self._evaluate(requests, result):
            yield pb.EvaluateResponse(**progress._asdict())
        yield pb.EvaluateResponse(evaluation=result)

    def _evaluate(
        self, requests: Iterator[pb.EvaluateRequest], result: pb.Evaluation
    ) -> Iterator[Progress]:
        # These load polars and scipy, which are too slow to load for a query.
        from tagsense.clustering import methods
        from tagsense.core.tables import Tables
        from tagsense.evaluation import accuracy, gold, planting

        if (first := next(requests, None)) is None:
            raise InvalidArgumentError(
                "The stream is empty; its first message must name the dataset."
            )
        configurations = [complete(asked) for asked in first.configurations or [Configuration()]]
        version = self._store.open(first.dataset, first.version)
        rows = gold.from_batches(chain([first], requests))
        result.version, result.planted = version.id, rows.is_empty()
        if result.planted:
            yield Progress("Planting pseudo-tags", 0, 0)
            folksonomy, truth = planting.plant(version.folksonomy, Tables.read(version), first.seed)
        else:
            matched = gold.match(rows, Tables.read(version))
            folksonomy = version.folksonomy
            truth, result.missing_rows, result.incomplete_rows, result.unscored_tags = matched
        result.rows = len(truth.tags)
        result.ambiguous_tags, result.control_tags = map(len, truth.by_tag())
        result.baseline.CopyFrom(accuracy.measure(truth, accuracy.one_sense(result.rows)))

        for configuration in configurations:
            if result.planted:
                build = yield from methods.build(folksonomy, configuration)
            else:
                build = yield from self._stored_build(version, configuration)
            yield Progress("Scoring", 0, 0)
            answers = Resolver(folksonomy, build, Scoring()).for_items(truth.tags, truth.items)
            result.results.add(
                configuration=configuration, accuracy=accuracy.measure(truth, answers)
            )

    def _stored_build(
        self, version: Version, configuration: Configuration
    ) -> Generator[Progress, None, Build]:
        request = BuildRequest(
            dataset=version.dataset, version=version.id, configuration=configuration
        )
        for reply in self._clustering.build(request):
            if not reply.finished:
                yield Progress(reply.step, reply.done, reply.total)
        return version.build(configuration)
