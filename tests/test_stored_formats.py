"""Files that a release wrote must open in every later one. They are never rewritten."""

import pytest

import difficulty

TEXTS = [
    "Mitochondria oxidise pyruvate, and the resulting proton gradient drives the synthesis of ATP.",
    "The dog ran to the big tree. He sat down in the sun. Then he went home to eat.",
]


@pytest.mark.parametrize("name", ["model-1-additive.model", "run-1"])
def test_a_model_of_version_1_scores(stored, name):
    hard, easy = difficulty.Scorer.load(stored / name).score_many(TEXTS)
    assert (hard.level, easy.level) == ("hard", "easy")
    assert hard.score > 1.5 > 0.5 > easy.score


def test_a_run_of_version_1_opens(stored):
    run = difficulty.load_run(stored / "run-1")
    assert run.metrics["documents"] == len(run.features) == 108
    assert run.shap_values().shape == (len(run.predictions), 20)


def test_a_model_of_version_1_with_an_encoder_scores(stored, encoder_extra):
    scorer = difficulty.Scorer.load(stored / "model-1-encoded.model")
    easy, hard = scorer.score_many(["The dog ran home.", "Enzymes catalyse hydrolysis."])
    assert easy.grade < hard.grade
