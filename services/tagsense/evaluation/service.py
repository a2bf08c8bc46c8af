from collections.abc import Generator, Iterator
from itertools import chain

from tagsense.clustering.service import ClusteringService
from tagsense.contextualisation.resolving import Resolver
from tagsense.core import limits
from tagsense.core.blocks import Progress
from tagsense.core.builds import Build
from tagsense.core.configuration import complete
from tagsense.core.errors import InvalidArgumentError
from tagsense.core.store import Store
from tagsense.core.version import Version
from tagsense.v1 import evaluation_pb2 as pb
from tagsense.v1.clustering_pb2 import BuildRequest
from tagsense.v1.common_pb2 import METHOD_FLICKR, Configuration
from tagsense.v1.contextualisation_pb2 import Scoring

_EMPTY = "The stream is empty; its first message must name the dataset."


class EvaluationService:
    def __init__(self, store: Store, clustering: ClusteringService) -> None:
        self._store = store
        self._clustering = clustering

    def evaluate(self, requests: Iterator[pb.EvaluateRequest]) -> Iterator[pb.EvaluateResponse]:
        result = pb.Evaluation()
        for progress in self._evaluate(requests, result):
            yield pb.EvaluateResponse(**progress._asdict())
        yield pb.EvaluateResponse(evaluation=result)

    def evaluate_search(
        self, requests: Iterator[pb.EvaluateSearchRequest]
    ) -> Iterator[pb.EvaluateSearchResponse]:
        result = pb.SearchEvaluation()
        for progress in self._evaluate_search(requests, result):
            yield pb.EvaluateSearchResponse(**progress._asdict())
        yield pb.EvaluateSearchResponse(evaluation=result)

    def evaluate_recommendation(
        self, request: pb.EvaluateRecommendationRequest
    ) -> Iterator[pb.EvaluateRecommendationResponse]:
        result = pb.RecommendationEvaluation()
        for progress in self._evaluate_recommendation(request, result):
            yield pb.EvaluateRecommendationResponse(**progress._asdict())
        yield pb.EvaluateRecommendationResponse(evaluation=result)

    def _evaluate(
        self, requests: Iterator[pb.EvaluateRequest], result: pb.Evaluation
    ) -> Iterator[Progress]:
        # These load polars and scipy, which are too slow to load for a query.
        from tagsense.clustering import methods
        from tagsense.core.tables import Tables
        from tagsense.evaluation import accuracy, gold, planting

        if (first := next(requests, None)) is None:
            raise InvalidArgumentError(_EMPTY)
        configurations = list(map(_buildable, first.configurations or [Configuration()]))
        version = self._store.open(first.dataset, first.version)
        rows = gold.from_batches(chain([first], requests))
        result.version, result.planted = version.id, rows.is_empty()
        if result.planted:
            yield Progress("Planting pseudo-tags", 0, 0)
            folksonomy, truth = planting.plant(version.folksonomy, Tables.read(version), first.seed)
        else:
            matched = gold.match(rows, Tables.read(version))
            folksonomy, truth = version.folksonomy, matched.truth
            result.missing_rows = matched.missing_rows
            result.incomplete_rows = matched.incomplete_rows
            result.unscored_tags = matched.unscored_tags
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

    def _evaluate_search(
        self, requests: Iterator[pb.EvaluateSearchRequest], result: pb.SearchEvaluation
    ) -> Iterator[Progress]:
        from tagsense.clustering import methods
        from tagsense.core.tables import Tables
        from tagsense.evaluation import gold, hiding, stated
        from tagsense.evaluation.searches import Searches

        if (first := next(requests, None)) is None:
            raise InvalidArgumentError(_EMPTY)
        configuration, scoring = _buildable(first.configuration), first.scoring
        if scoring.evidence:
            raise InvalidArgumentError("Leave the evidence unset: every kind is scored.")
        searches = Searches(scoring, first.seed)
        version = self._store.open(first.dataset, first.version)
        answers: list[pb.StatedSense] = []
        rows = gold.from_batches(_keeping_stated(chain([first], requests), answers))
        if rows.is_empty() == (not answers):
            raise InvalidArgumentError("To score search, give one of --gold and --stated.")
        if answers:
            build = yield from self._stored_build(version, configuration)
            resolver = Resolver(version.folksonomy, build, scoring)
            meant, known, unmatched, undecided = stated.match(answers, resolver)
            result.unmatched_rows, result.undecided_rows = unmatched, undecided
            yield from searches.add(resolver, meant, known)
        else:
            tables = Tables.read(version)
            matched = gold.match(rows, tables)
            result.unmatched_rows = matched.missing_rows + matched.incomplete_rows
            for folksonomy, meant, known in hiding.folds(tables, matched.rows, first.seed):
                build = yield from methods.build(folksonomy, configuration)
                yield from searches.add(Resolver(folksonomy, build, scoring), meant, known)
        searches.report(result)
        result.MergeFrom(pb.SearchEvaluation(configuration=configuration, version=version.id))

    def _evaluate_recommendation(
        self, request: pb.EvaluateRecommendationRequest, result: pb.RecommendationEvaluation
    ) -> Iterator[Progress]:
        from tagsense.core.tables import Tables
        from tagsense.evaluation.recommendation import compare

        configuration = _buildable(request.configuration)
        version = self._store.open(request.dataset, request.version)
        tables = Tables.read(version)
        found = yield from compare(tables, configuration, request.scoring, request.seed)
        result.users, result.k, result.version = found.users, found.k, version.id
        result.configuration.CopyFrom(configuration)
        for into, scores in [(result.plain, found.plain), (result.senses, found.senses)]:
            into.precision, into.recall, into.ndcg = scores.precision, scores.recall, scores.ndcg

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


def _buildable(asked: Configuration) -> Configuration:
    if asked.method == METHOD_FLICKR:
        raise InvalidArgumentError("Flickr's clusters cannot be scored. Use usage or ctag.")
    return complete(asked)


def _keeping_stated(
    batches: Iterator[pb.EvaluateSearchRequest], kept: list[pb.StatedSense]
) -> Iterator[pb.EvaluateSearchRequest]:
    for batch in batches:
        kept += batch.stated
        limits.check("The number of stated senses", len(kept), limits.ROWS)
        yield batch
