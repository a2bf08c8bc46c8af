"""The calls that measure how often the senses are right."""

import os
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import TypeVar, Unpack

from tagsense.client import requests
from tagsense.client.base import OnProgress, ignore_progress
from tagsense.client.datasets import DatasetCalls
from tagsense.client.requests import MethodOptions, ScoringOptions
from tagsense.core.blocks import Progress
from tagsense.core.errors import InvalidArgumentError
from tagsense.v1 import evaluation_pb2 as pb

Reply = TypeVar(
    "Reply", pb.EvaluateResponse, pb.EvaluateSearchResponse, pb.EvaluateRecommendationResponse
)


class EvaluationCalls(DatasetCalls):
    def evaluate(
        self,
        *,
        dataset: str,
        gold: str | os.PathLike[str] | None = None,
        methods: Sequence[str] = (),
        seed: int | None = None,
        on_progress: OnProgress = ignore_progress,
        **options: Unpack[MethodOptions],
    ) -> pb.Evaluation:
        """Scores `method`, or each of `methods`, on a gold file or else on planted pseudo-tags."""
        requests.check_names(options, MethodOptions)
        if methods and options.get("method"):
            raise InvalidArgumentError("Choose one of method and methods.")
        methods = [methods] if methods and isinstance(methods, str) else methods
        if gold is not None and seed is not None:
            raise InvalidArgumentError("Choose one of --gold and --seed, which is for planting.")
        header = pb.EvaluateRequest(
            dataset=self._ready(dataset),
            configurations=[
                requests.configuration({**options, "method": method})
                for method in methods or [options.get("method") or ""]
            ],
            seed=requests.count("The seed", seed, least=0),
        )
        batches: Iterable[pb.EvaluateRequest] = ()
        if gold is not None:
            from tagsense.evaluation import gold_file  # polars is too slow to load for a query

            on_progress(Progress("Reading", 0, 0))
            batches = gold_file.to_batches(gold_file.read(Path(gold)))
        replies = self._services.evaluation.evaluate(chain([header], batches))
        return _last(replies, on_progress).evaluation

    def evaluate_search(
        self,
        *,
        dataset: str,
        gold: str | os.PathLike[str] | None = None,
        stated: str | os.PathLike[str] | None = None,
        seed: int | None = None,
        on_progress: OnProgress = ignore_progress,
        **options: Unpack[ScoringOptions],
    ) -> pb.SearchEvaluation:
        """Scores the three lists, on a gold file with users or on users' stated senses."""
        from tagsense.evaluation import gold_file

        requests.check_names(options, ScoringOptions)
        header = pb.EvaluateSearchRequest(
            dataset=self._ready(dataset),
            configuration=requests.configuration(options),
            scoring=requests.scoring(options),
            seed=requests.count("The seed", seed, least=0),
        )
        batches = [header]
        if gold is not None:
            rows = gold_file.to_batches(gold_file.read(Path(gold)))
            batches += (pb.EvaluateSearchRequest(gold=batch.gold) for batch in rows)
        if stated is not None:
            batches += gold_file.to_stated_batches(gold_file.read_stated(Path(stated)))
        replies = self._services.evaluation.evaluate_search(iter(batches))
        return _last(replies, on_progress).evaluation

    def evaluate_recommendation(
        self,
        *,
        dataset: str,
        seed: int | None = None,
        on_progress: OnProgress = ignore_progress,
        **options: Unpack[ScoringOptions],
    ) -> pb.RecommendationEvaluation:
        """Scores recommendation with and without senses, on items held out from each user."""
        requests.check_names(options, ScoringOptions)
        request = pb.EvaluateRecommendationRequest(
            dataset=self._ready(dataset),
            configuration=requests.configuration(options),
            scoring=requests.scoring(options),
            seed=requests.count("The seed", seed, least=0),
        )
        replies = self._services.evaluation.evaluate_recommendation(request)
        return _last(replies, on_progress).evaluation


def _last(replies: Iterable[Reply], on_progress: OnProgress) -> Reply:
    for reply in replies:
        if reply.step:
            on_progress(Progress(reply.step, reply.done, reply.total))
    return reply
