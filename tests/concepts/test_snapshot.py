import random

import networkx as nx
import pytest

from difficulty.concepts import snapshot_writer
from difficulty.concepts.protocols import Entity, Identity
from difficulty.concepts.snapshot import WORDNET, Snapshot
from difficulty.core.locations import SHIPPED


@pytest.fixture(params=["written now", "version 1"])
def snapshot(request, small_snapshot, stored):
    return Snapshot(small_snapshot if request.param == "written now" else stored / "snapshot-1.kb")


def test_loops_repeats_and_redirect_pages_are_not_links(snapshot):
    assert snapshot.describe(["Cell_(biology)", "H2O", "Loop", "Nowhere"]) == [
        Entity("Cell_(biology)", 2, 2, 2, frozenset({"Biology", "Science"})),
        Entity("Water", 2, 0, 1, frozenset({"Science", "Root"})),
        None,
        None,
    ]


def test_the_abstract_chooses_the_category_and_an_island_has_no_depth(snapshot):
    assert [entity.depth for entity in snapshot.describe(["Émile", "Prison_cell"])] == [3, None]


def test_a_neighbourhood_is_the_subgraph_on_concepts_and_their_targets(tmp_path, monkeypatch):
    monkeypatch.setattr(snapshot_writer, "_CHUNK", 64)
    generator = random.Random(0)
    whole = nx.relabel_nodes(nx.gnm_random_graph(300, 2000, 0, directed=True), "é{}".format)
    facts = snapshot_writer.Facts(Identity("Random", "1"), "", links=[*whole.edges] * 2)
    snapshot_writer.write_snapshot(facts, tmp_path / "kb")
    for _ in range(20):
        concepts = generator.sample(sorted(whole), generator.randrange(11))
        expected = whole.subgraph({*concepts, *(to for c in concepts for to in whole[c])})
        found = Snapshot(tmp_path / "kb").neighbourhood(concepts).to_networkx(directed=True)
        assert set(found.edges) == set(expected.edges)
        assert dict(found.nodes(data="concept")) == {node: node in concepts for node in expected}


def test_wordnet_has_every_noun_synset_and_its_notice():
    wordnet = Snapshot(WORDNET)
    assert len(wordnet.entities) == 82_115
    assert "Princeton University" in wordnet.meta["notice"]
    assert "cell.n.02" in wordnet.neighbourhood(["organelle.n.01"]).to_networkx()


def test_the_shipped_data_fits_its_budget():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) <= 20_000_000
