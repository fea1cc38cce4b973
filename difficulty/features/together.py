"""Many texts as one run of words, so that a local feature costs one pass for all of them."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from difficulty.features.evidence import Evidence
from difficulty.text.analysis import joined


class Together(Evidence):
    """A view from which a local feature gives an array, with a number for each text."""

    def __init__(self, texts: Sequence[Evidence]) -> None:
        analysis = joined([text.analysis for text in texts])
        pairs = zip(texts, analysis.text_starts, strict=True)
        super().__init__(
            analysis, known=frozenset(at + n for text, at in pairs for n in text.known)
        )
        self._texts = texts

    @cached_property
    def assumed(self) -> "Together":
        return Together([text.assumed for text in self._texts])

    def total(self, values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, self.words.text_starts, dtype=float)

    @property
    def _length(self) -> np.ndarray:
        return self.words.text_lengths

    @property
    def _sentences(self) -> np.ndarray:
        return np.array([len(text.analysis.sentences) for text in self._texts])
