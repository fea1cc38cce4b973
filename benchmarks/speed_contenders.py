"""What speed.py times. It runs this file in our environment or the peers', as NAME needs.

    python speed_contenders.py NAME GIVEN.json FOUND.json

A contender loads what it needs, and returns a function from texts to a result for each. That is
called on one other text, so that what loads lazily has loaded, and is then timed.
"""

import json
import math
import sys
import time
from itertools import combinations
from pathlib import Path
from statistics import fmean


def score(given):
    import difficulty

    scorer = difficulty.Scorer.load()
    return lambda texts: [result.score for result in scorer.score_many(texts)]


def textstat(given):
    from textstat import text_standard

    return lambda texts: [text_standard(text, float_output=True) for text in texts]


def textdescriptives(given, metrics="all", unused=()):
    import spacy
    from textdescriptives import extract_df

    pipeline = spacy.load("en_core_web_sm", disable=unused)
    pipeline.add_pipe(f"textdescriptives/{metrics}")
    return lambda texts: extract_df(pipeline.pipe(texts))["flesch_kincaid_grade"].tolist()


def textdescriptives_readability(given):
    return textdescriptives(given, "readability", ["ner", "lemmatizer"])


def features(given):
    from difficulty.concepts.backends import ConceptSource
    from difficulty.core.document import Document
    from difficulty.features.batch import compute_row  # which has no cache
    from difficulty.features.catalogue import feature_set

    names, source = feature_set("thesis"), ConceptSource(given["kb"])
    shown = names.index("global_efficiency")
    return lambda texts: [compute_row(Document("", t), names, source).values[shown] for t in texts]


def thesis_peers(given):
    import networkx
    import pke
    import spacy
    from textstat import dale_chall_readability_score

    pipeline = spacy.load("en_core_web_sm", disable=["ner", "parser"])
    pipeline.add_pipe("sentencizer")
    graphs = {given["warm_up"]: (networkx.path_graph(9, networkx.DiGraph), [0, 1])}
    for text, stored in zip(given["texts"], given["graphs"], strict=True):
        graph = networkx.DiGraph(map(tuple, stored["links"]))
        graph.add_nodes_from(stored["nodes"])
        graphs[text] = graph, stored["concepts"]

    def measure(text):
        extractor = pke.unsupervised.TopicRank()
        extractor.load_document(text, language="en", spacy_model=pipeline)
        extractor.candidate_selection()
        extractor.candidate_weighting()
        return {
            "offset": fmean(weight for _, weight in extractor.get_n_best(10)),
            "dale_chall": dale_chall_readability_score(text),
            **_graph_features(*graphs[text]),
        }

    return lambda texts: [measure(text)["global_efficiency"] for text in texts]


def _graph_features(directed, concepts):
    """With networkx's defaults. `networkx_reference.py` is more exact, and would be slower."""
    import networkx as nx

    graph = nx.Graph(directed)
    hubs, authorities = nx.hits(directed)
    by_node = {
        "clustering_coefficient": nx.clustering(graph, concepts),
        "pagerank": nx.pagerank(graph),
        "hits_hubs": hubs,
        "hits_authorities": authorities,
        "subgraph_centrality": nx.subgraph_centrality(graph),
        "degree_centrality": graph.degree,
    }
    pairs = [pair for pair in combinations(concepts, 2) if nx.has_path(graph, *pair)]
    paths = [nx.shortest_path_length(graph, *pair) for pair in pairs]
    return {name: fmean(values[c] for c in concepts) for name, values in by_node.items()} | {
        "shortest_path": fmean(paths) if paths else math.nan,
        "connected_components": nx.number_connected_components(graph),
        "global_efficiency": nx.global_efficiency(graph),
        "local_efficiency": nx.local_efficiency(graph),
        "s_metric": nx.s_metric(graph),
    }


def main(name, given_path, found_path):
    given = json.loads(Path(given_path).read_text())
    run = globals()[name](given)
    run([given["warm_up"]])
    start = time.process_time()
    results = run(given["texts"])
    seconds = time.process_time() - start
    if len(results) != len(given["texts"]) or None in results:
        raise SystemExit(f"{name} did not give a result for every text.")
    Path(found_path).write_text(json.dumps({"seconds": seconds, "results": results}))


if __name__ == "__main__":
    main(*sys.argv[1:])
