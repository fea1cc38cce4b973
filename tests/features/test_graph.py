import networkx as nx
import numpy as np
import pytest
from networkx_reference import reference_features

from difficulty.concepts.neighbourhood import Neighbourhood
from difficulty.features.graph import MEASURES


def directed(*parts):
    return nx.disjoint_union_all([nx.DiGraph(part) for part in parts])


def star(leaves):
    return nx.DiGraph((0, leaf) for leaf in range(1, leaves + 1))


def check(graph, concepts):
    sources, targets = np.array(graph.edges, int).reshape(-1, 2).T
    ours = Neighbourhood.from_links(len(graph), sources, targets, concepts, int)
    found = {name: measure(ours) for name, measure in MEASURES.items()}
    assert found == pytest.approx(reference_features(graph, concepts), abs=1e-6, nan_ok=True)


@pytest.mark.parametrize(
    ("graph", "concepts"),
    [
        pytest.param(directed(nx.empty_graph(1)), [0], id="one node"),
        pytest.param(directed(nx.empty_graph(4)), [0, 1, 2, 3], id="no edges"),
        pytest.param(star(1), [0, 1], id="one edge"),
        pytest.param(star(200), [0], id="star"),
        pytest.param(directed(nx.star_graph(20)), [0, 3], id="star linked both ways"),
        pytest.param(directed(star(9), star(9)), [0, 10], id="equal stars"),
        pytest.param(directed(star(150), star(149)), [151], id="nearly equal stars"),
        pytest.param(directed(star(70), nx.empty_graph(2), star(3)), [0, 71, 73], id="isolated"),
        pytest.param(directed(nx.path_graph(130)), [0, 64, 129], id="long path"),
        pytest.param(directed(nx.complete_graph(30), star(4)), [0, 30], id="clique"),
    ],
)
def test_features_match_networkx_on_awkward_graphs(graph, concepts):
    check(graph, concepts)


@pytest.mark.parametrize("seed", range(40))
def test_features_match_networkx_on_random_graphs(seed):
    generator = np.random.default_rng(seed)
    parts = [
        nx.gnp_random_graph(size, generator.uniform(0, 8 / (size + 7)), generator, directed=True)
        for size in generator.integers(1, 75, generator.integers(1, 4)).tolist()
    ]
    graph = directed(*parts)
    check(graph, generator.permutation(len(graph))[: generator.integers(1, 11)].tolist())


def test_subgraph_centrality_survives_where_the_exponential_overflows():
    size = 800
    sources, targets = np.triu_indices(size, 1)
    clique = Neighbourhood.from_links(size, sources, targets, [0], int)
    assert MEASURES["subgraph_centrality"](clique) == pytest.approx(size - 1 - np.log(size))
