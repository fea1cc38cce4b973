"""The sizes of the attention networks, and how they are trained. Nothing here needs torch."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["rnn", "han", "mha", "bca"]


@dataclass(frozen=True)
class Architecture:
    """Cells are counted for one direction of a GRU. The sequential RNN has no sentence cells."""

    kind: Kind
    word_cells: int = 80
    sentence_cells: int = 40
    dropout: float = 0.5


@dataclass(frozen=True)
class Schedule:
    """A stage ends after `epochs`, or after `patience` epochs with no gain on validation."""

    epochs: int
    patience: int = 2
    batch: int = 32
    learning_rate: float = 0.002
    seed: int = 0
