import numpy as np
import pytest

from difficulty.corpora import sample
from difficulty.features.catalogue import CATALOGUE, feature_set, measure_sentences, measure_text

# 12 words, 2 sentences, 15 syllables, 43 letters; "elephant" alone has three syllables.
TEXT = "The cat was seen by an elephant, which ran. It is hungry."


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("flesch_kincaid", 0.39 * 6 + 11.8 * 15 / 12 - 15.59),
        ("flesch_reading_ease", 206.835 - 1.015 * 6 - 84.6 * 15 / 12),
        ("gunning_fog", 0.4 * (6 + 100 / 12)),
        ("smog", 1.043 * 15**0.5 + 3.1291),
        ("coleman_liau", 0.0588 * 4300 / 12 - 0.296 * 200 / 12 - 15.8),
        ("automated_readability", 4.71 * 43 / 12 + 0.5 * 6 - 21.43),
        ("lix", 6 + 100 / 12),
        ("commas", 1 / 2),
        ("passives", 1 / 12),
        ("relative_clauses", 1 / 12),
        ("living_things", 2 / 12),
        ("concept_density", 2 / 12),
        ("cohesion_gaps", 1),
    ],
)
def test_values_worked_by_hand(evidence, name, expected):
    assert CATALOGUE[name].compute(evidence(TEXT)) == pytest.approx(expected)


def test_a_compound_is_one_mention_and_an_unlisted_term_is_counted(evidence):
    found = evidence("The carbon dioxide reached the aquaporin.")
    assert [len(tokens) for tokens in found.words.mentions.tokens] == [2]
    assert CATALOGUE["unlisted_terms"].compute(found) == 1 / 6


def test_a_sentences_language_is_what_it_would_have_alone(evidence):
    sentences = ["The cat sat down quietly.", "Enzymes, however, accelerate many reactions."]
    names = [
        n for n in feature_set("all") if CATALOGUE[n].local and CATALOGUE[n].factor == "language"
    ]
    whole = evidence(" ".join(sentences))
    rows = measure_sentences(names, whole, measure_text(names, whole))
    assert rows == pytest.approx(np.array([measure_text(names, evidence(s)) for s in sentences]))


def test_every_feature_varies_and_has_a_definition(evidence):
    names = feature_set("all")
    table = np.array(
        [measure_text(names, evidence(e.document.text)) for e in sample.load().examples[:30]]
    )
    assert names[:20] == feature_set("thesis")
    assert [
        name for name, spread in zip(names, np.nanstd(table, axis=0), strict=True) if not spread
    ] == []
    assert all(CATALOGUE[name].compute.__doc__ for name in names)
