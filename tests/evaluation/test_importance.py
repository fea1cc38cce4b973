from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

from difficulty.core.splits import hold_out
from difficulty.evaluation.explained_splits import explain_splits
from difficulty.evaluation.hypotheses import judge_hypotheses
from difficulty.evaluation.importance import permutation_importance
from difficulty.models.classifiers import Recipe
from difficulty.models.ensemble import Ensemble
from difficulty.models.shapley import shap_values

NAMES = ("degree", "support", "specificity", "offset", "pagerank", "coherence")
RECIPES = [Recipe("Ridge"), Recipe("Naive Bayes"), Recipe("Random Forest", {"n_estimators": 10})]


@pytest.mark.parametrize(
    ("signal", "verdict"), [("support", "holds"), ("specificity", "contradicted")]
)
def test_both_methods_rank_a_planted_signal_first(planted, signal, verdict):
    data = planted(NAMES, signal)
    train, test = hold_out(data.labels, data.groups, 0)
    ensemble = Ensemble.fit(RECIPES, data.rows(train), seed=0)
    falls = permutation_importance(ensemble.predict, data.rows(test), seed=0)
    splits = explain_splits(ensemble, data, seed=0, jobs=1)
    assert NAMES[falls.mean(axis=1).argmax()] == signal
    assert [NAMES[split.ranking[0]] for split in splits] == [signal] * 4
    assert splits[0].rows.tolist() == test.tolist()
    assert len({row for split in splits for row in split.rows}) == 4 * len(test)
    for split in splits:
        assert split.base + split.effects.sum(axis=1) == pytest.approx(split.predicted)
    # The signal rises with ease, as the thesis expects of support and not of specificity.
    findings = judge_hypotheses(NAMES, [(split.data.values, split.effects) for split in splits])
    assert findings[signal].verdict == verdict


def test_sampled_values_agree_with_the_average_over_all_orders():
    generator = np.random.default_rng(0)
    background, rows = generator.normal(size=(48, 5)), generator.normal(size=(15, 5))

    def predict(x):
        return (x[:, 0] + x[:, 1] * x[:, 2] > 0) + 0.5 * x[:, 3]

    exact = np.zeros_like(rows)
    for row, effects in zip(rows, exact, strict=True):
        for order in permutations(range(5)):
            mixed = background.copy()
            for column in order:
                before = predict(mixed).mean()
                mixed[:, column] = row[column]
                effects[column] += (predict(mixed).mean() - before) / 120
    found = shap_values(predict, background, rows, seed=0, jobs=1)
    assert found.base == pytest.approx(predict(background).mean())
    assert found.effects == pytest.approx(exact, abs=0.06)
    assert not found.effects[:, 4].any()


def test_shuffling_a_column_that_is_ignored_costs_nothing(planted):
    data = planted(("label", "ignored"), "ignored")
    data = replace(data, values=np.column_stack([data.labels, data.values[:, 1]]))
    falls = permutation_importance(lambda x: x[:, 0].astype(int), data, seed=0).mean(axis=1)
    assert falls.tolist() == [pytest.approx(2 / 3, abs=0.05), 0]
