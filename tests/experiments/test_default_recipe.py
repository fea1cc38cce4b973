import numpy as np
import pytest

from difficulty.experiments import default_recipe as recipe
from difficulty.experiments.graded_corpora import COLUMNS, Graded
from difficulty.models.model_file import SHIPPED_MODELS, Model


def corpus(seed, step, words, has_grades):
    """Texts whose true grade is 8 + 2 * `word_level`."""
    generator = np.random.default_rng(seed)
    values = generator.normal(size=(1000, len(COLUMNS)))
    values[:, COLUMNS.index("words")] = words
    grades = 8 + 2 * values[:, COLUMNS.index("word_level")] + generator.normal(size=1000)
    rows = np.arange(1000)
    return Graded(
        rows, values, grades / step, rows // 4, rows * 0, grades if has_grades else grades * np.nan
    )


def test_the_recipe_recovers_a_planted_scale_from_permissive_corpora():
    corpora = {
        "CEFR-SP": corpus(0, recipe.STEPS["CEFR-SP"], 15, False),
        "textbooks": corpus(1, recipe.STEPS["textbooks"], 60, True),
    }
    fitted = recipe.fit_default(corpora)
    unseen = corpus(2, 1, 60, True)
    errors = fitted.model.predictor.scores(unseen.columns(recipe.FEATURES)) - unseen.grades
    assert errors.mean() == pytest.approx(0, abs=0.15)
    assert np.mean(abs(errors) < fitted.model.predictor.margins.at(60)) == pytest.approx(
        0.8, abs=0.05
    )
    assert fitted.model.scale.cuts[0] == pytest.approx(recipe.STEPS["CEFR-SP"] / 2, abs=0.2)


def test_every_shipped_effect_points_the_way_that_the_recipe_says():
    model = Model.read(SHIPPED_MODELS["default"])
    assert model.features == recipe.FEATURES
    for name, heights in zip(model.features, model.predictor.additive.heights, strict=True):
        assert (np.diff(heights) * (-1 if name in recipe.EASIER else 1) >= 0).all(), name
