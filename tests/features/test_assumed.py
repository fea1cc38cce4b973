import random

import numpy as np
import pytest

import difficulty
from difficulty.corpora import sample
from difficulty.features.catalogue import (
    CATALOGUE,
    FROM_KEYPHRASES,
    measure_text,
    measure_texts,
)
from difficulty.features.evidence import Evidence
from difficulty.text.analysis import analyse

TEXTS = [example.document.text for example in sample.load().examples]
PLAIN = "Water enters the root by osmosis. Then the xylem carries it up to the leaves."
DEFINED = [
    f"{PLAIN} Osmosis is the diffusion of a solvent through a semipermeable membrane.",
    f"Xylem is a lignified vascular tissue that conducts sap. {PLAIN}",
    PLAIN.replace("osmosis", "osmosis (the diffusion of a solvent through a membrane)"),
    PLAIN.replace("xylem", "xylem, a lignified vascular tissue,"),
    PLAIN.replace("osmosis", "osmosis, which is the diffusion of a solvent"),
    PLAIN.replace("osmosis", "a thermodynamic process called osmosis"),
]


@pytest.mark.parametrize("text", DEFINED)
def test_even_a_hard_definition_lowers_knowledge(text):
    assert difficulty.score(text).knowledge < difficulty.score(PLAIN).knowledge


def test_defining_an_assumed_concept_anywhere_never_raises_knowledge():
    generator, tried = random.Random(0), 0
    for text in generator.sample(TEXTS, 20):
        before = difficulty.explain(text)
        for concept in [each for each in before.concepts if not each.explained][:3]:
            at = generator.choice(before.sentences[1:]).start
            added = f"The term {concept.name} means a stochastic enzymatic isomer of a polymer. "
            after = difficulty.score(text[:at] + added + text[at:])
            assert after.knowledge <= before.knowledge + 1e-9, concept.name
            tried += 1
    assert tried > 30


def test_a_text_that_is_only_a_definition_still_has_its_knowledge():
    names = ["specialism", "assumed_specialism"]
    text = "Osmosis is the diffusion of a solvent through a membrane."
    for times in (1, 2):
        whole, assumed = measure_text(names, Evidence(analyse(" ".join([text] * times))))
        assert assumed == whole > 0


def test_a_batch_gives_each_text_the_features_that_it_has_alone():
    names = [name for name in CATALOGUE if name not in FROM_KEYPHRASES]
    texts = [*TEXTS[:8], *DEFINED, "Go away now", "(Photosynthesis.)", "It is", "Made, 12; Tom"]
    random.Random(0).shuffle(texts)
    alone = [measure_text(names, Evidence(analyse(text))) for text in texts]
    together = measure_texts(names, [Evidence(analyse(text)) for text in texts])
    np.testing.assert_array_equal(together, alone)


@pytest.mark.parametrize("aside", [" (the line round the globe)", ", which is a line of latitude"])
def test_explaining_a_name_does_not_raise_knowledge_either(aside):
    text = "The current brings warm water from the Equator{}. It then turns east."
    before, after = (difficulty.score(text.format(each)).knowledge for each in ("", aside))
    assert after <= before


def test_half_an_emoji_beside_a_definition_is_scored():
    assert difficulty.score("Stomata (tiny holes) close. \ud83e").words == 4
