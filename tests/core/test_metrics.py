import math
from itertools import permutations

import numpy as np
import pytest
from sklearn.metrics import f1_score, precision_recall_fscore_support

from difficulty.core.metrics import all_scores


def test_a_tie_is_a_wrong_pair():
    scores = all_scores(np.array([0, 1, 2]), np.array([0, 1, 1]), np.zeros(3), 3)
    assert scores["pairwise_accuracy"] == pytest.approx(2 / 3)


def test_pairwise_accuracy_is_undefined_without_pairs():
    labels = np.array([0, 1])
    assert math.isnan(all_scores(labels, labels, labels, 2)["pairwise_accuracy"])


@pytest.mark.parametrize("seed", range(10))
def test_scores_match_scikit_learn_and_a_count_of_pairs(seed):
    generator, levels = np.random.default_rng(seed), 2 + seed % 4
    truth, predicted = generator.integers(0, [[levels], [levels - seed % 2]], (2, 40))
    groups = generator.integers(0, 8, 40)
    scores = all_scores(truth, predicted, groups, levels)
    macro = precision_recall_fscore_support(truth, predicted, average="macro", zero_division=0)
    assert (scores["precision"], scores["recall"], scores["f1"]) == pytest.approx(macro[:3])
    assert scores["accuracy"] == np.mean(truth == predicted)
    assert scores.get("f1_easy") == (f1_score(truth, predicted) if levels == 2 else None)
    pairs = [(a, b) for a, b in permutations(range(40), 2) if groups[a] == groups[b]]
    right = [predicted[a] < predicted[b] for a, b in pairs if truth[a] < truth[b]]
    assert scores["pairwise_accuracy"] == pytest.approx(np.mean(right))
