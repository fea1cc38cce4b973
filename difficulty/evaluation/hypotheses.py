"""Each hypothesis of section 3.2.3, set against the direction in which a model uses the feature."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from difficulty.evaluation.gains import rank_correlation
from difficulty.features.catalogue import CATALOGUE

# Below these, an effect is too small or too tangled to have a direction.
_SHARE_AT_LEAST = 0.01
_CORRELATION_AT_LEAST = 0.3


@dataclass(frozen=True)
class Finding:
    """`expected` and `found` (one a split) say what a higher value makes a text."""

    expected: str
    found: list[str]
    verdict: str


def judge_hypotheses(
    names: Sequence[str], splits: Sequence[tuple[np.ndarray, np.ndarray]]
) -> dict[str, Finding]:
    """`splits` holds feature values and their SHAP values, where positive means easier.

    A hypothesis holds, or is contradicted, only if every split shows the same direction.
    """
    findings = {}
    for column, name in enumerate(names):
        if expected := CATALOGUE[name].hypothesis:
            found = [_direction(values[:, column], effects, column) for values, effects in splits]
            verdict = "unclear"
            if all(np.isnan(values[:, column]).all() for values, _ in splits):
                verdict = "undefined"
            elif len(set(found)) == 1:
                verdict = {expected: "holds", "none": "no effect"}.get(found[0], "contradicted")
            findings[name] = Finding(expected, found, verdict)
    return findings


def _direction(values: np.ndarray, effects: np.ndarray, column: int) -> str:
    sizes = np.abs(effects).mean(axis=0)
    correlation = rank_correlation(values, effects[:, column])
    if sizes[column] > _SHARE_AT_LEAST * sizes.sum() and abs(correlation) > _CORRELATION_AT_LEAST:
        return "easier" if correlation > 0 else "harder"
    return "none"
