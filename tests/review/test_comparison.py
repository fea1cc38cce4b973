from functools import partial

import pytest

from difficulty import DifficultyError, Scorer
from difficulty.api.compare import compare as compare_with

ORIGINAL = (
    "Photosynthesis takes place in chloroplasts, where chlorophyll absorbs light. "
    "Gases pass through the stomata."
)
DEFINED = (
    "Photosynthesis is how plants make food. It goes on in chloroplasts (small green parts). "
    "They hold chlorophyll, a dye that takes in light. Gases pass through holes called stomata."
)
GUTTED = "Plants make food in their leaves. They take in light. Gases pass through small holes."
TERMS = ["photosynthesis", "chloroplasts", "chlorophyll", "stomata"]
FILLER = " The sun comes up over the hill each day, and a bird sings in the old tree." * 7


@pytest.fixture(scope="module")
def compare():
    return partial(compare_with, scorer=Scorer.load())


def test_gutting_a_text_lowers_its_grade_and_is_warned_of(compare):
    result = compare(ORIGINAL, GUTTED)
    assert (result.dropped, result.kept, result.unexplained) == (TERMS, [], [])
    assert result.change.score == result.after.score - result.before.score < 0
    assert result.change.score == pytest.approx(result.change.language + result.change.knowledge)
    assert "drops 4 of 4" in result.warnings[0]


def test_defining_the_terms_is_not_warned_of(compare):
    result = compare(ORIGINAL, DEFINED)
    assert (result.warnings, result.kept, result.explained) == ([], TERMS, TERMS)
    assert compare(DEFINED, ORIGINAL).no_longer_explained == TERMS


@pytest.mark.parametrize("text", [ORIGINAL, DEFINED, GUTTED])
def test_a_text_does_not_differ_from_itself(compare, text):
    result = compare(text, text)
    assert (result.change.score, result.warnings, result.explained) == (0, [], [])


def test_a_new_term_is_unexplained_unless_it_is_defined_known_or_in_the_glossary(compare):
    added = f"{ORIGINAL} Roots take in water by osmosis."
    assert compare(ORIGINAL, added).unexplained == ["osmosis"]
    assert compare(ORIGINAL, f"{added} Osmosis is a flow through a wall.").unexplained == []
    assert compare(ORIGINAL, added, known="osmosis").unexplained == []
    assert compare(ORIGINAL, added, glossary=["Osmosis"]).unexplained == []


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("It spreads by diffusion.", "It diffuses."),
        ("Look at the mitochondria.", "Look at one mitochondrion."),
        ("Cells burn adenosine triphosphate (ATP).", "Cells burn ATP."),
        ("It crosses the plasma membrane.", "It crosses the cell membrane."),
    ],
)
def test_another_form_or_name_keeps_a_concept(compare, before, after):
    result = compare(before, after)
    assert result.kept and not result.dropped and not result.unexplained


def test_a_passing_term_may_go_from_a_longer_text_and_a_taught_one_may_not(compare):
    before = f"{DEFINED}{FILLER} A leaf also has an epidermis."
    trimmed = compare(before, DEFINED + FILLER)
    assert (trimmed.trimmed, trimmed.warnings) == (["epidermis"], [])
    assert compare(before, before.replace(" called stomata", "")).dropped == ["stomata"]


def test_an_empty_version_is_named(compare):
    with pytest.raises(DifficultyError, match="after: The text has no words"):
        compare(ORIGINAL, " ")


@pytest.mark.parametrize(
    "added",
    [
        "You can see specks and blobs on it.",
        "Food goes down the gullet and into the bloodstream.",
        "It is eaten by bacteria.",
        "It works like a thermostat.",
        "Some cells have cilia. These are tiny hairs.",
        "Water goes up the xylem, which runs from root to leaf.",
    ],
)
def test_plain_words_and_loosely_explained_ones_are_not_warned_of(compare, added):
    assert compare(ORIGINAL, f"{ORIGINAL} {added}").unexplained == []


@pytest.mark.parametrize(
    ("added", "term"),
    [
        ("Sugar goes down the phloem.", "phloem"),
        ("Some plants spread by spores.", "spores"),
        ("Some cells have cilia. They live in ponds.", "cilia"),
        ("It has a ligand that fits.", "ligand"),
    ],
)
def test_short_or_nearly_explained_jargon_is_still_warned_of(compare, added, term):
    assert compare(ORIGINAL, f"{ORIGINAL} {added}").unexplained == [term]


def test_a_second_name_in_brackets_may_go_unless_the_text_goes_on_to_use_it(compare):
    after = f"{DEFINED}{FILLER} Blood has red cells."
    before = f"{DEFINED}{FILLER} Blood has red cells (erythrocytes)."
    result = compare(before, after)
    assert (result.trimmed, result.warnings) == (["erythrocytes"], [])
    assert compare(f"{before} Erythrocytes wear out.", after).dropped == ["erythrocytes"]


def test_a_rewrite_that_is_harder_is_not_said_to_be_easier(compare):
    result = compare("We see osmosis.", "Considerable quantities subsequently disappeared.")
    assert result.change.score > 0
    assert result.warnings == ["The rewrite drops 1 of 1 key concept."]
