"""Texts as the attention networks read them: word numbers, in sentences, in windows."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import wordfreq

from difficulty.models.word_vectors import Vectors
from difficulty.text.analysis import Analysis

UNKNOWN = 0
# A longer sentence is cut, and a longer text is read in windows, so that memory stays bounded.
SENTENCE_TOKENS, WINDOW_TOKENS = 100, 200
# Vectors are kept as bytes, in steps of this size.
STEP = 1 / 24


@dataclass(frozen=True)
class Window:
    """The word numbers of consecutive sentences, and the length of each sentence."""

    words: np.ndarray
    lengths: list[int]


@dataclass(frozen=True)
class Vocabulary:
    """Word `n` has row `n` + 1 of `table`. The first `common` words are frequent in English.

    The vectors are not trained, so a common word that training never met still has a meaning.
    Any other word is `UNKNOWN`, which training teaches by hiding rare words.
    """

    words: list[str]
    table: np.ndarray
    common: int

    @classmethod
    def of(cls, texts: Iterable[Analysis], vectors: Vectors) -> "Vocabulary":
        met = {token.lower() for text in texts for token in text.tokens}
        marks = sorted(token for token in met if not token[0].isalnum())
        common = dict.fromkeys([*marks, *wordfreq.top_n_list("en", vectors.common_words)])
        found = vectors.look_up([*common, *sorted(met - common.keys())])
        table = np.array([np.zeros_like(next(iter(found.values()))), *found.values()])
        steps = (table / table[1:].std() / STEP).round().clip(-127, 127).astype(np.int8)
        return cls(list(found), steps, len(found.keys() & common.keys()))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words, 1)}

    def windows(self, tokens: Sequence[str], sentences: Sequence[range]) -> list[Window]:
        """Windows of about equal size, which hold every token of `sentences` once and in order."""
        pieces = [piece for sentence in sentences for piece in _pieces(sentence)]
        ends = np.cumsum([len(piece) for piece in pieces])
        count = math.ceil(ends[-1] / WINDOW_TOKENS)
        groups: list[list[range]] = [[] for _ in range(count)]
        for piece, end in zip(pieces, ends, strict=True):
            groups[int((end - len(piece) / 2) * count / ends[-1])].append(piece)
        return [self._window(tokens, group) for group in groups if group]

    def _window(self, tokens: Sequence[str], pieces: Sequence[range]) -> Window:
        words = [self._numbers.get(tokens[n].lower(), UNKNOWN) for piece in pieces for n in piece]
        return Window(np.array(words), [len(piece) for piece in pieces])


def _pieces(sentence: range) -> list[range]:
    size = math.ceil(len(sentence) / math.ceil(len(sentence) / SENTENCE_TOKENS))
    return [sentence[start : start + size] for start in range(0, len(sentence), size)]


def buckets(
    windows: Sequence[Window], size: int, random: np.random.Generator | None = None
) -> list[np.ndarray]:
    """The numbers of the windows, in batches of like length; with `random`, for one epoch."""
    lengths = np.array([len(window.words) for window in windows], float)
    if random:
        lengths *= random.uniform(0.8, 1.25, len(lengths))
    batches = np.array_split(np.argsort(lengths, kind="stable"), math.ceil(len(windows) / size))
    return [batches[n] for n in random.permutation(len(batches))] if random else batches
