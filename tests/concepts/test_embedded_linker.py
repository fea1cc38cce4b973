import pytest

from difficulty.concepts.embedded_linker import EmbeddedLinker
from difficulty.concepts.mentions import find_mentions
from difficulty.concepts.snapshot import WORDNET, Snapshot
from difficulty.corpora import sample
from difficulty.text.analysis import analyse


def link(path, text, phrase):
    analysis, words = analyse(text), phrase.split()
    start = analysis.tokens.index(words[0])
    return EmbeddedLinker(Snapshot(path)).link(analysis, [range(start, start + len(words))])[0]


def test_scores_follow_spotlights_model(small_snapshot, stored):
    # Odds against "no entity": P(e | s) * support, times the fit of "guard" for the prison cell.
    biology = 30 / 40 * 30
    prison = 10 / 40 * 10 * (1 + 0.25 * (2 / 2) / ((2 + 1) / 1000))
    for path in (small_snapshot, stored / "snapshot-1.kb"):
        found = link(path, "A guard is at the cell.", "cell")
        assert (found.entity, found.support) == ("Prison_cell", 10)
        assert found.similarity == pytest.approx(prison / (prison + biology + 1))
        assert found.rank2 == pytest.approx(biology / prison)


def test_a_cue_far_away_is_not_context(small_snapshot):
    text = "A guard came. " + "It was so. " * 30 + "We saw the cell."
    assert link(small_snapshot, text, "cell").entity == "Cell_(biology)"


@pytest.mark.parametrize(
    ("text", "phrase", "entity"),
    [
        ("The cell divides, and each half gets a nucleus.", "cell", "cell.n.02"),
        ("The guard locked the prisoner in his cell.", "cell", "cell.n.07"),
        ("The battery has a cell with two electrodes.", "cell", "cell.n.03"),
        ("Cells have many mitochondria.", "mitochondria", "mitochondrion.n.01"),
        ("Cells have membranes.", "Cells", "cell.n.02"),
        ("We saw rapid cell division.", "rapid cell division", "cell_division.n.01"),
        ("They flew to Turkey.", "Turkey", "turkey.n.02"),
    ],
)
def test_wordnet_links_by_context_number_and_case(text, phrase, entity):
    assert link(WORDNET, text, phrase).entity == entity


@pytest.mark.parametrize("phrase", ["zorblax", "David Bowie"])
def test_what_the_knowledge_base_lacks_is_not_linked(phrase):
    assert link(WORDNET, f"We saw {phrase} there.", phrase) is None


def test_reading_a_text_in_stretches_changes_no_choice(monkeypatch):
    analysis = analyse(" ".join(e.document.text for e in sample.load().examples[:6]))
    whole = find_mentions(analysis)
    monkeypatch.setattr("difficulty.concepts.embedded_linker._STRETCH", 7)
    in_stretches = find_mentions(analysis)
    assert in_stretches.entities.tolist() == whole.entities.tolist()
    assert in_stretches.ambiguity.tolist() == whole.ambiguity.tolist()
