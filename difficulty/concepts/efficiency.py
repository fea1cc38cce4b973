"""Global and local efficiency, by a breadth-first search from all sources at once.

Each node holds one bit for every source that has reached it. A step ORs the neighbours' bits, so
64 searches advance in one instruction.
"""

import numpy as np
from numba import njit


@njit(cache=True, inline="always")
def _count_bits(word: np.uint64) -> np.uint64:
    word -= (word >> np.uint64(1)) & np.uint64(0x5555555555555555)
    pairs = np.uint64(0x3333333333333333)
    word = (word & pairs) + ((word >> np.uint64(2)) & pairs)
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return (word * np.uint64(0x0101010101010101)) >> np.uint64(56)


@njit(cache=True)
def global_efficiency(starts: np.ndarray, neighbours: np.ndarray, size: int) -> float:
    """The mean of 1 / distance over all pairs, for an undirected graph in CSR form."""
    if size < 2:
        return 0.0
    reached, ahead = np.empty(size, np.uint64), np.empty(size, np.uint64)
    total = 0.0
    for first in range(0, size, 64):
        sources = min(64, size - first)
        everyone = ~np.uint64(0) >> np.uint64(64 - sources)
        for node in range(size):
            reached[node] = 0
        for source in range(sources):
            reached[first + source] = np.uint64(1) << np.uint64(source)
        for distance in range(1, size):
            found = np.uint64(0)
            for node in range(size):
                bits = reached[node]
                if bits != everyone:
                    for edge in range(starts[node], starts[node + 1]):
                        bits |= reached[neighbours[edge]]
                    found += _count_bits(bits ^ reached[node])
                ahead[node] = bits
            if found == 0:
                break
            total += found / distance
            reached, ahead = ahead, reached
    return total / (size * (size - 1))


@njit(cache=True)
def local_efficiency(starts: np.ndarray, neighbours: np.ndarray, size: int) -> float:
    """The mean, over all nodes, of the global efficiency of the graph of a node's neighbours."""
    place = np.empty(size, np.int64)
    for node in range(size):
        place[node] = -1
    inner_starts, inner = np.zeros(size + 1, np.int64), np.empty(len(neighbours) + 1, np.int64)
    total = 0.0
    for node in range(size):
        first, degree = starts[node], starts[node + 1] - starts[node]
        for member in range(degree):
            place[neighbours[first + member]] = member
        filled = 0
        for member in range(degree):
            outer = neighbours[first + member]
            for edge in range(starts[outer], starts[outer + 1]):
                # Written always and kept only if inside: a branch here is hard to predict.
                inner[filled] = place[neighbours[edge]]
                filled += inner[filled] >= 0
            inner_starts[member + 1] = filled
        if filled:
            total += global_efficiency(inner_starts, inner, degree)
        for member in range(degree):
            place[neighbours[first + member]] = -1
    return total / size
