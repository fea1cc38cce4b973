"""The CEFR graph network of Fujinuma and Hagiwara (2021), applied to unseen text with numpy.

The original is transductive. Here each word node is stored with its degree and the sum of what
its neighbours sent it, so a new passage can be attached to the graph without the graph.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import scipy
from wordfreq import get_frequency_dict, zipf_frequency

from difficulty.core.container import Format
from difficulty.core.locations import SHIPPED
from difficulty.core.memo import remembered
from difficulty.core.packed import Strings
from difficulty.text.analysis import Analysis

FORMAT = Format("CEFR network", 1)
SHIPPED_GCN = SHIPPED / "cefr.gcn"
# However rare, a name or a number is no harder than another.
_STAND_INS = {"PROPN": "name", "NUM": "ten"}
_PASSAGES_AT_ONCE = 2000

Passage = Sequence[str]


def passages_of(analysis: Analysis, by_sentence: bool = True) -> list[list[str]]:
    """The word nodes of each sentence, or of the text as one passage."""
    units = analysis.sentences if by_sentence else [range(len(analysis.tokens))]
    tokens, tags = analysis.tokens, analysis.tags
    return [
        [_STAND_INS.get(tags[n]) or tokens[n].lower() for n in unit if tokens[n][0].isalnum()]
        for unit in units
    ]


def document_level(passages: Sequence[Passage], probabilities: np.ndarray) -> float:
    """The expected level of the passages, weighted by length, from 0 (C2) to 5 (A1)."""
    return 5 - float(np.average(probabilities @ np.arange(6), weights=list(map(len, passages))))


@remembered
def word_shape(word: str) -> tuple[float, float]:
    """A word's length and frequency, scaled to about unit spread."""
    # For a plain word, the two ways agree, and the first is many times faster.
    share = get_frequency_dict("en").get(word) if word.isascii() and word.isalpha() else None
    zipf = round(math.log10(share) + 9, 2) if share else zipf_frequency(word, "en")
    return (min(len(word), 20) - 7) / 3, zipf - 4


def word_inputs(words: Sequence[str], embeddings: np.ndarray) -> np.ndarray:
    return np.hstack([np.array([word_shape(word) for word in words]), embeddings])


def passage_inputs(counts: scipy.sparse.csr_array, embeddings: np.ndarray) -> np.ndarray:
    """Length and mean embedding, from a row of word counts for each passage."""
    lengths = counts.sum(axis=1)[:, None]
    return np.hstack([2 * np.log(lengths / 12), counts @ embeddings / lengths])


def count_words(passages: Sequence[Passage], numbers: Mapping[str, int]) -> scipy.sparse.csr_array:
    counters = [Counter(passage) for passage in passages]
    return scipy.sparse.csr_array(
        (
            np.array([count for counter in counters for count in counter.values()], float),
            [numbers[word] for counter in counters for word in counter],
            np.cumsum([0, *map(len, counters)]),
        ),
        shape=(len(passages), len(numbers)),
    )


def inverse_frequency(passages_with_word: np.ndarray, passages: int) -> np.ndarray:
    return np.log((1 + passages) / np.maximum(passages_with_word, 1))


@dataclass(frozen=True)
class _WordNodes:
    embeddings: np.ndarray
    idf: np.ndarray
    degrees: np.ndarray
    received: np.ndarray


class CefrNetwork:
    def __init__(self, path: Path) -> None:
        contents = FORMAT.read(path)
        self._meta, self._arrays = contents.meta, contents.arrays
        self._find = remembered(Strings(self._arrays, "words").find)

    def level(self, analysis: Analysis) -> float:
        passages = passages_of(analysis, self._meta["by_sentence"])
        return document_level(passages, self.probabilities(passages))

    def probabilities(self, passages: Sequence[Passage]) -> np.ndarray:
        """For each passage, attached on its own, the probability of each level from A1 to C2."""
        starts = range(0, len(passages), _PASSAGES_AT_ONCE)
        return np.vstack([self._attach(passages[at : at + _PASSAGES_AT_ONCE]) for at in starts])

    def _attach(self, passages: Sequence[Passage]) -> np.ndarray:
        weights = self._arrays
        words = list(dict.fromkeys(word for passage in passages for word in passage))
        nodes = self._nodes(words)
        counts = count_words(passages, {word: number for number, word in enumerate(words)})
        # Below, `word` and `passage` give the two ends of each new edge.
        word, passage = counts.indices, np.repeat(np.arange(len(passages)), np.diff(counts.indptr))
        edge = (counts.data * nodes.idf[word])[:, None]
        word_degree = nodes.degrees[word, None] + edge
        passage_degree = 1 + np.add.reduceat(edge, counts.indptr[:-1])
        normalised = edge / np.sqrt(word_degree * passage_degree[passage])

        def convolve(of_passages: np.ndarray, of_words: np.ndarray) -> np.ndarray:
            gathered = np.add.reduceat(normalised * of_words, counts.indptr[:-1])
            return of_passages / passage_degree + gathered

        word_sends = (word_inputs(words, nodes.embeddings) @ weights["word_input"])[word]
        passage_sends = passage_inputs(counts, nodes.embeddings) @ weights["passage_input"]
        word_hidden = (
            word_sends / word_degree
            + nodes.received[word] / np.sqrt(word_degree)
            + normalised * passage_sends[passage]
            + weights["first_bias"]
        )
        hidden = convolve(passage_sends, word_sends) + weights["first_bias"]
        hidden = convolve(hidden.clip(0), word_hidden.clip(0)) @ weights["second"]
        logits = (hidden + weights["second_bias"]).clip(0) @ weights["head"] + weights["head_bias"]
        return scipy.special.softmax(logits, axis=1)

    def _nodes(self, words: Sequence[str]) -> _WordNodes:
        """A word that is not stored gets the last row: no embedding, and no edge but its loop."""
        rows = np.array([-1 if (row := self._find(word)) is None else row for word in words])
        arrays = self._arrays
        return _WordNodes(
            arrays["embeddings"][rows] * self._meta["embedding_step"],
            inverse_frequency(arrays["passages_with_word"][rows], self._meta["passages"]),
            arrays["degrees"][rows].astype(float),
            arrays["received"][arrays["received_rows"][rows]].astype(float),
        )


@cache
def shipped_gcn() -> CefrNetwork:
    return CefrNetwork(SHIPPED_GCN)
