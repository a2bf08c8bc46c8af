"""The peers' side of the work. Each imports its own library, so none pays for another's."""

from itertools import chain

import numpy as np

from tagsense.core.blocks import cores
from tagsense.core.folksonomy import MIN_USES, Folksonomy


def tag_matrix(folksonomy: Folksonomy):
    """The tags that tagsense compares, by items, in the types that similaripy works in."""
    from scipy.sparse import csr_array

    starts, ids, _ = folksonomy.tag_items
    matrix = csr_array((np.ones(len(ids), np.float32), ids, starts.astype(np.int32)))
    return matrix[np.flatnonzero(folksonomy.uses >= MIN_USES)]


def similaripy_top(matrix, transpose, k: int):
    import similaripy

    # A tag is its own nearest neighbour here, so k others take k + 1.
    return similaripy.jaccard(matrix, transpose, k=k + 1, verbose=False, num_threads=cores())


def igraph_partition(edges: list[tuple[int, int]]):
    import igraph

    return igraph.Graph(edges).community_edge_betweenness(directed=False).as_clustering()


def networkx_partition(edges: list[tuple[int, int]]):
    import networkx as nx

    graph = nx.Graph(edges)
    partitions = chain([(set(graph),)], nx.community.girvan_newman(graph))
    return max(partitions, key=lambda parts: nx.community.modularity(graph, parts))
