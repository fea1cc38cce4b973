"""The five networks of the `science` run, and their two stages of training."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from difficulty.core.errors import DifficultyError
from difficulty.corpora import science
from difficulty.models.network_settings import Architecture, Schedule
from difficulty.models.network_training import Course, Stage
from difficulty.models.word_vectors import Vectors
from difficulty.text.analysis import Analysis


@dataclass(frozen=True)
class Recipe:
    architecture: Architecture
    coarse: Schedule
    fine: Schedule

    def course(
        self, texts: Sequence[Analysis], spans: np.ndarray, fold: science.Fold, seed: int,
        epochs: int | None = None,
    ) -> Course:  # fmt: skip
        """The second stage keeps the label 9-12, as "9-10 or 11-12".

        The paper drops such texts there. Here that would leave one publisher for high school.
        """
        stages = [
            Stage(labels[fold.train], replace(plan, seed=seed, epochs=epochs or plan.epochs))
            for labels, plan in ((science.coarse_spans(spans), self.coarse), (spans, self.fine))
        ]
        validate = np.isin(fold.train, fold.validation)
        return Course([texts[row] for row in fold.train], validate, science.BAND_MIDDLES, stages)


_COARSE, _FINE = Schedule(8), Schedule(3, learning_rate=0.001)
RECIPES = {
    "RNN": Recipe(Architecture("rnn"), _COARSE, _FINE),
    # An epoch of this one costs as much as ten of the small one's.
    "RNN-600": Recipe(
        Architecture("rnn", word_cells=600),
        Schedule(2, batch=64, learning_rate=0.001),
        Schedule(1, batch=64, learning_rate=0.001),
    ),
    "HAN": Recipe(Architecture("han"), _COARSE, _FINE),
    "BCA": Recipe(Architecture("bca"), _COARSE, _FINE),
    "MHA": Recipe(Architecture("mha"), _COARSE, _FINE),
}


@dataclass(frozen=True)
class Plan:
    """`networks` lists names with commas; if it is empty, all are trained."""

    networks: str = ""
    epochs: int | None = None
    vectors: Vectors = field(default_factory=Vectors)

    def chosen(self) -> list[str]:
        names = self.networks.upper().replace(",", " ").split() or list(RECIPES)
        if unknown := [name for name in names if name not in RECIPES]:
            raise DifficultyError(
                f"There is no network {unknown[0]!r}. Choose from: {', '.join(RECIPES)}."
            )
        return [name for name in RECIPES if name in names]
