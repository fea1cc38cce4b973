"""What every linker and every knowledge base must do."""

import pytest

from difficulty.concepts.backends import ConceptSource
from difficulty.core.errors import DifficultyError
from difficulty.text.analysis import analyse

TEXT = analyse("🧬 The zorblax needs water and oxygen from the forest.")
UNKNOWN, WATER, OXYGEN, FOREST = (range(n, n + 1) for n in (2, 4, 6, 9))
HOSTILE = ["", " ", "Zorblax", "> } ?s ?p ?o . { <", "\\u003E", 'a"b', "a\nb", "\0", "\ud800", "%"]


@pytest.fixture(params=["wordnet", "snapshot", "dbpedia"])
def backend(request):
    if request.param == "dbpedia":
        return request.getfixturevalue("services").open()
    if request.param == "snapshot":
        return ConceptSource(str(request.getfixturevalue("dumps_snapshot"))).open()
    return ConceptSource().open()


@pytest.fixture
def names(backend):
    return [link.entity for link in backend.linker.link(TEXT, [WATER, OXYGEN, FOREST])]


def test_links_come_in_the_order_asked_with_none_for_an_unknown_phrase(backend):
    forest, unknown, water = backend.linker.link(TEXT, [FOREST, UNKNOWN, WATER])
    assert unknown is None
    assert "forest" in forest.entity.lower() and "water" in water.entity.lower()


def test_scores_are_in_range(backend):
    for link in backend.linker.link(TEXT, [WATER, OXYGEN, FOREST]):
        assert isinstance(link.support, int) and link.support > 0
        assert 0 < link.similarity <= 1 and 0 <= link.rank2 <= 1


def test_a_repeated_mention_gets_the_same_link(backend):
    first, second = backend.linker.link(TEXT, [WATER, WATER])
    assert first == second == backend.linker.link(TEXT, [WATER])[0]


def test_nothing_asked_gives_nothing(backend):
    assert backend.linker.link(TEXT, []) == []
    assert backend.knowledge_base.describe([]) == []
    assert backend.knowledge_base.neighbourhood([]).size == 0


def test_linked_entities_are_described_in_order(backend, names):
    asked = [names[2], "Zorblax", *names]
    entities = backend.knowledge_base.describe(asked)
    assert [entity and entity.name for entity in entities] == [names[2], None, *names]
    for entity in entities[2:]:
        assert entity.in_degree > 0 and entity.out_degree > 0
        assert entity.depth > 0 and entity.categories


def test_any_unknown_name_is_only_unknown(backend, names):
    *unknown, known = backend.knowledge_base.describe([*HOSTILE, names[0]])
    assert unknown == [None] * len(HOSTILE) and known.name == names[0]


def test_a_graph_holds_the_concepts_their_targets_and_no_loop(backend, names):
    neighbourhood = backend.knowledge_base.neighbourhood(names)
    graph = neighbourhood.to_networkx(directed=True)
    assert [neighbourhood.name_of(node) for node in neighbourhood.concepts] == names
    assert set(graph) == {*names, *(to for name in names for to in graph[name])}
    assert not neighbourhood.directed.diagonal().any()
    for entity in backend.knowledge_base.describe(names):
        assert graph.out_degree(entity.name) == entity.out_degree
        assert graph.in_degree(entity.name) <= entity.in_degree


def test_a_graph_holds_every_link_among_its_nodes(backend, names):
    base = backend.knowledge_base
    graph = base.neighbourhood(names[1:2]).to_networkx(directed=True)
    for node in sorted(graph)[:3]:
        own = base.neighbourhood([node]).to_networkx(directed=True)
        assert set(graph[node]) == set(own[node]) & set(graph)


def test_a_graph_around_an_unknown_name_is_an_error(backend):
    with pytest.raises(DifficultyError, match="has no entity 'Zorblax'"):
        backend.knowledge_base.neighbourhood(["Zorblax"])


def test_none_of_these_passes_for_dbpedia(backend):
    identity = backend.knowledge_base.identity
    assert identity.source not in ("", "DBpedia") and identity.release
