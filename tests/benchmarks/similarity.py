"""Every tag's top k by Jaccard over items, against similaripy on the same tags."""

import sys
from collections.abc import Callable, Iterator
from functools import partial

from tagsense.core.blocks import finish
from tagsense.core.configuration import complete_similarity
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.kernels import always_compile
from tagsense.core.settings import Settings
from tagsense.core.store import Store
from tagsense.similarity.neighbours import Measure
from tagsense.v1.common_pb2 import METRIC_JACCARD, Similarity
from tests.benchmarks import _peers
from tests.benchmarks.harness import MB, Bench, Result, call, figure, medians, process

K = 20


def _tagsense(folksonomy: Folksonomy) -> Callable[[], object]:
    always_compile()
    similarity = complete_similarity(Similarity(metric=METRIC_JACCARD))
    return lambda: finish(Measure(folksonomy, similarity).top_of_all(K))


def _similaripy(folksonomy: Folksonomy) -> Callable[[], object]:
    # tagsense stores the matrix both ways round, so the peer gets both too.
    matrix = _peers.tag_matrix(folksonomy)
    return partial(_peers.similaripy_top, matrix, matrix.T.tocsr(), K)


SIDES = {"tagsense": _tagsense, "similaripy": _similaripy}


def run(bench: Bench) -> Iterator[Result]:
    for dataset in ("citeulike", "stackexchange"):
        folksonomy = bench.collection(dataset).folksonomy
        calls = [prepare(folksonomy) for prepare in SIDES.values()]
        ours, peer = medians(*(partial(call, function) for function in calls), runs=9)
        neighbours = calls[0]()
        yield Result(
            f"Top {K}, {dataset}, against similaripy",
            ours.seconds * 1000,
            "ms",
            peer=peer.seconds * 1000,
            at_most=1,
            note=f"{len(neighbours.tags):,} tags",
        )
        ours, peer = (process(sys.executable, "-m", __name__, side, dataset) for side in SIDES)
        yield Result(
            f"Top {K}, {dataset}, peak memory",
            ours.peak_mb,
            "MB",
            peer=peer.peak_mb,
            note=f"The result is {figure(sum(a.nbytes for a in neighbours.rows) / MB)} MB",
        )


if __name__ == "__main__":  # One side in a process of its own, for its peak memory.
    SIDES[sys.argv[1]](Store(Settings().home).open(sys.argv[2]).folksonomy)()
