"""PageRank, HITS and subgraph centrality, from sparse products alone."""

from __future__ import annotations

import numpy as np
import scipy

_DAMPING = 0.85
_NEGLIGIBLE = 1e-10
# Gauss quadrature with this many points is exact for polynomials of twice the degree.
_QUADRATURE_POINTS = 32


def pagerank(adjacency: scipy.sparse.csr_array) -> np.ndarray:
    """PageRank on an undirected graph. An isolated node passes its rank to every node."""
    size = adjacency.shape[0]
    degrees = np.diff(adjacency.indptr)
    passed = _DAMPING / np.maximum(degrees, 1)
    ranks = (degrees + 1) / (degrees + 1).sum()
    while True:
        before, ranks = ranks, adjacency @ (ranks * passed)
        ranks += (1 - ranks.sum()) / size
        if np.abs(ranks - before).sum() < _NEGLIGIBLE:
            return ranks


def hits(links: scipy.sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    """Hub and authority scores, each summing to 1, for a graph with at least one link.

    They are the limit of Kleinberg's iteration from equal hub scores, which is unique even where
    the leading singular vector is not. Lanczos finds that limit in a few steps, also when two
    components nearly tie and the iteration itself would take thousands.
    """
    backward = scipy.sparse.csr_array(links.T)
    start = backward @ np.ones(links.shape[0])
    basis = [start / np.linalg.norm(start)]
    diagonal: list[float] = []
    off_diagonal: list[float] = []
    while True:
        vector = backward @ (links @ basis[-1])
        diagonal.append(vector @ basis[-1])
        known = np.array(basis)
        for _ in range(2):
            vector -= (known @ vector) @ known
        length = float(np.linalg.norm(vector))
        values, vectors = scipy.linalg.eigh_tridiagonal(diagonal, off_diagonal, check_finite=False)
        if length * abs(vectors[-1, -1]) < _NEGLIGIBLE * values[-1]:
            break
        off_diagonal.append(length)
        basis.append(vector / length)
    authorities = np.abs(vectors[:, -1] @ known)
    hubs = links @ authorities
    return hubs / hubs.sum(), authorities / authorities.sum()


def log_subgraph_centrality(adjacency: scipy.sparse.csr_array, nodes: np.ndarray) -> np.ndarray:
    """The logarithm of these nodes' diagonal entries of exp(A), by Lanczos quadrature."""
    steps = min(_QUADRATURE_POINTS, adjacency.shape[0])
    vectors = np.zeros((adjacency.shape[0], len(nodes)))
    vectors[nodes, np.arange(len(nodes))] = 1
    previous, lengths = np.zeros_like(vectors), np.zeros(len(nodes))
    tridiagonal = np.zeros((len(nodes), steps + 1, steps + 1))
    for step in range(steps):
        ahead = adjacency @ vectors - lengths * previous
        tridiagonal[:, step, step] = overlaps = np.einsum("ij,ij->j", ahead, vectors)
        ahead -= overlaps * vectors
        lengths = np.sqrt(np.einsum("ij,ij->j", ahead, ahead))
        lengths[lengths < _NEGLIGIBLE] = 0
        tridiagonal[:, step + 1, step] = lengths
        previous, vectors = vectors, ahead / np.where(lengths > 0, lengths, np.inf)
    values, eigenvectors = np.linalg.eigh(tridiagonal[:, :steps, :steps])
    largest = values[:, -1:]
    return largest[:, 0] + np.log((eigenvectors[:, 0] ** 2 * np.exp(values - largest)).sum(axis=1))
