import numpy as np
import pytest

from difficulty.core.dataset import Dataset
from difficulty.evaluation import bootstrap
from difficulty.evaluation.gains import Estimate, RepeatedFolds


@pytest.mark.parametrize("seed", range(4))
def test_noise_gains_nothing_and_an_informative_column_does(planted, seed):
    data = planted(("weak", "noise", "informative"), "informative", seed)
    data.values[:, 0] += 0.5 * data.labels
    folds = RepeatedFolds(data, seed, jobs=1)
    base, noisy, informed = folds.validate([["weak"], ["weak", "noise"], ["weak", "informative"]])
    assert noisy.gain_over(base).low <= 0 <= noisy.gain_over(base).high
    assert informed.gain_over(base).low > 0
    assert all(len(set(zip(data.groups, row, strict=True))) == 40 for row in folds.assignment)


def test_the_corrected_interval_matches_a_value_worked_by_hand():
    # Variance 0.0004, inflated by 1/3 + 1/4; t with two degrees of freedom is 4.3027.
    estimate = Estimate.over_folds(np.array([0.48, 0.5, 0.52]))
    assert estimate.high - 0.5 == pytest.approx(4.3027 * (0.0004 * 7 / 12) ** 0.5, rel=1e-4)


def test_the_bootstrap_draws_groups_and_not_documents():
    """Half of 25 groups are wholly right: the spread is that of 25 coins, not of 250."""
    groups, labels = np.repeat(np.arange(25), 10), np.tile([0, 1], 125)
    predicted = np.where(groups % 2, labels, 1 - labels)
    test = Dataset((), np.empty((250, 0)), labels, groups, 2)
    scores = bootstrap.resampled_scores(test, predicted, seed=0)
    assert bootstrap.interval(scores["accuracy"]) == pytest.approx((0.28, 0.68), abs=0.041)


def test_a_column_that_finds_a_small_level_gains():
    generator, labels = np.random.default_rng(0), (np.arange(600) % 10 == 0).astype(int)
    values = generator.normal(size=(600, 2)) + np.outer(labels, [0, 0.8])
    folds = RepeatedFolds(Dataset(("a", "b"), values, labels, np.arange(600), 2), 0, jobs=1)
    base, informed = folds.validate([["a"], ["a", "b"]])
    assert informed.gain_over(base).low > 0


def test_guessing_the_majority_never_resamples_to_a_perfect_f1():
    test = Dataset((), np.empty((40, 0)), (np.arange(40) < 2).astype(int), np.arange(40), 2)
    assert bootstrap.resampled_scores(test, np.zeros(40, int), seed=0)["f1"].max() < 0.5
