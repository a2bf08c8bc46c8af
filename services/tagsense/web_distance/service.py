from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import combinations, islice
from typing import TypeVar

from tagsense.core import limits
from tagsense.core.cache import Cache
from tagsense.core.errors import InvalidArgumentError
from tagsense.core.settings import Settings
from tagsense.core.store import Store
from tagsense.similarity.service import SimilarityService
from tagsense.v1 import web_distance_pb2 as pb
from tagsense.web_distance.checking import checked_count, checked_tag
from tagsense.web_distance.counts import CountStore
from tagsense.web_distance.gathering import Gatherer, aged
from tagsense.web_distance.measuring import Measurer
from tagsense.web_distance.providers.base import Provider
from tagsense.web_distance.providers.bing import Bing
from tagsense.web_distance.providers.dataset import Dataset
from tagsense.web_distance.providers.wikipedia import Wikipedia

_BATCH = 250

T = TypeVar("T")
Reply = TypeVar("Reply")


class WebDistanceService:
    def __init__(
        self, store: Store, cache: Cache, similarity: SimilarityService, settings: Settings
    ) -> None:
        self._store = store
        self._cache = cache
        self._similarity = similarity
        self._settings = settings
        self._counts = CountStore(settings.home)

    def get_distance(self, request: pb.GetDistanceRequest) -> pb.GetDistanceResponse:
        pair = checked_tag(request.a), checked_tag(request.b)
        *_, last = self._distances([pair], request.counting)
        return pb.GetDistanceResponse(distance=last.distances[0], origin=last.origin)

    def get_matrix(self, request: pb.GetMatrixRequest) -> Iterator[pb.GetMatrixResponse]:
        limits.check("The number of tags", len(request.tags), limits.MATRIX_TAGS)
        tags = dict.fromkeys(map(checked_tag, request.tags))
        if len(tags) < 2:
            raise InvalidArgumentError("Name at least two different tags.")
        yield from self._distances(list(combinations(tags, 2)), request.counting)

    def correlate(self, request: pb.CorrelateRequest) -> Iterator[pb.CorrelateResponse]:
        from tagsense.web_distance.correlation import correlate

        version = self._store.open(request.dataset, request.version)
        counting = request.counting
        own = counting.provider == pb.PROVIDER_DATASET and counting.dataset in ("", version.dataset)
        measurer = self._measurer(Dataset(version) if own else self._provider(counting), counting)
        analysis = yield from _reporting(
            correlate(version, request, self._similarity, measurer.measure),
            lambda progress: pb.CorrelateResponse(progress=progress),
        )
        analysis.origin.CopyFrom(measurer.origin)
        yield pb.CorrelateResponse(analysis=analysis)

    def export_counts(self, _: pb.ExportCountsRequest) -> Iterator[pb.ExportCountsResponse]:
        for batch in _batches(self._counts.all()):
            for stored in batch:
                aged(stored.count)
            yield pb.ExportCountsResponse(counts=batch)

    def import_counts(self, requests: Iterable[pb.ImportCountsRequest]) -> pb.ImportCountsResponse:
        sent = (stored for request in requests for stored in request.counts)
        counts = [checked_count(number, stored) for number, stored in enumerate(sent, 1)]
        self._counts.put(counts)
        return pb.ImportCountsResponse(counts=len(counts))

    def _distances(
        self, pairs: list[tuple[str, str]], counting: pb.Counting
    ) -> Iterator[pb.GetMatrixResponse]:
        measurer = self._measurer(self._provider(counting), counting)
        distances = yield from _reporting(
            measurer.measure(pairs),
            lambda progress: pb.GetMatrixResponse(progress=progress, origin=measurer.origin),
        )
        for batch in _batches(distances):
            yield pb.GetMatrixResponse(distances=batch, origin=measurer.origin)

    def _provider(self, counting: pb.Counting) -> Provider:
        if counting.provider == pb.PROVIDER_DATASET:
            if not counting.dataset:
                raise InvalidArgumentError("Name the dataset to count in.")
            return Dataset(self._store.open(counting.dataset))
        if counting.dataset:  # or tags that were meant to stay here would go out
            raise InvalidArgumentError("Only the dataset provider counts in a dataset.")
        if counting.provider == pb.PROVIDER_BING:
            return Bing(self._settings)
        if counting.provider in (pb.PROVIDER_UNSPECIFIED, pb.PROVIDER_WIKIPEDIA):
            return Wikipedia(self._settings)
        raise InvalidArgumentError(f"There is no provider {counting.provider}.")

    def _measurer(self, provider: Provider, counting: pb.Counting) -> Measurer:
        if counting.formula not in pb.Formula.values():
            raise InvalidArgumentError(f"There is no formula {counting.formula}.")
        gatherer = Gatherer(provider, self._counts, self._cache, self._settings, counting.offline)
        return Measurer(provider, gatherer, counting.formula or pb.FORMULA_NGD)


def _reporting(
    job: Generator[pb.RequestProgress, None, T], wrap: Callable[[pb.RequestProgress], Reply]
) -> Generator[Reply, None, T]:
    while True:
        try:
            yield wrap(next(job))
        except StopIteration as end:
            result: T = end.value
            return result


def _batches(values: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(values)
    while batch := list(islice(rest, _BATCH)):
        yield batch
