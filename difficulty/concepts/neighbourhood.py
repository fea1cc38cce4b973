"""The graph of section 3.2.2: concepts, the targets of their links, and every link among them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import scipy

if TYPE_CHECKING:
    import networkx


@dataclass(frozen=True, eq=False)
class Neighbourhood:
    """Nodes are numbered from 0. `directed` has a 1 for each link, and no loops."""

    directed: scipy.sparse.csr_array
    concepts: np.ndarray
    name_of: Callable[[int], str]

    @classmethod
    def from_links(
        cls,
        size: int,
        sources: np.ndarray,
        targets: np.ndarray,
        concepts: Sequence[int] | np.ndarray,
        name_of: Callable[[int], str],
    ) -> Neighbourhood:
        proper = sources != targets
        cells = (sources[proper], targets[proper])
        directed = scipy.sparse.csr_array((np.ones(len(cells[0])), cells), shape=(size, size))
        directed.data[:] = 1
        return cls(directed, np.asarray(concepts, np.int64), name_of)

    @property
    def size(self) -> int:
        return self.directed.shape[0]

    @cached_property
    def undirected(self) -> scipy.sparse.csr_array:
        both = scipy.sparse.csr_array(self.directed + self.directed.T)
        both.data[:] = 1
        return both

    @cached_property
    def degrees(self) -> np.ndarray:
        return np.diff(self.undirected.indptr).astype(np.int64)

    def to_networkx(self, directed: bool = False) -> networkx.Graph:
        """The graph with entity names as nodes; the attribute `concept` marks the concepts."""
        import networkx

        graph = networkx.DiGraph() if directed else networkx.Graph()
        names = [self.name_of(node) for node in range(self.size)]
        concepts = set(self.concepts.tolist())
        graph.add_nodes_from((name, {"concept": n in concepts}) for n, name in enumerate(names))
        links = zip(*self.directed.nonzero(), strict=True)
        graph.add_edges_from((names[source], names[target]) for source, target in links)
        return graph
