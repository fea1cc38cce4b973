"""What a model's number means: a US grade, one of a user's levels, or a point on their scale."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

LOWEST_GRADE, HIGHEST_GRADE = 1, 17
# Below the shortest texts that were measured, an interval widens as this power of the length.
_WIDENING = -0.15
_LEAST_WIDENING = -0.03


@dataclass(frozen=True)
class Scale:
    """`cuts` lie between the `names`: CEFR levels for `grades`, the user's own for `levels`.

    `harder` is -1 for labels, such as an ease score, on which a harder text is lower.
    """

    kind: Literal["grades", "levels", "continuous"]
    names: list[str] = field(default_factory=list)
    cuts: list[float] = field(default_factory=list)
    harder: int = 1

    def name(self, score: float) -> str | None:
        return self.names[bisect(self.cuts, score)] if self.names else None

    def grade(self, score: float) -> int | None:
        return (
            min(max(round(score), LOWEST_GRADE), HIGHEST_GRADE) if self.kind == "grades" else None
        )


@dataclass(frozen=True)
class Margins:
    """Half the width of the 80% interval, at several lengths of text."""

    words: list[float]
    widths: list[float]

    @classmethod
    def measure(cls, classes: Sequence[tuple[np.ndarray, np.ndarray]]) -> "Margins":
        """From the lengths and held-out errors of a few classes of text.

        A shorter class always gets a wider interval. Where its errors are no larger, because its
        labels are less noisy, the two classes are pooled.
        """
        from scipy.optimize import isotonic_regression

        points = sorted(
            (np.median(words), np.quantile(abs(errors), 0.8)) for words, errors in classes
        )
        lengths, widths = np.array(points).T
        least = lengths**_LEAST_WIDENING
        pooled = isotonic_regression(widths / least, increasing=False).x * least
        return cls(lengths.tolist(), pooled.tolist())

    def at(self, words: int) -> float:
        width = float(np.interp(np.log(words), np.log(self.words), self.widths))
        return width * min(words / self.words[0], 1) ** _WIDENING
