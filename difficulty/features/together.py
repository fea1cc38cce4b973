"""Many texts as one run of words, so that a local feature costs one pass for all of them."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain, count
from types import SimpleNamespace
from typing import Any

import numpy as np

from difficulty.features.evidence import Evidence, Words


class _JoinedWords(Words):
    """Any array with an entry for each word is joined when a feature first asks for it."""

    def __init__(self, parts: Sequence[Words]) -> None:
        self._parts = parts
        self.spellings = list(chain.from_iterable(part.spellings for part in parts))
        self.lengths = np.array([len(part) for part in parts])
        self.firsts = self.lengths.cumsum() - self.lengths
        self.starts = self._places("starts")

    def __getattr__(self, name: str) -> np.ndarray:
        setattr(self, name, joined := self._joined(name))
        return joined

    def _joined(self, name: str) -> np.ndarray:
        return np.concatenate([getattr(part, name) for part in self._parts])

    def _places(self, name: str) -> np.ndarray:
        pairs = zip(self._parts, self.firsts, strict=True)
        return np.concatenate([getattr(part, name) + first for part, first in pairs])

    def where(self, test: Callable[[str], bool]) -> np.ndarray:
        distinct, numbers = self._distinct
        return np.fromiter(map(test, distinct), bool, len(distinct))[numbers]

    @cached_property
    def _distinct(self) -> tuple[list[str], np.ndarray]:
        numbers = dict(zip(dict.fromkeys(self.spellings), count()))
        return list(numbers), np.fromiter(map(numbers.__getitem__, self.spellings), np.intp)

    def followed_by(self, marks: str) -> np.ndarray:
        return np.concatenate([part.followed_by(marks) for part in self._parts])

    @cached_property
    def is_content(self) -> np.ndarray:
        return self._joined("is_content")

    @cached_property
    def is_fresh(self) -> np.ndarray:
        return self._joined("is_fresh")

    @cached_property
    def is_unlisted(self) -> np.ndarray:
        return self._joined("is_unlisted")

    @cached_property
    def heads(self) -> np.ndarray:
        return self._places("heads")

    @cached_property
    def mentions(self) -> Any:
        return SimpleNamespace(
            entities=np.concatenate([part.mentions.entities for part in self._parts]),
            ambiguity=np.concatenate([part.mentions.ambiguity for part in self._parts]),
        )


class Together(Evidence):
    """A view from which a local feature gives an array, with a number for each text."""

    words: _JoinedWords

    def __init__(self, texts: Sequence[Evidence]) -> None:
        self._texts = texts
        self.words = _JoinedWords([text.words for text in texts])

    @cached_property
    def assumed(self) -> "Together":
        return Together([text.assumed for text in self._texts])

    def total(self, values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, self.words.firsts, dtype=float)

    @property
    def _length(self) -> np.ndarray:
        return self.words.lengths

    @property
    def _sentences(self) -> np.ndarray:
        return np.array([len(text.analysis.sentences) for text in self._texts])
