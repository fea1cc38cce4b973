"""An attention network in a model file. It reads the words themselves, and needs no features."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

import numpy as np

from difficulty.core.container import Contents
from difficulty.models.scale import Margins
from difficulty.text.analysis import Analysis

if TYPE_CHECKING:
    from difficulty.models.networks import Network


@dataclass(frozen=True)
class Reading:
    """Each kind of attention sums to one over the text. A sentence has the sum of its tokens'."""

    score: float
    word_attention: np.ndarray
    sentence_attention: np.ndarray

    @classmethod
    def of(cls, analysis: Analysis, score: float, attention: np.ndarray) -> "Reading":
        starts = [sentence.start for sentence in analysis.sentences]
        return cls(score, attention, np.add.reduceat(attention, starts))


@dataclass(frozen=True)
class NetworkPredictor:
    network: "Network"
    margins: Margins

    def read(self, analysis: Analysis) -> Reading:
        return Reading.of(analysis, *self.network.read_texts([analysis])[0])

    def sentence_scores(self, analysis: Analysis) -> np.ndarray:
        """The score of each sentence, read alone."""
        vocabulary = self.network.vocabulary
        alone = [vocabulary.windows(analysis.tokens, [each]) for each in analysis.sentences]
        return np.array([score for score, _ in self.network.read(alone)])

    def stored(self) -> Contents:
        stored = self.network.stored()
        meta = {"method": "network", "margins": asdict(self.margins), **stored.meta}
        return Contents(meta, stored.arrays)

    @classmethod
    def restore(cls, contents: Contents) -> "NetworkPredictor":
        from difficulty.models.networks import Network  # loads torch

        return cls(Network.restore(contents), Margins(**contents.meta["margins"]))
