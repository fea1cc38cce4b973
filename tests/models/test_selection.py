import numpy as np
import pytest

from difficulty.core.splits import grouped_folds
from difficulty.models import selection
from difficulty.models.classifiers import CLASSIFIERS, Recipe
from difficulty.models.ensemble import Ensemble
from difficulty.models.selection import Round, Selector


@pytest.fixture
def data(planted):
    """With a gap, a copied column and an empty one, as real features have."""
    data = planted(["signal", "noise", "copy", "empty"], "signal")
    data.values[:, 2], data.values[:, 3], data.values[0, 1] = data.values[:, 0], np.nan, np.nan
    return data


def test_all_14_fit_and_tuning_never_does_worse(data, quick_classifiers):
    selector = Selector(data, grouped_folds(data.labels, data.groups, 10, 0), 0, 1, "")
    compared = selector.compare()
    f1 = {trial.recipe.name: trial.scores["f1"] for trial in compared}
    assert list(f1.values()) == sorted(f1.values(), reverse=True)
    assert f1["Majority"] == pytest.approx(1 / 6)
    tuned = selector.tune(compared)
    assert {trial.recipe.name for trial in tuned} == set(list(f1)[:5])
    assert all(len(t.by_fold) == 10 and t.scores["f1"] >= f1[t.recipe.name] for t in tuned)


@pytest.mark.parametrize("levels", [2, 3])
def test_any_classifier_can_be_stacked(data, quick_classifiers, levels):
    kept = data.rows(data.labels < levels)
    kept = type(kept)(kept.names, kept.values, kept.labels, kept.groups, levels)
    ensemble = Ensemble.fit([Recipe(name) for name in CLASSIFIERS], kept, seed=0)
    assert ensemble.probabilities(kept.values).sum(axis=1) == pytest.approx(1)
    for member, predicted in zip(
        ensemble.members, ensemble.member_predictions(kept.values), strict=True
    ):
        assert predicted.tolist() == member.predict(kept.values).tolist()


def test_the_number_of_workers_changes_nothing(data):
    recipes = [Recipe("Random Forest", {"n_estimators": 5}), Recipe("SVM - Linear Kernel")]
    one, two = (Ensemble.fit(recipes, data, 3, jobs).probabilities(data.values) for jobs in (1, 2))
    np.testing.assert_array_equal(one, two)


def test_a_large_corpus_is_thinned_only_in_the_early_rounds(data, quick_classifiers, monkeypatch):
    sizes, score_fold = [], selection._score_fold

    def spy(recipe, data, fold, seed):
        sizes.append(len(fold[0]))
        return score_fold(recipe, data, fold, seed)

    monkeypatch.setattr(selection, "BUDGET", [Round(2, 2, 30), Round(1, 3, None)])
    selector = Selector(data, grouped_folds(data.labels, data.groups, 4, 0)[:3], 0, 1, "")
    compared = selector.compare()
    monkeypatch.setattr(selection, "_score_fold", spy)
    selector.tune(compared)
    assert sizes == [30] * (5 * 2 * 2) + [90] * (5 * 3)
