"""The eleven graph features against networkx, on real neighbourhoods, on one core.

    python benchmarks/graph_features.py DUMP_FOLDER [--graphs 5]

Each graph is around ten random entities, drawn until it has about 600 nodes and 11,000 edges.
"""

import argparse
import bz2
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
from networkx_reference import reference_features
from threadpoolctl import threadpool_limits

from difficulty.concepts.neighbourhood import Neighbourhood
from difficulty.concepts.protocols import Identity
from difficulty.concepts.snapshot import Snapshot
from difficulty.concepts.snapshot_writer import Facts, write_snapshot
from difficulty.features.graph import MEASURES


def graphs(snapshot: Snapshot) -> Iterator[Neighbourhood]:
    generator = np.random.default_rng(0)
    # Texts mention well-linked entities far more often than others.
    weights = snapshot.arrays["in_degrees"] / snapshot.meta["totals"]["links"]
    while True:
        drawn = generator.choice(len(weights), 10, replace=False, p=weights)
        graph = snapshot.neighbourhood([snapshot.entities[number] for number in drawn.tolist()])
        if abs(graph.size - 600) < 50 and abs(graph.undirected.nnz / 2 - 11_000) < 1000:
            yield graph


def ours(graph: Neighbourhood) -> tuple[dict[str, float], float]:
    fresh = replace(graph)  # without what an earlier call cached
    start = time.process_time()
    return {name: measure(fresh) for name, measure in MEASURES.items()}, time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the graph features against networkx.")
    parser.add_argument("dumps", type=Path)
    parser.add_argument("--graphs", type=int, default=5)
    arguments = parser.parse_args()
    totals = np.zeros(2)
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        with bz2.open(arguments.dumps / "wikilinks_lang=en.ttl.bz2", "rt") as lines:
            links = ((terms[0], terms[2]) for terms in map(str.split, lines))
            write_snapshot(Facts(Identity("dumps", ""), "", links=links), Path(folder, "kb"))
        for graph in islice(graphs(Snapshot(Path(folder, "kb"))), arguments.graphs):
            found, fast = sorted((ours(graph) for _ in range(5)), key=lambda pair: pair[1])[2]
            exported = graph.to_networkx(directed=True)
            start = time.process_time()
            expected = reference_features(exported, list(map(graph.name_of, graph.concepts)))
            slow = time.process_time() - start
            error = max(abs(found[name] - expected[name]) for name in expected)
            totals += fast, slow
            print(
                f"{graph.size} nodes, {graph.undirected.nnz // 2} edges: {fast * 1000:.1f} ms "
                f"against {slow:.1f} s; largest difference {error:.0e}"
            )
    print(f"{totals[1] / totals[0]:.0f} times as fast as networkx")


if __name__ == "__main__":
    main()
