"""SHAP values for a model that is known only by its predictions."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from difficulty.core.parallel import in_parallel

Predict = Callable[[np.ndarray], np.ndarray]

BACKGROUND = 48
_DOCUMENTS_A_TASK = 12


@dataclass(frozen=True)
class ShapValues:
    """For each row, `base` plus its `effects` is exactly its prediction."""

    base: float
    effects: np.ndarray


def shap_values(
    predict: Predict, training: np.ndarray, rows: np.ndarray, seed: int, jobs: int, title: str = ""
) -> ShapValues:
    """Shapley values by sampling orders of the features, each forwards and backwards.

    This is the estimator of shap's permutation explainer. That one walks all background rows in
    one order and calls the model for every walk; here each background row gets its own order and
    one call serves many documents, which gives less noise for far fewer calls of a slow stack.
    """
    generator = np.random.default_rng(seed)
    background = training[generator.permutation(len(training))[:BACKGROUND]]
    parts = np.split(rows, range(_DOCUMENTS_A_TASK, len(rows), _DOCUMENTS_A_TASK))
    tasks = [(predict, background, part, (seed, number)) for number, part in enumerate(parts)]
    effects = np.vstack(in_parallel(_walk, tasks, jobs, title))
    return ShapValues(float(predict(background).mean()), effects)


def _walk(
    predict: Predict, background: np.ndarray, rows: np.ndarray, seed: tuple[int, int]
) -> np.ndarray:
    """Turn each background row into each of `rows` one feature at a time, crediting each change."""
    size = rows.shape[1]
    turns = np.random.default_rng(seed).random((len(rows), len(background), size)).argsort()
    # Axes: document, walk, step, feature.
    turns = np.concatenate([turns, size - 1 - turns], axis=1)
    turned = turns[:, :, None, :] < np.arange(size + 1)[:, None]
    mixed = np.where(turned, rows[:, None, None, :], np.tile(background, (2, 1))[:, None, :])
    changes = np.diff(predict(mixed.reshape(-1, size)).reshape(turned.shape[:3]))
    return np.take_along_axis(changes, turns, axis=2).mean(axis=1)
