"""`build --method ctag`, whole process, against similaripy plus a library's Girvan-Newman."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from statistics import mean

import numpy as np

from tagsense.clustering.ctag import select_graphs
from tagsense.core.blocks import cores, finish
from tagsense.core.configuration import complete
from tagsense.similarity.neighbours import Measure
from tagsense.v1.common_pb2 import METHOD_CTAG, Configuration
from tests.benchmarks import _peers
from tests.benchmarks.harness import Bench, Result, Timing, call, figure, medians, tagsense

# Each peer's function, how many tags it is timed on, and the speed-up to reach.
PEERS = {
    "igraph": (_peers.igraph_partition, 1000, 5),
    "networkx": (_peers.networkx_partition, 24, 500),
}


def run(bench: Bench) -> Iterator[Result]:
    version = bench.collection("citeulike")
    configuration = complete(Configuration(method=METHOD_CTAG))
    t1, t2 = configuration.t1, configuration.t2
    k = max(t1, t2)
    neighbours = finish(Measure(version.folksonomy, configuration.similarity).top_of_all(k))
    tags = neighbours.tags[neighbours.rows.lengths() > 0]
    matrix = _peers.tag_matrix(version.folksonomy)
    transpose = matrix.T.tocsr()

    def ours() -> Timing:
        if version.built():
            version.discard_build(configuration)
        return tagsense("build", "-d", "citeulike", "--method", "ctag")

    def similarity() -> Timing:
        return call(_peers.similaripy_top, matrix, transpose, k)

    def sample(size: int) -> list[list[tuple[int, int]]]:
        chosen = np.sort(np.random.default_rng(0).choice(tags, size, replace=False))
        graphs = select_graphs(chosen, neighbours, t1, t2).shape
        edges = np.column_stack([graphs.sources, graphs.targets])
        return [list(map(tuple, e.tolist())) for e in np.split(edges, graphs.edge_starts[1:-1])]

    with ProcessPoolExecutor(cores(), get_context("spawn"), _load_peers) as pool:

        def clustering(partition, graphs) -> Timing:
            # Timed inside the workers, so that neither pickling nor an idle tail is scaled up.
            timings = pool.map(partial(call, partition), graphs)
            return Timing(mean(timing.seconds for timing in timings) * len(tags) / cores())

        peers = [partial(clustering, function, sample(n)) for function, n, _ in PEERS.values()]
        ours()
        similarity()
        built, compared, *clustered = medians(ours, similarity, *peers, runs=3, warm=False)

    for (name, (_, size, target)), timing in zip(PEERS.items(), clustered, strict=True):
        yield Result(
            f"`build`, citeulike, against similaripy + {name}",
            built.seconds,
            "s",
            peer=compared.seconds + timing.seconds,
            speed_up=True,
            at_least=target,
            note=f"Peak {figure(built.peak_mb)} MB; peer from {size:,} of {len(tags):,} tags",
        )


def _load_peers() -> None:
    for partition, _, _ in PEERS.values():
        partition([(0, 1), (1, 2)])
