"""The graph on which the CEFR network is trained: word nodes first, then passage nodes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from difficulty.models import gcn

# The PMI of a pair seen once or twice is large and mostly noise.
_WINDOWS_AT_LEAST = 10


@dataclass(frozen=True)
class WordGraph:
    """`edges` is symmetric, with no loops yet; `counts` has a row of word counts a passage."""

    words: list[str]
    embeddings: np.ndarray
    counts: sparse.csr_array
    edges: sparse.csr_array

    @property
    def degrees(self) -> np.ndarray:
        return 1 + self.edges.sum(axis=1)

    def normalised(self) -> sparse.csr_array:
        scale = sparse.diags_array(self.degrees**-0.5)
        return sparse.csr_array(scale @ (self.edges + sparse.eye_array(len(self.degrees))) @ scale)

    def inputs(self) -> tuple[np.ndarray, np.ndarray]:
        return (
            gcn.word_inputs(self.words, self.embeddings),
            gcn.passage_inputs(self.counts, self.embeddings),
        )


def build_graph(
    passages: Sequence[gcn.Passage],
    other_words: Iterable[str],
    embed: Callable[[Sequence[str]], np.ndarray],
    window: int,
) -> WordGraph:
    """Join words to passages by TF-IDF, and to one another by positive PMI."""
    words = sorted({*other_words, *(word for passage in passages for word in passage)})
    numbers = {word: number for number, word in enumerate(words)}
    counts = gcn.count_words(passages, numbers)
    idf = gcn.inverse_frequency((counts > 0).sum(axis=0), len(passages))
    tf_idf = counts @ sparse.diags_array(idf)
    pmi = _positive_pmi([np.array([numbers[w] for w in p]) for p in passages], len(words), window)
    edges = sparse.block_array([[pmi, tf_idf.T], [tf_idf, None]], format="csr")
    return WordGraph(words, embed(words), counts, edges)


def _positive_pmi(passages: Sequence[np.ndarray], size: int, width: int) -> sparse.coo_array:
    windows = [
        np.lib.stride_tricks.sliding_window_view(passage, min(width, len(passage)))
        for passage in passages
    ]
    members = np.concatenate([window.ravel() for window in windows])
    lengths = np.concatenate([np.full(len(window), window.shape[1]) for window in windows])
    cells = (np.repeat(np.arange(len(lengths)), lengths), members)
    holds = sparse.csr_array((np.ones(len(members)), cells), shape=(len(lengths), size)).minimum(1)
    together, alone = (holds.T @ holds).tocoo(), holds.sum(axis=0)
    pmi = np.log(together.data * len(lengths) / (alone[together.row] * alone[together.col]))
    kept = (pmi > 0) & (together.row != together.col) & (together.data >= _WINDOWS_AT_LEAST)
    cells = (together.row[kept], together.col[kept])
    return sparse.coo_array((pmi[kept], cells), shape=(size, size))
