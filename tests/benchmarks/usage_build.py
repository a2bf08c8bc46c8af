"""`build --method usage`, whole process, against Chinese Whispers; and a large import."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from statistics import mean

import networkx as nx
import numpy as np
from chinese_whispers import aggregate_clusters, chinese_whispers

from tagsense.core.blocks import cores
from tagsense.core.configuration import complete
from tagsense.v1.common_pb2 import METHOD_USAGE, Configuration
from tests.benchmarks import _peers
from tests.benchmarks.harness import Bench, Result, Timing, call, figure, medians, tagsense

# SenseGram's recipe.
NEIGHBOURS, ITERATIONS, SMALLEST_CLUSTER = 200, 20, 5
SAMPLE = 300


def run(bench: Bench) -> Iterator[Result]:
    yield _against_whispers(bench)
    source = bench.data("collections/stackexchange.csv.gz")
    # One run, since it is long. The runs above have filled numba's cache.
    seconds, peak = tagsense("import", source, "--name", "stackexchange-built")
    yield Result("`import` and build, stackexchange", seconds, "s", at_most=60)
    yield Result("`import` and build, stackexchange, peak memory", peak, "MB", at_most=2000)


def _against_whispers(bench: Bench) -> Result:
    version = bench.collection("citeulike")
    matrix = _peers.tag_matrix(version.folksonomy)
    top = partial(_peers.similaripy_top, matrix, matrix.T.tocsr(), NEIGHBOURS)
    similar, tags = top().tocsr(), matrix.shape[0]
    sample = np.random.default_rng(0).choice(tags, SAMPLE, replace=False)
    graphs = [_edges_around(tag, similar) for tag in sample]

    def ours() -> Timing:
        configuration = complete(Configuration(method=METHOD_USAGE))
        if configuration in version.built():
            version.discard_build(configuration)
        return tagsense("build", "-d", "citeulike", "--method", "usage")

    with ProcessPoolExecutor(cores(), get_context("spawn")) as pool:

        def whispers() -> Timing:
            # Timed inside the workers, so that neither pickling nor an idle tail is scaled up.
            timings = pool.map(partial(call, _senses), graphs)
            return Timing(mean(timing.seconds for timing in timings) * tags / cores())

        ours()
        built, compared, clustered = medians(ours, partial(call, top), whispers, runs=3, warm=False)
    return Result(
        "`build --method usage`, citeulike, against similaripy + Chinese Whispers",
        built.seconds,
        "s",
        peer=compared.seconds + clustered.seconds,
        speed_up=True,
        at_least=20,
        note=f"Peak {figure(built.peak_mb)} MB; peer from {SAMPLE} of {tags:,} tags",
    )


def _edges_around(tag: int, similar) -> list[tuple[int, int, float]]:
    """The links among a tag's neighbours, without the tag itself."""
    nodes = np.setdiff1d(similar[[tag]].nonzero()[1], [tag])
    links = similar[nodes][:, nodes].tocoo()
    edges = zip(links.row.tolist(), links.col.tolist(), links.data.tolist(), strict=True)
    return [(a, b, weight) for a, b, weight in edges if a != b and weight > 0]


def _senses(edges: list[tuple[int, int, float]]) -> list[set[int]]:
    graph = nx.Graph()
    graph.add_weighted_edges_from(edges)
    chinese_whispers(graph, iterations=ITERATIONS, seed=0)
    return [tags for tags in aggregate_clusters(graph).values() if len(tags) >= SMALLEST_CLUSTER]
