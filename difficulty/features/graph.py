"""Measures of the neighbourhood graph, by networkx's definitions. All need a concept."""

from collections.abc import Callable
from functools import lru_cache, wraps

import numpy as np
import scipy

from difficulty.concepts import spectral
from difficulty.concepts.neighbourhood import Neighbourhood
from difficulty.features.declaration import NAN, Direction, Family, mean
from difficulty.features.evidence import Evidence

GRAPH = Family("graph", "knowledge")
Measure = Callable[[Neighbourhood], float]
MEASURES: dict[str, Measure] = {}


def _measure(wording: str, hypothesis: Direction) -> Callable[[Measure], Measure]:
    def declare(measure: Measure) -> Measure:
        @wraps(measure)
        def compute(evidence: Evidence) -> float:
            graph = evidence.extraction.graph
            return float(measure(graph)) if graph.size else NAN

        GRAPH.feature(wording, hypothesis)(compute)
        MEASURES[measure.__name__] = measure
        return measure

    return declare


@_measure("How tightly the concepts' neighbours link to one another", "harder")
def clustering_coefficient(graph: Neighbourhood) -> float:
    """Equation 3.10, over the concepts, as Table 3.1 has it."""
    rows, degrees = graph.undirected[graph.concepts], graph.degrees[graph.concepts]
    closed = ((rows @ graph.undirected) * rows).sum(axis=1)
    return np.mean(closed / np.maximum(degrees * (degrees - 1), 1))


@_measure("How central the concepts are, by PageRank", "easier")
def pagerank(graph: Neighbourhood) -> float:
    """Equation 3.8."""
    return spectral.pagerank(graph.undirected)[graph.concepts].mean()


@_measure("How many steps apart the concepts are", "harder")
def shortest_path(graph: Neighbourhood) -> float:
    """Equation 3.9, over the pairs of concepts that are connected. Undefined without one."""
    distances = scipy.sparse.csgraph.dijkstra(
        graph.undirected, indices=graph.concepts, unweighted=True
    )
    between = distances[:, graph.concepts]
    return mean(between[np.isfinite(between) & (between > 0)].tolist())


@_measure("Separate islands of concepts", "harder")
def connected_components(graph: Neighbourhood) -> float:
    """The number of components of the whole graph."""
    return scipy.sparse.csgraph.connected_components(
        graph.undirected, directed=False, return_labels=False
    )


@_measure("How short the paths are across the graph", "easier")
def global_efficiency(graph: Neighbourhood) -> float:
    """The mean of 1 / distance over all pairs of nodes (Latora and Marchiori)."""
    from difficulty.concepts import efficiency  # numba takes a second to load

    return efficiency.global_efficiency(*_lists(graph))


@_measure("How well a node's neighbours stay connected without it", "easier")
def local_efficiency(graph: Neighbourhood) -> float:
    """The mean, over all nodes, of the global efficiency of a node's neighbours.

    This is Table 3.1's wording and that of the cited source. The thesis's prose instead removes
    all the concepts at once.
    """
    from difficulty.concepts import efficiency

    return efficiency.local_efficiency(*_lists(graph))


@_measure("How much the concepts point to authorities, by HITS", "easier")
def hits_hubs(graph: Neighbourhood) -> float:
    """On the directed links, since hubs equal authorities otherwise. Undefined without a link."""
    return _hits(graph)[0]


@_measure("How much hubs point to the concepts, by HITS", "easier")
def hits_authorities(graph: Neighbourhood) -> float:
    """On the directed links. Undefined without a link."""
    return _hits(graph)[1]


@_measure("Closed walks through the concepts, as a logarithm", "easier")
def subgraph_centrality(graph: Neighbourhood) -> float:
    """The logarithm of equation 3.12, which would overflow."""
    logarithms = spectral.log_subgraph_centrality(graph.undirected, graph.concepts)
    return np.logaddexp.reduce(logarithms) - np.log(len(logarithms))


@_measure("How much well-linked nodes link to one another", "easier")
def s_metric(graph: Neighbourhood) -> float:
    """The sum over edges of the product of the two degrees (Li et al.)."""
    return graph.degrees @ (graph.undirected @ graph.degrees) / 2


@_measure("Edges of the concepts in the graph", "easier")
def degree_centrality(graph: Neighbourhood) -> float:
    """Equation 3.11: a plain count, which networkx would divide by n - 1."""
    return graph.degrees[graph.concepts].mean()


def _lists(graph: Neighbourhood) -> tuple[np.ndarray, np.ndarray, int]:
    # One integer type, so that each kernel is compiled once.
    adjacency = graph.undirected
    return adjacency.indptr.astype(np.int64), adjacency.indices.astype(np.int64), graph.size


@lru_cache(maxsize=1)
def _hits(graph: Neighbourhood) -> tuple[float, float]:
    if not graph.directed.nnz:
        return NAN, NAN
    hubs, authorities = spectral.hits(graph.directed)
    return hubs[graph.concepts].mean(), authorities[graph.concepts].mean()
