"""The calls that measure how far apart tags are on the web."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from tagsense.client import count_table, requests
from tagsense.client.datasets import DatasetCalls
from tagsense.core.choices import parse
from tagsense.core.errors import InvalidArgumentError
from tagsense.v1 import web_distance_pb2 as pb

# The first report comes before any request is made, and says how many there will be.
OnRequests = Callable[[pb.RequestProgress], object]
_BATCH = 1000


class WebDistanceCalls(DatasetCalls):
    def distance(
        self,
        a: str,
        b: str,
        *,
        provider: str | None = None,
        dataset: str | None = None,
        formula: str | None = None,
        offline: bool = False,
    ) -> pb.GetDistanceResponse:
        """Asks `provider` for counts that are not stored, or else counts in `dataset`."""
        counting = self._counting(provider, dataset, formula, offline)
        return self._services.web_distance.get_distance(
            pb.GetDistanceRequest(a=a, b=b, counting=counting)
        )

    def distances(
        self,
        tags: Iterable[str],
        *,
        provider: str | None = None,
        dataset: str | None = None,
        formula: str | None = None,
        offline: bool = False,
        on_progress: OnRequests = lambda _: None,
    ) -> pb.GetMatrixResponse:
        """The distance of each pair once, in the order of the tags."""
        request = pb.GetMatrixRequest(
            tags=[tags] if isinstance(tags, str) else tags,
            counting=self._counting(provider, dataset, formula, offline),
        )
        matrix = pb.GetMatrixResponse()
        for reply in self._services.web_distance.get_matrix(request):
            if reply.HasField("progress"):
                on_progress(reply.progress)
            matrix.MergeFrom(reply)
        matrix.ClearField("progress")
        return matrix

    def correlate(
        self,
        *,
        dataset: str,
        pairs: int | None = None,
        seed: int | None = None,
        provider: str | None = None,
        count_in: str | None = None,
        formula: str | None = None,
        offline: bool = False,
        on_progress: OnRequests = lambda _: None,
    ) -> pb.Analysis:
        """Compares the similarities and web distance. The dataset provider counts in `count_in`."""
        if parse(pb.Provider, provider) == "PROVIDER_DATASET":
            count_in = count_in or dataset
        request = pb.CorrelateRequest(
            dataset=self._ready(dataset),
            counting=self._counting(provider, count_in, formula, offline),
            pairs=requests.count("The number of pairs", pairs),
            seed=requests.count("The seed", seed, least=0),
        )
        for reply in self._services.web_distance.correlate(request):
            if reply.HasField("progress"):
                on_progress(reply.progress)
        return reply.analysis

    def export_counts(self, path: str | os.PathLike[str]) -> pb.ExportCountsResponse:
        """Writes every stored count to a CSV file, and returns them."""
        batches = self._services.web_distance.export_counts(pb.ExportCountsRequest())
        counts = [count for batch in batches for count in batch.counts]
        count_table.write(Path(path), counts)
        return pb.ExportCountsResponse(counts=counts)

    def import_counts(self, path: str | os.PathLike[str]) -> pb.ImportCountsResponse:
        """Stores the counts of a CSV file, all or none."""
        counts = count_table.read(Path(path))
        return self._services.web_distance.import_counts(
            pb.ImportCountsRequest(counts=counts[start : start + _BATCH])
            for start in range(0, len(counts), _BATCH)
        )

    def _counting(
        self, provider: str | None, dataset: str | None, formula: str | None, offline: bool
    ) -> pb.Counting:
        # Whoever names a dataset to count in does not expect tags to go out.
        provider = parse(pb.Provider, provider or ("dataset" if dataset else None))
        if provider == "PROVIDER_DATASET":
            dataset = self._ready(dataset or self.default_dataset())
        elif dataset:
            raise InvalidArgumentError("Only the dataset provider counts in a dataset.")
        return pb.Counting(
            provider=provider, dataset=dataset, formula=parse(pb.Formula, formula), offline=offline
        )
