"""The four networks of Nadeem and Ostendorf (2018), section 4."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass

import numpy as np

from difficulty.core.container import Contents
from difficulty.core.errors import MissingExtraError
from difficulty.models.network_inputs import STEP, Vocabulary, Window, buckets
from difficulty.models.network_layers import (
    BidirectionalGru,
    ContextAttention,
    ProportionalOdds,
    TaskAttention,
)
from difficulty.models.network_settings import Architecture
from difficulty.text.analysis import Analysis

try:
    import torch
    from torch import Tensor, nn
except ImportError as error:
    raise MissingExtraError("An attention network", "neural") from error

_READING_BATCH = 32


@dataclass(frozen=True)
class Batch:
    """`lengths` counts each sentence's tokens, and `sentences` each window's sentences."""

    vectors: Tensor
    lengths: Tensor
    sentences: Tensor

    @property
    def tokens(self) -> Tensor:
        """How many each window has."""
        window = torch.repeat_interleave(self.sentences)
        return torch.zeros_like(self.sentences).index_add(0, window, self.lengths)


class Sequential(nn.Module):
    """The RNN: one GRU over all the words, and attention over them."""

    def __init__(self, inputs: int, architecture: Architecture) -> None:
        super().__init__()
        self.size = 2 * architecture.word_cells
        self.words = BidirectionalGru(inputs, architecture.word_cells)
        self.attention = TaskAttention(self.size)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        return self.attention(self.words(batch.vectors, batch.tokens), batch.tokens)


class Head(nn.Module):
    """Attention over words, a GRU over the sentences that result, and attention over those."""

    def __init__(self, inputs: int, architecture: Architecture) -> None:
        super().__init__()
        self.word_attention = TaskAttention(inputs)
        self.dropout = nn.Dropout(architecture.dropout)
        self.sentences = BidirectionalGru(inputs, architecture.sentence_cells)
        self.sentence_attention = TaskAttention(2 * architecture.sentence_cells)

    def forward(self, words: Tensor, batch: Batch) -> tuple[Tensor, Tensor]:
        sentences, in_sentence = self.word_attention(words, batch.lengths)
        states = self.sentences(self.dropout(sentences), batch.sentences)
        vectors, of_sentence = self.sentence_attention(states, batch.sentences)
        return vectors, in_sentence * of_sentence.repeat_interleave(batch.lengths)


class Hierarchical(nn.Module):
    """HAN has one head and MHA two. BCA is HAN on words that have seen the adjoining sentences."""

    def __init__(self, inputs: int, architecture: Architecture) -> None:
        super().__init__()
        width, heads = 2 * architecture.word_cells, 2 if architecture.kind == "mha" else 1
        self.size = heads * 2 * architecture.sentence_cells
        self.words = BidirectionalGru(inputs, architecture.word_cells)
        self.context = ContextAttention(width) if architecture.kind == "bca" else None
        self.heads = nn.ModuleList(
            Head(3 * width if self.context else width, architecture) for _ in range(heads)
        )

    def word_states(self, batch: Batch) -> Tensor:
        states = self.words(batch.vectors, batch.lengths)
        return self.context(states, batch.lengths, batch.sentences) if self.context else states

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        states = self.word_states(batch)
        vectors, weights = zip(*(head(states, batch) for head in self.heads), strict=True)
        return torch.cat(vectors, dim=1), torch.stack(weights).mean(dim=0)


class Network(nn.Module):
    """`values` gives each level's place on the label's scale, in rising order."""

    def __init__(
        self, architecture: Architecture, vocabulary: Vocabulary, values: Sequence[float]
    ) -> None:
        super().__init__()
        self.architecture, self.vocabulary, self.values = architecture, vocabulary, list(values)
        encoder = Sequential if architecture.kind == "rnn" else Hierarchical
        self.encoder = encoder(vocabulary.table.shape[1], architecture)
        self.input_dropout = nn.Dropout(architecture.dropout / 2)
        self.dropout = nn.Dropout(architecture.dropout)
        self.odds = ProportionalOdds(self.encoder.size, len(values))

    @property
    def device(self) -> torch.device:
        return self.odds.first.device

    def batch(self, windows: Sequence[Window]) -> Batch:
        steps = self.vocabulary.table[np.concatenate([window.words for window in windows])]
        return Batch(
            self.input_dropout(torch.tensor(steps, device=self.device).float() * STEP),
            torch.tensor([n for window in windows for n in window.lengths], device=self.device),
            torch.tensor([len(window.lengths) for window in windows], device=self.device),
        )

    def forward(self, windows: Sequence[Window]) -> tuple[Tensor, Tensor]:
        """Each window's latent score, and each token's share of its window's attention."""
        vectors, attention = self.encoder(self.batch(windows))
        return self.odds(self.dropout(vectors)), attention

    @torch.no_grad()
    def read(self, texts: Sequence[Sequence[Window]]) -> list[tuple[float, np.ndarray]]:
        """Each text's expected value, and its tokens' attention. Windows count by their length."""
        self.eval()
        windows = [window for text in texts for window in text]
        sizes = np.array([len(window.words) for window in windows])
        scores, weights = np.empty(len(windows)), dict[int, np.ndarray]()
        for rows in buckets(windows, _READING_BATCH):
            latent, attention = self([windows[row] for row in rows])
            scores[rows] = self.odds.probabilities(latent.double()).cpu().numpy() @ self.values
            parts = np.split(attention.cpu().numpy(), sizes[rows].cumsum()[:-1])
            weights.update(zip(rows, parts, strict=True))
        readings = []
        for rows in np.split(np.arange(len(windows)), np.cumsum([len(t) for t in texts])[:-1]):
            joined = np.concatenate([weights[row] * sizes[row] for row in rows], dtype=np.float64)
            score = float(np.average(scores[rows], weights=sizes[rows]))
            readings.append((score, joined / joined.sum()))
        return readings

    def read_texts(self, texts: Iterable[Analysis]) -> list[tuple[float, np.ndarray]]:
        return self.read([self.vocabulary.windows(t.tokens, t.sentences) for t in texts])

    def weights(self) -> dict[str, np.ndarray]:
        return {name: array.cpu().numpy().copy() for name, array in self.state_dict().items()}

    def set_weights(self, weights: dict[str, np.ndarray]) -> None:
        self.load_state_dict({name: torch.tensor(weights[name]) for name in self.state_dict()})

    def stored(self) -> Contents:
        meta = {
            "architecture": asdict(self.architecture),
            "values": self.values,
            "words": self.vocabulary.words,
            "common": self.vocabulary.common,
        }
        return Contents(meta, {"vectors": self.vocabulary.table, **self.weights()})

    @classmethod
    def restore(cls, contents: Contents) -> "Network":
        meta = contents.meta
        vocabulary = Vocabulary(meta["words"], contents.arrays["vectors"].copy(), meta["common"])
        network = cls(Architecture(**meta["architecture"]), vocabulary, meta["values"])
        network.set_weights(contents.arrays)
        return network.eval()
