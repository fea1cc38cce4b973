"""The encoder's share of a score: linear in a text's vector, with weights that follow its length.

What makes a lone sentence hard is not what makes a passage hard, and one set of weights served
neither well.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from difficulty.core.container import Contents
from difficulty.models.encoder import REPOSITORY, REVISION, Encoder, encoder
from difficulty.text.analysis import Analysis
from difficulty.text.cautions import distinct_words


def blend(words: np.ndarray, lengths: Sequence[float]) -> np.ndarray:
    """For each text, the share that goes to each of `lengths`. A row sums to one."""
    shares = [np.interp(np.log(words), np.log(lengths), row) for row in np.eye(len(lengths))]
    return np.column_stack(shares)


@dataclass(frozen=True)
class EncoderHead:
    """`weights` has a row, and `biases` a number, for each of `lengths`, in words."""

    lengths: Sequence[float]
    weights: np.ndarray
    biases: np.ndarray
    repository: str = REPOSITORY
    revision: str = REVISION

    def open(self) -> Encoder:
        return encoder(self.repository, self.revision)

    def effects(self, vectors: np.ndarray, words: np.ndarray) -> np.ndarray:
        return ((vectors @ self.weights.T + self.biases) * blend(words, self.lengths)).sum(axis=1)

    def text_effect(self, analysis: Analysis) -> float:
        vector = self.open().text_vector(analysis)
        return self.effects(vector[None], np.array([distinct_words(analysis)])).item()

    def sentence_effects(self, analysis: Analysis) -> np.ndarray:
        edges = np.searchsorted(analysis.words, [sentence.stop for sentence in analysis.sentences])
        return self.effects(self.open().sentence_vectors(analysis), np.diff(edges, prepend=0))

    def stored(self) -> Contents:
        meta = {"repository": self.repository, "revision": self.revision, "lengths": self.lengths}
        return Contents(meta, {"head.weights": self.weights, "head.biases": self.biases})

    @classmethod
    def restore(cls, contents: Contents) -> "EncoderHead":
        arrays = contents.arrays
        return cls(weights=arrays["head.weights"], biases=arrays["head.biases"], **contents.meta)
