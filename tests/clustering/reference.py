"""cTag with networkx."""

import networkx as nx

from tests.similarity.reference import neighbours


def best_partition(graph):
    def most_valuable_edge(graph):
        betweenness = nx.edge_betweenness_centrality(graph, normalized=False)
        highest = max(betweenness.values())
        return min(tuple(sorted(e)) for e, value in betweenness.items() if value >= highest - 1e-9)

    partitions = [[set(graph)], *nx.community.girvan_newman(graph, most_valuable_edge)]
    best = max(partitions, key=lambda p: round(nx.community.modularity(graph, p, weight=None), 12))
    return {frozenset(cluster) for cluster in best}


def selection_graph(rows, tag, t1, t2, **similarity):
    graph = nx.Graph()
    for first, weight in neighbours(rows, tag, t1, **similarity):
        graph.add_edge(tag, first, similarity=weight)
        for second, weight in neighbours(rows, first, t2, **similarity):
            graph.add_edge(first, second, similarity=weight)
    return graph


def senses(rows, tag, t1, t2, **similarity):
    """Each sense's weights, by its set of tags."""
    graph = selection_graph(rows, tag, t1, t2, **similarity)
    found = {}
    for cluster in best_partition(graph) if graph else ():
        degrees = graph.subgraph(cluster).degree(weight="similarity")
        if weights := {member: degree or 1 for member, degree in degrees if member != tag}:
            total = sum(weights.values())
            found[frozenset(weights)] = {member: w / total for member, w in weights.items()}
    return found
