"""The cTag method: a tag's senses are the clusters of the graph of its neighbours."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from tagsense.clustering.girvan_newman import Graphs, partition
from tagsense.core.arrays import Array, Rows, starts_of
from tagsense.core.blocks import Progress, map_blocks
from tagsense.core.folksonomy import Folksonomy
from tagsense.core.scorers import score_senses
from tagsense.core.senses import SenseTable
from tagsense.similarity.neighbours import Measure, Neighbours
from tagsense.v1.common_pb2 import Configuration
from tagsense.v1.contextualisation_pb2 import SCORER_COSINE


class TagGraphs(NamedTuple):
    """One graph for each tag. Nodes are in tag order, and edges in the order of their nodes."""

    tags: Array
    shape: Graphs
    nodes: Array  # each node's tag
    weights: Array  # each edge's similarity

    def ends(self) -> tuple[Array, Array]:
        """Each edge's two nodes, by their place among all the graphs' nodes."""
        offsets = np.repeat(self.shape.node_starts[:-1], np.diff(self.shape.edge_starts))
        return self.shape.sources + offsets, self.shape.targets + offsets


def build(
    folksonomy: Folksonomy, configuration: Configuration
) -> Generator[Progress, None, SenseTable]:
    t1, t2 = configuration.t1, configuration.t2
    neighbours = yield from Measure(folksonomy, configuration.similarity).top_of_all(max(t1, t2))
    parts = yield from map_blocks(
        "Finding senses",
        lambda tags: find_senses(folksonomy, select_graphs(tags, neighbours, t1, t2)),
        neighbours.tags,
        256,
    )
    return SenseTable.stack(parts)


def select_graphs(tags: Array, neighbours: Neighbours, t1: int, t2: int) -> TagGraphs:
    """Joins each tag to its T1 neighbours, and each of those to its own T2. No other edge."""
    first = neighbours.rows.take(np.searchsorted(neighbours.tags, tags), t1)
    second = neighbours.rows.take(np.searchsorted(neighbours.tags, first.ids), t2)
    owners, via = first.owners(), second.owners()
    graphs = np.concatenate([np.arange(len(tags)), owners, owners[via]])
    named = np.concatenate([tags, first.ids, second.ids])

    # A node is its graph and its tag in one number, and an edge its two nodes.
    nodes, node_of = np.unique(graphs << 32 | named, return_inverse=True)
    ends = node_of[np.concatenate([owners, len(tags) + via])], node_of[len(tags) :]
    edges, edge_of = np.unique(np.minimum(*ends) << 32 | np.maximum(*ends), return_inverse=True)
    node_starts = np.searchsorted(nodes >> 32, np.arange(len(tags) + 1))
    edge_starts = np.searchsorted(edges >> 32, node_starts)
    offsets = np.repeat(node_starts[:-1], np.diff(edge_starts))
    shape = Graphs(
        node_starts, edge_starts, (edges >> 32) - offsets, (edges & 0xFFFFFFFF) - offsets
    )
    weights = np.empty(len(edges))
    weights[edge_of] = np.concatenate([first.values, second.values])  # alike from either end
    return TagGraphs(tags, shape, (nodes & 0xFFFFFFFF).astype(np.int32), weights)


def find_senses(folksonomy: Folksonomy, graphs: TagGraphs) -> SenseTable:
    node_starts = graphs.shape.node_starts
    owners = np.repeat(np.arange(len(graphs.tags)), np.diff(node_starts))
    clusters = partition(graphs.shape) + node_starts[owners]

    sources, targets = graphs.ends()
    inside = np.tile(graphs.weights * (clusters[sources] == clusters[targets]), 2)
    strengths = np.bincount(np.concatenate([sources, targets]), inside, len(clusters)).round(10)
    strengths = np.where(strengths > 0, strengths, 1.0)  # a tag alone is all of its cluster

    members = np.flatnonzero(graphs.nodes != graphs.tags[owners])
    uses, homes = folksonomy.uses[graphs.nodes[members]], clusters[members]
    # By cluster, strength, then uses. Each key starts with the cluster, so it is nearly in order.
    members = members[np.lexsort(((homes << 32) - uses, homes - 1j * strengths[members]))]
    sizes = np.bincount(homes)
    senses = Rows(starts_of(sizes[sizes > 0]), graphs.nodes[members], strengths[members])
    heads = members[senses.starts[:-1]]
    table = SenseTable(
        keys=graphs.tags,
        starts=starts_of(np.bincount(owners[heads], minlength=len(graphs.tags))),
        items=np.zeros(len(heads), np.int64),
        labels=graphs.nodes[heads],
        members=senses._replace(values=senses.values / senses.sums()[senses.owners()]),
    )
    return _ranked_by_share(folksonomy, table)


def _ranked_by_share(folksonomy: Folksonomy, table: SenseTable) -> SenseTable:
    """Counts the items that resolve to each sense, as `resolve` does by default."""
    tag_items = folksonomy.tag_items.take(table.keys)
    rows = tag_items.owners()
    profiles, tag_count = folksonomy.item_tags, len(folksonomy.tags)
    scores = score_senses(
        table, table.keys[rows], profiles, tag_items.ids, tag_count, SCORER_COSINE
    )
    chosen = (table.starts[rows] + scores.best)[scores.informed]
    resolved = np.bincount(chosen, minlength=len(table.items))
    silent = np.bincount(rows[~scores.informed], minlength=len(table.keys))
    return table.ranked(resolved, silent)[0]
