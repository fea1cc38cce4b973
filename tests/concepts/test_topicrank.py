import random
from itertools import combinations, product

import networkx as nx
import pytest

from difficulty.concepts import topicrank as module
from difficulty.concepts.topicrank import topicrank
from difficulty.text.analysis import analyse


def phrases(text):
    return [keyphrase.text for keyphrase in topicrank(analyse(text))]


def test_the_example_worked_by_hand():
    found = topicrank(analyse("cell membrane , water , membrane"))
    assert {k.text: k.score for k in found} == pytest.approx({"cell membrane": 0.5, "water": 0.5})


def test_offsets_point_at_the_first_occurrence():
    text = "🧬 The cell\nmembrane is in water. A membrane is in the water."
    found = topicrank(analyse(text))
    assert {(k.start, text[k.start : k.end]) for k in found} == {
        (6, "cell\nmembrane"),
        (26, "water"),
    }


def test_no_candidate_and_one_candidate():
    assert phrases("Go away now.") == []
    assert [k.score for k in topicrank(analyse("Photosynthesis."))] == [1]


def test_a_phrase_with_a_stop_word_or_a_lone_letter_is_dropped_whole():
    assert phrases("There are many animals, vitamin C and oxygen.") == ["oxygen"]


@pytest.mark.parametrize("seed", range(15))
def test_scores_equal_pagerank_on_the_graph_of_all_pairs(seed):
    generator = random.Random(seed)
    topics, position = [[] for _ in range(generator.randrange(2, 9))], 0
    weights = [40, *[1] * (len(topics) - 1)]
    for topic in [*topics, *generator.choices(topics, weights, k=generator.randrange(200))]:
        topic.append(range(position, position + generator.randrange(1, 4)))
        position = topic[-1].stop + generator.randrange(4)
    graph = nx.Graph()
    for a, b in combinations(range(len(topics)), 2):
        gaps = (max(x[0] - y[-1], y[0] - x[-1]) for x, y in product(topics[a], topics[b]))
        graph.add_edge(a, b, weight=sum(1 / gap for gap in gaps))
    expected = nx.pagerank(graph)
    assert module._rank(topics, position) == pytest.approx(
        [expected[t] for t in range(len(topics))]
    )


def test_in_a_long_text_rare_phrases_join_the_topics_of_frequent_ones(monkeypatch):
    text = "The membrane is in water. " * 3 + "A thin membrane is in salt water or in a forest."
    exact = topicrank(analyse(text))
    monkeypatch.setattr(module, "_CLUSTERED_AT_MOST", 2)
    found = topicrank(analyse(text))
    assert {k.text: k.score for k in found} == pytest.approx({k.text: k.score for k in exact})
    assert len(found) == 3
