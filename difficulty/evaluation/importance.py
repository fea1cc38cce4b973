"""Permutation importance for a model that is known only by its predictions."""

import numpy as np

from difficulty.core.dataset import Dataset
from difficulty.core.metrics import confusion, summary_scores
from difficulty.models.shapley import Predict

SHUFFLES = 20


def permutation_importance(predict: Predict, test: Dataset, seed: int) -> np.ndarray:
    """The fall in macro F1 when a column is shuffled: a row a feature, a column a shuffle."""
    generator = np.random.default_rng(seed)

    def f1(predicted: np.ndarray) -> float:
        return summary_scores(confusion(test.labels, predicted, test.levels))["f1"]

    shuffled = np.tile(test.values, (len(test.names), SHUFFLES, 1, 1))
    for column, copies in enumerate(shuffled):
        copies[..., column] = generator.permuted(copies[..., column], axis=1)
    predictions = predict(shuffled.reshape(-1, len(test.names))).reshape(shuffled.shape[:3])
    return f1(predict(test.values)) - np.apply_along_axis(f1, 2, predictions)
