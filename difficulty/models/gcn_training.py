"""Training the CEFR graph network with torch, and storing it for use without."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from scipy import sparse

from difficulty.core.errors import MissingExtraError
from difficulty.core.packed import Strings, narrowest
from difficulty.core.progress import track
from difficulty.models import gcn
from difficulty.models.word_graph import WordGraph, build_graph
from difficulty.models.word_vectors import word_vectors
from difficulty.text.analysis import analyse

try:
    import torch
    from torch.nn import functional
except ImportError as error:
    raise MissingExtraError("Training the GCN", "neural") from error

LEVELS = 6


@dataclass(frozen=True)
class Settings:
    """The defaults are the thesis's (section 3.2.3), which does not give `embedding`."""

    alpha: float = 0.3
    learning_rate: float = 0.0005
    dropout: float = 0.5
    hidden: int = 512
    epochs: int = 500
    window: int = 5
    embedding: int = 128


class Network(torch.nn.Module):
    """Two graph convolutions, then one linear head for words and one for passages."""

    def __init__(self, graph: WordGraph, settings: Settings) -> None:
        super().__init__()
        self.graph, self.settings = graph, settings
        self.adjacency = graph.normalised()
        # The first convolution's aggregation does not depend on the weights.
        inputs = sparse.block_diag(graph.inputs()).toarray().astype(np.float32)
        self.aggregated = torch.from_numpy(self.adjacency.astype(np.float32) @ inputs)
        self.first = torch.nn.Linear(inputs.shape[1], settings.hidden)
        self.second = torch.nn.Linear(settings.hidden, settings.hidden)
        self.word_head = torch.nn.Linear(settings.hidden, LEVELS)
        self.passage_head = torch.nn.Linear(settings.hidden, LEVELS)

    def forward(self, rows: "_Rows") -> torch.Tensor:
        """The hidden states of some nodes, after both convolutions."""
        hidden = self._drop(self.first(self.aggregated).relu_())
        return self._drop(self.second(_SparseProduct.apply(hidden, rows)).relu_())

    def _drop(self, hidden: torch.Tensor) -> torch.Tensor:
        return functional.dropout(hidden, self.settings.dropout, self.training)

    @torch.no_grad()
    def probabilities(self) -> tuple[np.ndarray, np.ndarray]:
        """The probability of each level, for every word node and every passage node."""
        hidden, words = self.eval()(_Rows(self.adjacency)), len(self.graph.words)
        return (
            self.word_head(hidden[:words]).softmax(1).numpy(),
            self.passage_head(hidden[words:]).softmax(1).numpy(),
        )


class _Rows:
    """Rows of the adjacency matrix, with the transpose that torch would make at every step."""

    def __init__(self, matrix: sparse.csr_array) -> None:
        self.forward, self.backward = _tensor(matrix), _tensor(sparse.csr_array(matrix.T))


class _SparseProduct(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, dense: torch.Tensor, rows: _Rows) -> torch.Tensor:
        context.rows = rows
        return rows.forward @ dense

    @staticmethod
    def backward(context: Any, *gradients: torch.Tensor) -> tuple[torch.Tensor, None]:
        return context.rows.backward @ gradients[0], None


def _tensor(matrix: sparse.csr_array) -> torch.Tensor:
    matrix = matrix.sorted_indices()
    starts, columns, values = map(torch.from_numpy, (matrix.indptr, matrix.indices, matrix.data))
    with warnings.catch_warnings(action="ignore"):  # "sparse CSR support is in beta"
        return torch.sparse_csr_tensor(starts, columns, values.float(), size=matrix.shape)


@dataclass(frozen=True)
class LabelledPassages:
    """Passages with each rater's level. A text is later cut into units like these."""

    passages: list[list[str]]
    levels: list[tuple[int, ...]]
    by_sentence: bool

    @classmethod
    def of(cls, labelled: Sequence[tuple[str, tuple[int, ...]]]) -> "LabelledPassages":
        analyses = [analyse(text) for text, _ in labelled]
        return cls(
            [gcn.passages_of(analysis, by_sentence=False)[0] for analysis in analyses],
            [levels for _, levels in labelled],
            median(len(analysis.sentences) for analysis in analyses) == 1,
        )


def fit(
    labelled: LabelledPassages,
    unlabelled: Sequence[gcn.Passage],
    word_levels: Mapping[str, int],
    vocabulary: Iterable[str],
    settings: Settings,
    seed: int,
) -> Network:
    """Minimise alpha * word loss + (1 - alpha) * passage loss, on a graph of all that is given."""
    graph = build_graph(
        [*labelled.passages, *unlabelled],
        [*word_levels, *vocabulary],
        lambda words: word_vectors(words, settings.embedding),
        settings.window,
    )
    torch.manual_seed(seed)
    network = Network(graph, settings)
    words = [node for node, word in enumerate(graph.words) if word in word_levels]
    word_targets = torch.tensor([word_levels[graph.words[node]] for node in words])
    shares = [np.bincount(levels, minlength=LEVELS) / len(levels) for levels in labelled.levels]
    passage_targets = torch.tensor(np.array(shares), dtype=torch.float32)
    passages = range(len(graph.words), len(graph.words) + len(shares))
    rows = _Rows(network.adjacency[[*words, *passages]])
    optimiser = torch.optim.Adam(network.parameters(), settings.learning_rate)
    for _ in track(range(settings.epochs), "Training the GCN"):
        of_words, of_passages = network(rows).split([len(words), len(passages)])
        word_loss = functional.cross_entropy(network.word_head(of_words), word_targets)
        passage_loss = functional.cross_entropy(network.passage_head(of_passages), passage_targets)
        optimiser.zero_grad()
        (settings.alpha * word_loss + (1 - settings.alpha) * passage_loss).backward()
        optimiser.step()
    return network


def transductive_levels(
    texts: Sequence[str],
    labelled: LabelledPassages,
    word_levels: Mapping[str, int],
    settings: Settings,
    seed: int,
) -> list[float]:
    """The thesis's way: train with these texts in the graph, unlabelled, and read their levels."""
    documents = [gcn.passages_of(analyse(text), labelled.by_sentence) for text in texts]
    unlabelled = [passage for document in documents for passage in document]
    network = fit(labelled, unlabelled, word_levels, (), settings, seed)
    probabilities = network.probabilities()[1][len(labelled.passages) :]
    parts = np.split(probabilities, np.cumsum(list(map(len, documents)))[:-1])
    return [gcn.document_level(*pair) for pair in zip(documents, parts, strict=True)]


def save(network: Network, path: Path, by_sentence: bool) -> None:
    """Store the weights and the word nodes, and a last, empty node for unknown words."""
    graph, words = network.graph, len(network.graph.words)
    weights = {name: value.numpy().T for name, value in network.state_dict().items()}
    word_inputs, passage_inputs = graph.inputs()
    word_input, passage_input = np.split(weights["first.weight"], [word_inputs.shape[1]])
    sends = np.vstack([word_inputs @ word_input, passage_inputs @ passage_input])
    received = graph.edges[:words] @ (sends / np.sqrt(graph.degrees)[:, None])
    linked = graph.degrees[:words] > 1
    step = float(np.abs(graph.embeddings).max()) / 127
    arrays = {
        **Strings.pack("words", graph.words),
        "embeddings": _with_empty(np.round(graph.embeddings / step).astype(np.int8)),
        "passages_with_word": narrowest(_with_empty((graph.counts > 0).sum(axis=0))),
        "degrees": np.append(graph.degrees[:words], 1).astype(np.float32),
        "received": _with_empty(received[linked]).astype(np.float16),
        "received_rows": narrowest(
            np.where(_with_empty(linked), np.cumsum(_with_empty(linked)) - 1, linked.sum())
        ),
        "word_input": word_input,
        "passage_input": passage_input,
        "first_bias": weights["first.bias"],
        "second": weights["second.weight"],
        "second_bias": weights["second.bias"],
        "head": weights["passage_head.weight"],
        "head_bias": weights["passage_head.bias"],
    }
    meta = {
        "settings": asdict(network.settings),
        "passages": graph.counts.shape[0],
        "embedding_step": step,
        "by_sentence": by_sentence,
    }
    gcn.FORMAT.write(path, meta, arrays)


def _with_empty(rows: np.ndarray) -> np.ndarray:
    return np.concatenate([rows, np.zeros_like(rows[:1])])
