"""Features and concept graphs of a caller's texts."""

import warnings
from os import PathLike

import networkx
import pandas

from difficulty.api.texts import Texts, keyed_documents
from difficulty.concepts.backends import ConceptSource
from difficulty.concepts.extraction import extract_concepts
from difficulty.features.batch import feature_rows
from difficulty.features.catalogue import feature_set
from difficulty.text.analysis import analyse


def extract_features(
    texts: Texts,
    *,
    features: str = "thesis",
    kb: str | PathLike[str] = "wordnet",
    spotlight_url: str | None = None,
    sparql_url: str | None = None,
    keyphrases: str = "topicrank",
    jobs: int = 1,
) -> pandas.DataFrame:
    """A row of features for each text, in order. `attrs["knowledge_base"]` names their source.

    The index is the keys of a mapping or a Series, and otherwise counts from 0. An undefined
    feature is NaN. A text that fails gives a warning and a row of NaN.

    >>> table = extract_features({"story": "The dog ran to the big tree."})
    >>> print(round(table.loc["story", "dale_chall"], 4))
    0.3472
    """
    names = feature_set(features)
    source = ConceptSource(str(kb), spotlight_url, sparql_url, keyphrases)
    keys, documents = keyed_documents(texts)
    rows = list(feature_rows(documents, names, source, jobs))
    for row in rows:
        if row.error:
            warnings.warn(f"Text {row.id}: {row.error}", stacklevel=2)
    index = pandas.Index(keys, name="id", tupleize_cols=False)
    table = pandas.DataFrame([row.values for row in rows], index, list(names), dtype=float)
    table.attrs["knowledge_base"] = str(source.open().knowledge_base.identity)
    return table


def concept_graph(
    text: str,
    *,
    kb: str | PathLike[str] = "wordnet",
    spotlight_url: str | None = None,
    sparql_url: str | None = None,
    keyphrases: str = "topicrank",
    directed: bool = False,
) -> networkx.Graph:
    """The neighbourhood graph of the text's top ten keyphrases.

    Nodes are entity names, with a true or false `concept`. A concept also has its `keyphrase`,
    that phrase's `start` and `end` in the text, and its TopicRank `score`.

    >>> concept_graph("Photosynthesis.").nodes["photosynthesis.n.01"]["keyphrase"]
    'Photosynthesis'
    """
    source = ConceptSource(str(kb), spotlight_url, sparql_url, keyphrases)
    extraction = extract_concepts(analyse(text), source)
    graph = extraction.graph.to_networkx(directed)
    graph.graph["knowledge_base"] = str(source.open().knowledge_base.identity)
    for concept in extraction.concepts:
        phrase = concept.keyphrase
        graph.nodes[concept.entity.name].update(
            keyphrase=phrase.text, start=phrase.start, end=phrase.end, score=phrase.score
        )
    return graph
