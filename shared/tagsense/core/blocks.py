"""Runs a function over blocks of tags on all cores."""

import os
from collections.abc import Callable, Generator
from contextlib import closing
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar

from tagsense.core.arrays import Array

R = TypeVar("R")


class Progress(NamedTuple):
    step: str
    done: int
    total: int


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _on_threads(function: Callable[[Array], R], blocks: list[Array]) -> Generator[R, None, None]:
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(cores())
    try:
        yield from pool.map(function, blocks)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # Ctrl-C need not wait for a long block


# Where blocks run. core/cluster.py sets the alternative.
runner: ContextVar[Callable[..., Any]] = ContextVar("runner", default=_on_threads)


def map_blocks(
    step: str, function: Callable[[Array], R], tags: Array, size: int
) -> Generator[Progress, None, list[R]]:
    """Yields progress and returns each block's result, in order. There is always one block.

    Blocks do not depend on the number of cores, so neither does the result.
    """
    blocks = [tags[start : start + size] for start in range(0, max(len(tags), 1), size)]
    results = []
    yield Progress(step, 0, len(tags))
    with closing(runner.get()(function, blocks)) as running:
        for result in running:
            results.append(result)
            yield Progress(step, min(len(results) * size, len(tags)), len(tags))
    return results


def finish(work: Generator[object, None, R]) -> R:
    """Runs work to its end, for a caller that shows no progress."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: R = end.value
            return result
