"""Girvan-Newman partitions of many small graphs.

The edge of highest betweenness goes, again and again, and the first partition of highest
modularity is kept (the whole graph counts as one). Of edges within 1e-9 of the highest, the first
goes. The result is exact; these things make it quick on graphs that are nearly trees:

- Shortest paths cross a biconnected block through its cut nodes, so each block is scored alone,
  with every node standing for all that hangs from it. A bridge needs no search at all.
- Only the block that lost an edge is scored again. When a bridge goes, each block has just one
  node that stands for fewer, so one search from it gives the paths to take away.
- It stops once no further splitting can beat the best modularity.
"""

from typing import NamedTuple

import numpy as np

from tagsense.core.arrays import Array
from tagsense.core.kernels import Kernel, in_place, subroutine

_TOLERANCE = 1e-9
_BRIDGE = -1
_UNSEEN = 1 << 30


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
    starts = np.zeros(size + 1, np.uint32)
    for edge in range(len(sources)):
        starts[sources[edge] + 1] += 1
        starts[targets[edge] + 1] += 1
    for node in range(size):
        starts[node + 1] += starts[node]
    ends = starts.copy()
    others = np.empty(2 * len(sources), np.uint32)
    edges = np.empty(2 * len(sources), np.uint32)
    for edge in range(len(sources)):
        for node, other in ((sources[edge], targets[edge]), (targets[edge], sources[edge])):
            others[ends[node]], edges[ends[node]] = other, edge
            ends[node] += 1
    return _Graph(starts, ends, others, edges)


class _Work(NamedTuple):
    """One graph's state, and room to work, allocated once."""

    betweenness: Array
    blocks: Array  # for each edge: an edge that names its block, or _BRIDGE
    # The depth-first search for blocks, by node.
    entered: Array
    low: Array
    cursor: Array
    below: Array  # the size of its subtree
    mass: Array  # itself and what hangs from it alone
    path: Array
    pending: Array
    # The block being scored, with its nodes renumbered from 0.
    local: Array
    block: _Graph
    depth: Array
    order: Array
    steps: Array
    origins: Array
    paths: Array
    flow: Array
    weights: Array
    carried: Array


@subroutine
def _allocate(nodes: int, edges: int) -> _Work:
    # Unsigned, so that numba need not allow for negative indices.
    whole: Array = np.zeros((13, nodes + 2 * edges), np.uint32)
    real: Array = np.zeros((6, nodes + 2 * edges))
    return _Work(
        betweenness=real[0],
        blocks=np.zeros(edges, np.int64),
        entered=whole[0],
        low=whole[1],
        cursor=whole[2],
        below=whole[3],
        mass=real[1],
        path=whole[4],
        pending=whole[5],
        local=np.full(nodes, _UNSEEN, np.uint32),
        block=_Graph(whole[6], whole[6][1:], whole[7], whole[8]),
        depth=whole[9],
        order=whole[10],
        steps=whole[11],
        origins=whole[12],
        paths=real[2],
        flow=real[3],
        weights=real[4],
        carried=real[5],
    )


@in_place
def _remove(graph: _Graph, node: int, edge: int) -> None:
    slot, last = graph.starts[node], graph.ends[node] - 1
    while graph.edges[slot] != edge:
        slot += 1
    graph.edges[slot], graph.others[slot] = graph.edges[last], graph.others[last]
    graph.ends[node] = last


@in_place
def _relabel(graph: _Graph, origin: int, clusters: Array, cluster: int, queue: Array) -> int:
    """Moves the component of `origin` to a new cluster, and returns its size."""
    queue[0], clusters[origin] = origin, cluster
    head, size = 0, 1
    while head < size:
        for slot in range(graph.starts[queue[head]], graph.ends[queue[head]]):
            other = graph.others[slot]
            queue[size] = other
            size += int(clusters[other] != cluster)
            clusters[other] = cluster
        head += 1
    return size


@in_place
def _score_block(graph: _Graph, members: Array, lost: int, work: _Work) -> None:
    """Brandes' algorithm, with each node counted `work.weights` times. Branches cost most here.

    If `lost` nodes were cut from the last member, it only takes away their paths.
    """
    block, depth, order, paths, flow = work.block, work.depth, work.order, work.paths, work.flow
    size, filled = len(members), 0
    for node in range(size):
        work.local[members[node]] = node
    for node in range(size):
        for slot in range(graph.starts[members[node]], graph.ends[members[node]]):
            block.others[filled] = work.local[graph.others[slot]]
            block.edges[filled], work.origins[filled] = graph.edges[slot], node
            filled += int(block.others[filled] != _UNSEEN)
        block.ends[node] = filled
    for node in range(size):
        work.local[members[node]] = _UNSEEN
    for edge in block.edges[: 0 if lost else filled]:
        work.betweenness[edge], work.blocks[edge] = 0.0, block.edges[0]

    others, origins, steps, carried = block.others, work.origins, work.steps, work.carried
    for slot in range(filled):
        carried[slot] = 0.0
    # A pair is counted from its later node, so a search ends with the level of its last target.
    for source in range(size - 1 if lost else 1, size):
        sent = -lost if lost else work.weights[source]
        for node in range(size):
            depth[node], paths[node], flow[node] = _UNSEEN, 0.0, 0.0
        order[0], depth[source], paths[source] = source, 0, 1.0
        head, reached, taken, found, next_depth = 0, 1, 0, 0, 0
        while found < source or depth[order[head]] < next_depth:
            node = order[head]
            head += 1
            next_depth = depth[node] + 1
            for slot in range(block.starts[node], block.ends[node]):
                other = others[np.uint32(slot)]
                other_depth = depth[other]
                order[np.uint32(reached)], steps[np.uint32(taken)] = other, slot
                reached += int(other_depth == _UNSEEN)
                found += int((other_depth == _UNSEEN) & (other < source))
                taken += int(other_depth >= next_depth)
                depth[other] = min(other_depth, next_depth)
        for slot in steps[:taken]:
            paths[others[slot]] += paths[origins[slot]]
        # What flows into a node for each shortest path to it.
        for node in range(source):
            flow[node] = sent * work.weights[node] / paths[node]
        for step in range(taken - 1, -1, -1):
            slot = steps[np.uint32(step)]
            parent, onward = origins[slot], flow[others[slot]]
            flow[parent] += onward
            carried[slot] += paths[parent] * onward
    for slot in range(filled):
        work.betweenness[block.edges[slot]] += carried[slot]


@in_place
def _score_component(
    graph: _Graph, root: int, size: int, changed: int, lost: int, work: _Work
) -> None:
    """Finds the blocks, as Hopcroft and Tarjan do, and scores those cut from the block `changed`.

    A bridge that took `lost` nodes from `root` changes them all.
    """
    entered, low, cursor = work.entered, work.low, work.cursor
    path, pending = work.path, work.pending
    for node in range(len(work.local)):
        entered[node], cursor[node] = 0, graph.starts[node]
        work.below[node], work.mass[node] = 1, 1.0
    path[0], entered[root] = root, 1
    level, clock, waiting = 0, 1, 0
    while level > 0 or cursor[root] < graph.ends[root]:
        node = path[level]
        if cursor[node] < graph.ends[node]:
            other = graph.others[cursor[node]]
            cursor[node] += 1
            if entered[other]:
                low[node] = min(low[node], entered[other])
            else:
                level, clock = level + 1, clock + 1
                path[level] = pending[waiting] = other
                entered[other] = low[other] = clock
                waiting += 1
            continue

        level -= 1
        parent = path[level]
        work.below[parent] += work.below[node]
        low[parent] = min(low[parent], low[node])
        if low[node] < entered[parent]:
            continue
        end = waiting
        while pending[waiting - 1] != node:
            waiting -= 1
        waiting -= 1
        inside, edge = float(work.below[node]), graph.edges[cursor[parent] - 1]
        work.mass[parent] += inside
        if end - waiting == 1:
            work.betweenness[edge], work.blocks[edge] = inside * (size - inside), _BRIDGE
        elif changed == _BRIDGE or work.blocks[edge] == changed:
            for place in range(waiting, end):
                work.weights[place - waiting] = work.mass[pending[place]]
            pending[end], work.weights[end - waiting] = parent, size - inside
            _score_block(graph, pending[waiting : end + 1], lost, work)


@in_place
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
    graph, work = _adjacency(len(best), sources, targets), _allocate(len(best), len(sources))
    clusters, sizes = np.zeros(len(best), np.int64), np.zeros(len(best), np.int64)
    count, best_modularity, sizes[0] = 1, 0, len(best)
    inside, degrees = np.zeros(len(best), np.int64), np.zeros(len(best), np.int64)
    _score_component(graph, sources[0], sizes[0], _BRIDGE, 0, work)
    for _ in range(len(sources)):
        edge = _busiest(work.betweenness[: len(sources)])
        source, target, block = sources[edge], targets[edge], work.blocks[edge]
        work.betweenness[edge] = -1.0
        _remove(graph, source, edge)
        _remove(graph, target, edge)
        if block == _BRIDGE:
            sizes[count] = _relabel(graph, target, clusters, count, work.order)
            sizes[clusters[source]] -= sizes[count]
            count += 1
            modularity, ceiling = _rate(clusters, count, sources, targets, inside, degrees)
            if modularity > best_modularity:
                best_modularity = modularity
                for node in range(len(best)):
                    best[node] = clusters[node]
            # Modularities are whole numbers here, so the next better one is a whole 1 higher.
            if ceiling < best_modularity + 0.5:
                return
            stayed, left = sizes[clusters[source]], sizes[clusters[target]]
            _score_component(graph, target, left, block, stayed, work)
            _score_component(graph, source, stayed, block, left, work)
        else:
            _score_component(graph, source, sizes[clusters[source]], block, 0, work)


@in_place
def _busiest(betweenness: Array) -> int:
    highest, edge = 0.0, 0
    for value in betweenness:
        highest = max(highest, value)
    while betweenness[edge] < highest - _TOLERANCE:
        edge += 1
    return edge


@Kernel
def _partition_all(graphs: Graphs) -> Array:
    clusters = np.zeros(graphs.node_starts[-1], np.int64)
    for graph in range(len(graphs.node_starts) - 1):
        first, last = graphs.edge_starts[graph], graphs.edge_starts[graph + 1]
        if first < last:
            best = clusters[graphs.node_starts[graph] : graphs.node_starts[graph + 1]]
            _partition(graphs.sources[first:last], graphs.targets[first:last], best)
    return clusters
