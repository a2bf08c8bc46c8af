"""Girvan-Newman partitions of many small graphs.

The edge of highest betweenness goes, again and again, and the first partition of highest
modularity is kept (the whole graph counts as one). Of edges within 1e-9 of the highest, the first
goes. The result is exact; three things make it quick on graphs that are nearly trees:

- Only the component that lost an edge is scored again.
- Hanging trees are folded into the node that they hang from, since an edge with `s` of `n` nodes
  on one side has betweenness `s * (n - s)`. Brandes' algorithm runs on the core that is left.
- It stops once no further splitting can beat the best modularity.
"""

from typing import NamedTuple

import numpy as np

from tagsense.core.arrays import Array
from tagsense.core.kernels import Kernel, subroutine

_TOLERANCE = 1e-9


class Graphs(NamedTuple):
    """Connected graphs, end to end. An edge names its two nodes by their place in its graph."""

    node_starts: Array
    edge_starts: Array
    sources: Array
    targets: Array


def partition(graphs: Graphs) -> Array:
    """Each node's cluster, as a number below the size of its graph."""
    edges = np.diff(graphs.edge_starts)
    return _partition_all.sized(20 * (edges**2).sum())(graphs)


class _Graph(NamedTuple):
    """Node `v` has the live edges `edges[starts[v]:ends[v]]`, which lead to `others[...]`."""

    starts: Array
    ends: Array
    others: Array
    edges: Array


@subroutine
def _adjacency(size: int, sources: Array, targets: Array) -> _Graph:
    starts = np.zeros(size + 1, np.int64)
    for edge in range(len(sources)):
        starts[sources[edge] + 1] += 1
        starts[targets[edge] + 1] += 1
    for node in range(size):
        starts[node + 1] += starts[node]
    ends = starts.copy()
    others = np.empty(2 * len(sources), np.int64)
    edges = np.empty(2 * len(sources), np.int64)
    for edge in range(len(sources)):
        for node, other in ((sources[edge], targets[edge]), (targets[edge], sources[edge])):
            others[ends[node]], edges[ends[node]] = other, edge
            ends[node] += 1
    return _Graph(starts, ends, others, edges)


@subroutine
def _move_last(graph: _Graph, node: int, edge: int, end: int) -> None:
    """Swaps `edge` into the slot before `end`, among the edges of `node`."""
    slot = graph.starts[node]
    while graph.edges[slot] != edge:
        slot += 1
    graph.edges[slot], graph.edges[end - 1] = graph.edges[end - 1], graph.edges[slot]
    graph.others[slot], graph.others[end - 1] = graph.others[end - 1], graph.others[slot]


@subroutine
def _flood(graph: _Graph, origin: int, marks: Array, mark: int, nodes: Array) -> int:
    """Marks the component of `origin`, lists it in `nodes` and returns its size."""
    nodes[0], marks[origin] = origin, mark
    head, size = 0, 1
    while head < size:
        for slot in range(graph.starts[nodes[head]], graph.ends[nodes[head]]):
            other = graph.others[slot]
            if marks[other] != mark:
                nodes[size], marks[other] = other, mark
                size += 1
        head += 1
    return size


@subroutine
def _score_edges(
    graph: _Graph, nodes: Array, size: int, betweenness: Array, integers: Array, reals: Array
) -> None:
    """Sets the betweenness of the edges among `nodes[:size]`, which is one component."""
    core_ends, depth, order = integers[0], integers[1], integers[2]
    parents, children, steps = integers[3], integers[4], integers[5]
    mass, paths, flow = reals[0], reals[1], reals[2]
    for position in range(size):
        node = nodes[position]
        core_ends[node], mass[node], depth[node] = graph.ends[node], 1.0, -1
        for slot in range(graph.starts[node], graph.ends[node]):
            betweenness[graph.edges[slot]] = 0.0

    for position in range(size):
        leaf = nodes[position]
        while core_ends[leaf] - graph.starts[leaf] == 1:
            stem, edge = graph.others[graph.starts[leaf]], graph.edges[graph.starts[leaf]]
            betweenness[edge] = mass[leaf] * (size - mass[leaf])
            mass[stem] += mass[leaf]
            _move_last(graph, stem, edge, core_ends[stem])
            core_ends[stem] -= 1
            core_ends[leaf] -= 1
            leaf = stem

    for position in range(size):
        source = nodes[position]
        if core_ends[source] == graph.starts[source]:
            continue
        order[0], depth[source], paths[source] = source, 0, 1.0
        head, reached, taken = 0, 1, 0
        while head < reached:
            node = order[head]
            head += 1
            below, node_paths = depth[node] + 1, paths[node]
            # What flows into a node for each shortest path to it. Each pair is met from both ends.
            flow[node] = 0.5 * mass[source] * mass[node] / node_paths
            for slot in range(graph.starts[node], core_ends[node]):
                other = graph.others[slot]
                if depth[other] < 0:
                    order[reached], depth[other], paths[other] = other, below, 0.0
                    reached += 1
                if depth[other] == below:
                    paths[other] += node_paths
                    parents[taken], children[taken], steps[taken] = node, other, graph.edges[slot]
                    taken += 1
        for step in range(taken - 1, -1, -1):
            flow[parents[step]] += flow[children[step]]
            betweenness[steps[step]] += paths[parents[step]] * flow[children[step]]
        for head in range(reached):
            depth[order[head]] = -1


@subroutine
def _rate(
    clusters: Array, count: int, sources: Array, targets: Array, inside: Array, degrees: Array
) -> tuple[int, float]:
    """The partition's modularity and the most that any finer one can have, both times 4 m²."""
    for cluster in range(count):
        inside[cluster], degrees[cluster] = 0, 0
    for edge in range(len(sources)):
        one, other = clusters[sources[edge]], clusters[targets[edge]]
        degrees[one] += 1
        degrees[other] += 1
        inside[one] += int(one == other)
    edge_worth = 4 * len(sources)
    modularity, ceiling = 0, 0.0
    for cluster in range(count):
        square = degrees[cluster] * degrees[cluster]
        modularity += edge_worth * inside[cluster] - square
        # Cutting a cluster in k loses at least k - 1 edges, and at best makes the parts equal.
        parts = 1
        while square > edge_worth * parts * (parts + 1):
            parts += 1
        ceiling += edge_worth * (inside[cluster] - parts + 1) - square / parts
    return modularity, ceiling


@subroutine
def _partition(sources: Array, targets: Array, best: Array) -> None:
    size = len(best)
    graph = _adjacency(size, sources, targets)
    betweenness = np.zeros(len(sources))
    integers = np.zeros((9, size + len(sources)), np.int64)
    reals = np.zeros((3, size))
    clusters, marks, nodes = integers[6], integers[7], integers[8]
    inside, degrees = integers[0], integers[1]

    _score_edges(graph, nodes, _flood(graph, 0, marks, 1, nodes), betweenness, integers, reals)
    count, best_modularity = 1, 0
    for mark in range(2, len(sources) + 2):
        highest = 0.0
        for edge in range(len(sources)):
            highest = max(highest, betweenness[edge])
        edge = 0
        while betweenness[edge] < highest - _TOLERANCE:
            edge += 1
        betweenness[edge] = -1.0
        for end in (sources[edge], targets[edge]):
            _move_last(graph, end, edge, graph.ends[end])
            graph.ends[end] -= 1

        for end in (sources[edge], targets[edge]):
            if marks[end] == mark:
                continue
            reached = _flood(graph, end, marks, mark, nodes)
            if marks[targets[edge]] != mark:
                for position in range(reached):
                    clusters[nodes[position]] = count
                count += 1
                modularity, ceiling = _rate(clusters, count, sources, targets, inside, degrees)
                if modularity > best_modularity:
                    best_modularity = modularity
                    for node in range(size):
                        best[node] = clusters[node]
                # Modularities are whole numbers here, so the next better one is a whole 1 higher.
                if ceiling < best_modularity + 0.5:
                    return
            _score_edges(graph, nodes, reached, betweenness, integers, reals)


@Kernel
def _partition_all(graphs: Graphs) -> Array:
    clusters = np.zeros(graphs.node_starts[-1], np.int64)
    for graph in range(len(graphs.node_starts) - 1):
        first, last = graphs.edge_starts[graph], graphs.edge_starts[graph + 1]
        if first < last:
            best = clusters[graphs.node_starts[graph] : graphs.node_starts[graph + 1]]
            _partition(graphs.sources[first:last], graphs.targets[first:last], best)
    return clusters
