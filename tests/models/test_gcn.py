import math
import random
import subprocess
import sys

import numpy as np
import pytest
import wordfreq

from difficulty.models import gcn, word_graph
from difficulty.models.gcn import word_shape

EASY = ["I like my dog.", "We go home now.", "It is a big cat.", "My cat is at home."]
HARD = ["Allosteric inhibition attenuates catalysis.", "Epistemic humility precludes dogmatism."]


@pytest.fixture(scope="module")
def training(neural):
    from difficulty.models import gcn_training

    return gcn_training


@pytest.fixture(scope="module")
def lesson(training):
    labelled = [(text, (0,)) for text in EASY] + [(text, (5, 4)) for text in HARD]
    settings = training.Settings(learning_rate=0.02, hidden=16, embedding=8, epochs=80)
    return training.LabelledPassages.of(labelled), {"dog": 0, "dogmatism": 5}, settings


def test_edges_are_tf_idf_and_positive_pmi(monkeypatch):
    monkeypatch.setattr(word_graph, "_WINDOWS_AT_LEAST", 1)
    passages = [["a", "b", "a"], ["c", "d"], ["a", "c"]]
    graph = word_graph.build_graph(passages, [], lambda words: np.zeros((len(words), 1)), window=2)
    edges = graph.edges.toarray()
    # Four windows: ab, ba, cd, ac.
    assert edges[0, 1] == pytest.approx(math.log((2 / 4) / (3 / 4 * 2 / 4)))
    assert edges[0, 2] == 0
    assert edges[0, 4] == pytest.approx(2 * math.log(4 / 2))
    assert (edges == edges.T).all()
    roots = np.sqrt(graph.degrees)
    assert graph.normalised() @ roots == pytest.approx(roots)


def test_attaching_a_passage_equals_convolving_the_graph_with_it(training, lesson, tmp_path):
    labelled, levels, settings = lesson
    network = training.fit(labelled, [], levels, ["zebra"], settings, seed=0)
    training.save(network, tmp_path / "gcn", by_sentence=True)
    graph, passage = network.graph, ["my", "zebra", "is", "my", "dog"]
    counts = gcn.count_words([passage], {word: n for n, word in enumerate(graph.words)})
    idf = np.log(7 / (graph.counts > 0).sum(axis=0).clip(1))
    edges = np.pad(graph.edges.toarray(), (0, 1))
    edges[-1, : len(idf)] = edges[: len(idf), -1] = counts.toarray()[0] * idf
    edges += np.eye(len(edges))
    adjacency = edges / np.sqrt(np.outer(edges.sum(axis=0), edges.sum(axis=0)))
    words, passages = graph.inputs()
    passages = np.vstack([passages, gcn.passage_inputs(counts, graph.embeddings)])
    weights = {name: value.numpy().T for name, value in network.state_dict().items()}
    of_words, of_passages = np.split(weights["first.weight"], [words.shape[1]])
    hidden = (
        adjacency @ np.vstack([words @ of_words, passages @ of_passages]) + weights["first.bias"]
    )
    hidden = adjacency @ hidden.clip(0) @ weights["second.weight"] + weights["second.bias"]
    logits = hidden[-1].clip(0) @ weights["passage_head.weight"] + weights["passage_head.bias"]
    found = np.log(gcn.CefrNetwork(tmp_path / "gcn").probabilities([passage])[0])
    # The stored embeddings have eight bits.
    assert found - found.mean() == pytest.approx(logits - logits.mean(), abs=0.05)


def test_the_transductive_mode_labels_texts_in_its_graph(training, lesson):
    texts = ["My dog is big. We like it.", "Dogmatism attenuates epistemic humility."]
    easy, hard = training.transductive_levels(texts, *lesson, seed=0)
    assert easy > 4 and hard < 2
    assert training.transductive_levels(texts, *lesson, seed=0) == [easy, hard]


def test_a_passage_is_not_changed_by_those_scored_with_it():
    passages = [["the", "dog", "ran"], ["the", "zorblax", "precludes", "dog"]]
    alone = np.vstack([gcn.shipped_gcn().probabilities([passage]) for passage in passages])
    assert gcn.shipped_gcn().probabilities(passages) == pytest.approx(alone)


def test_features_need_no_torch():
    script = "import sys, difficulty; difficulty.extract_features('A cat.'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert {b"torch", b"textblob", b"textstat", b"sklearn"}.isdisjoint(modules.split())


def test_a_words_frequency_is_the_one_that_wordfreq_gives():
    words = random.Random(0).sample(sorted(wordfreq.get_frequency_dict("en")), 2000)
    for word in [*words, "zorblax", "well-known", "3.50"]:
        assert word_shape(word)[1] == wordfreq.zipf_frequency(word, "en") - 4, word
