import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tagsense.clustering.girvan_newman import Graphs, partition
from tests.clustering.reference import best_partition


def clusters_of(graph):
    sources, targets = np.array(sorted(sorted(edge) for edge in graph.edges)).T.copy()
    labels = partition(
        Graphs(np.array([0, len(graph)]), np.array([0, len(sources)]), sources, targets)
    )
    return {frozenset(np.flatnonzero(labels == label).tolist()) for label in set(labels)}


@st.composite
def connected_graphs(draw):
    size = draw(st.integers(2, 28))
    names = draw(st.permutations(range(size)))
    graph = nx.Graph((names[n], names[draw(st.integers(0, n - 1))]) for n in range(1, size))
    extra = draw(st.lists(st.tuples(*[st.sampled_from(names)] * 2), max_size=30))
    graph.add_edges_from((a, b) for a, b in extra if a != b)
    return graph


@settings(max_examples=150)
@given(connected_graphs())
def test_matches_networkx(graph):
    assert clusters_of(graph) == best_partition(graph)


@pytest.mark.parametrize(
    "graph",
    [
        nx.karate_club_graph(),
        nx.complete_graph(6),
        nx.cycle_graph(12),
        nx.star_graph(9),
        nx.barbell_graph(5, 2),
        nx.petersen_graph(),
        nx.convert_node_labels_to_integers(nx.grid_2d_graph(4, 5)),
    ],
    ids=str,
)
def test_matches_networkx_where_ties_abound(graph, either_kernel):
    assert clusters_of(graph) == best_partition(graph)
