"""The call that measures how often the senses are right."""

import os
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Unpack

from tagsense.client import requests
from tagsense.client.base import OnProgress, ignore_progress
from tagsense.client.datasets import DatasetCalls
from tagsense.client.requests import MethodOptions
from tagsense.core.blocks import Progress
from tagsense.core.errors import InvalidArgumentError
from tagsense.v1.evaluation_pb2 import EvaluateRequest, Evaluation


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
    ) -> Evaluation:
        """Scores `method`, or each of `methods`, on a gold file or else on planted pseudo-tags."""
        requests.check_names(options, MethodOptions)
        if methods and options.get("method"):
            raise InvalidArgumentError("Choose one of method and methods.")
        if gold is not None and seed is not None:
            raise InvalidArgumentError("Choose one of --gold and --seed, which is for planting.")
        header = EvaluateRequest(
            dataset=self._ready(dataset),
            configurations=[
                requests.configuration({**options, "method": method})
                for method in methods or [options.get("method") or ""]
            ],
            seed=requests.count("The seed", seed, least=0),
        )
        batches: Iterable[EvaluateRequest] = ()
        if gold is not None:
            from tagsense.evaluation import gold_file  # polars is too slow to load for a query

            on_progress(Progress("Reading", 0, 0))
            batches = gold_file.to_batches(gold_file.read(Path(gold)))
        for reply in self._services.evaluation.evaluate(chain([header], batches)):
            if reply.step:
                on_progress(Progress(reply.step, reply.done, reply.total))
        return reply.evaluation
