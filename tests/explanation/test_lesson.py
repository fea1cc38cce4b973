import networkx as nx
import numpy as np
import pytest

import difficulty
from difficulty.concepts.profiles import FORMAT, PROFILES, profiles

TEXT = (
    "People see this thing in many cells. Osmosis is the diffusion of water through a membrane. "
    "A solution with fewer solutes than the cell is hypotonic, and a hypotonic solution makes the "
    "cell swell. In a chloroplast, the Calvin cycle turns carbon dioxide into sugar. Tom says that "
    "the Calvin cycle needs no light."
)


def concepts(**options):
    return {concept.name: concept for concept in difficulty.explain(TEXT, **options).concepts}


def test_terms_are_listed_whole_even_if_wordnet_lacks_them():
    found = concepts()
    assert {"osmosis", "Calvin cycle", "chloroplast"} <= set(found)
    assert any(name.startswith("hypotonic") for name in found)
    assert set(found).isdisjoint({"thing", "people", "Tom", "water", "cycle", "Calvin"})
    assert [TEXT[start:end] for start, end in found["Calvin cycle"].spans] == ["Calvin cycle"] * 2
    assert (found["Calvin cycle"].entity, found["osmosis"].entity) == (None, "osmosis.n.01")
    assert "diffusion" in found["osmosis"].prerequisites


def test_known_terms_leave_the_lesson_and_lower_the_score():
    known = ["DIFFUSION", "calvin cycles", "chloroplasts"]
    found = concepts(known=known)
    assert set(found).isdisjoint({"diffusion", "Calvin cycle", "chloroplast"})
    assert "diffusion" not in found["osmosis"].prerequisites
    general, personal = difficulty.explain(TEXT), difficulty.explain(TEXT, known=known)
    assert personal.score < personal.general_score == general.score
    assert personal.knowledge < general.knowledge


def test_a_plain_story_has_nothing_to_teach():
    assert (
        difficulty.explain(
            "Tom and his dog ran to the big tree. People gave them a thing."
        ).concepts
        == []
    )


def test_prerequisites_never_form_a_loop():
    table = profiles()
    owners, places = table.prerequisites.gather(np.arange(len(table.kinds)))
    graph = nx.DiGraph(
        zip(owners.tolist(), table.prerequisites.values[places].tolist(), strict=True)
    )
    assert len(graph) > 10_000
    assert nx.is_directed_acyclic_graph(graph)


def test_the_profiles_belong_to_the_shipped_snapshot():
    assert FORMAT.read(PROFILES).meta["snapshot"] == profiles().snapshot.meta["digest"]


@pytest.mark.parametrize(("target", "marked"), [(2, [False, True]), (20, [False, False])])
def test_a_target_grade_decides_what_is_marked(target, marked):
    hard = "Photosynthetic organisms subsequently transformed the composition of the atmosphere."
    result = difficulty.explain(f"🧬 The dog ran to the big tree. {hard}", target_grade=target)
    assert [sentence.hard for sentence in result.sentences] == marked
    assert result.text[result.sentences[1].start : result.sentences[1].end] == hard
    assert ("composition" in [word.word for word in result.hard_words]) == (target == 2)
