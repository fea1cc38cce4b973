"""The graph features, computed the slow and obvious way. The tests hold the fast ones to these."""

import math
from itertools import combinations
from statistics import fmean

import networkx as nx
import numpy as np


def reference_features(directed: nx.DiGraph, concepts: list) -> dict[str, float]:
    graph = directed.to_undirected()
    ranks = nx.pagerank(graph, tol=1e-13, max_iter=1000)
    walks = nx.subgraph_centrality(graph)
    paths = [
        nx.shortest_path_length(graph, a, b)
        for a, b in combinations(concepts, 2)
        if nx.has_path(graph, a, b)
    ]
    hubs, authorities = _hits(directed)
    return {
        "clustering_coefficient": fmean(nx.clustering(graph, concepts).values()),
        "pagerank": fmean(ranks[c] for c in concepts),
        "shortest_path": fmean(paths) if paths else math.nan,
        "connected_components": nx.number_connected_components(graph),
        "global_efficiency": nx.global_efficiency(graph),
        "local_efficiency": nx.local_efficiency(graph),
        "hits_hubs": fmean(hubs.get(c, math.nan) for c in concepts),
        "hits_authorities": fmean(authorities.get(c, math.nan) for c in concepts),
        "subgraph_centrality": math.log(fmean(walks[c] for c in concepts)),
        "s_metric": nx.s_metric(graph),
        "degree_centrality": fmean(graph.degree[c] for c in concepts),
    }


def _hits(graph: nx.DiGraph) -> tuple[dict, dict]:
    """networkx's answer where it is unique; else the limit from equal hubs, by a dense SVD."""
    if not graph.number_of_edges():
        return {}, {}
    links = nx.to_numpy_array(graph)
    left, strengths, _ = np.linalg.svd(links)
    if len(graph) > 2 and strengths[1] < 0.9 * strengths[0]:
        return nx.hits(graph, max_iter=10_000, tol=1e-14)
    leading = left[:, strengths > strengths[0] * (1 - 1e-12)]
    hubs = leading @ leading.sum(axis=0)
    return tuple(dict(zip(graph, v / v.sum(), strict=True)) for v in (hubs, links.T @ hubs))
