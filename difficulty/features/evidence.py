"""What features are computed from: one analysis, and arrays with an entry for each word."""

from array import array
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np

from difficulty.concepts.backends import ConceptSource
from difficulty.concepts.extraction import Extraction, extract_concepts
from difficulty.concepts.mentions import Mentions, find_mentions
from difficulty.core.memo import remembered
from difficulty.text.analysis import Analysis
from difficulty.text.explained import without_definitions
from difficulty.text.tokens import lower_case
from difficulty.text.vocabulary import syllables, word_facts

# To a reader who knows it, a word is like one of this frequency and level.
_KNOWN_FREQUENCY, _KNOWN_LEVEL = 4.5, 1.0
# A word costs a reader most when it is new. Counting each once in the whole text would make long
# texts hard, since their distinct words are rarer; so a word is new again after this many.
_MEMORY = 200
_TAG = np.dtype("U5")
_CONTENT = frozenset({"NOUN", "VERB", "ADJ", "ADV"})


@remembered
def _packed_facts(word: str) -> bytes:
    """Joining bytes is many times faster than making an array from tuples."""
    return array("d", word_facts(word)).tobytes()


@remembered
def _packed_tag(tag: str) -> bytes:
    return np.array(tag, _TAG).tobytes()


def _each(test: Callable[[str], bool], strings: list[str]) -> np.ndarray:
    return np.fromiter(map(test, strings), bool, len(strings))


def numbered(words: Sequence[str]) -> tuple[list[str], np.ndarray]:
    """The distinct words, and the number of each word among them."""
    first_uses: dict[str, int] = {}
    firsts = np.fromiter(map(first_uses.setdefault, words, count()), np.intp, len(words))
    return list(first_uses), (firsts == np.arange(len(words))).cumsum()[firsts] - 1


def since_last_use(numbers: np.ndarray) -> np.ndarray:
    """How many places back each word last stood; infinity for its first use."""
    by_word, gaps = numbers.argsort(kind="stable"), np.full(len(numbers), np.inf)
    gaps[by_word[1:]] = np.where(np.diff(numbers[by_word]), np.inf, np.diff(by_word))
    return gaps


class Words:
    """Arrays with an entry for each word. `known` holds the tokens that a reader knows.

    `numbers` is the same for words that are spelt alike. `starts` has each sentence's first word.
    """

    def __init__(self, analysis: Analysis, known: frozenset[int] = frozenset()) -> None:
        self.analysis = analysis
        self.tokens = np.array(analysis.words)
        self._distinct, numbers = numbered(list(map(lower_case, analysis.tokens)))
        self.numbers, self._next = numbers[self.tokens], np.append(numbers, -1)
        self._next[list(analysis.text_starts)] = -1  # nothing follows a text's last token
        self.text_starts = self.tokens.searchsorted(analysis.text_starts)
        self.text_lengths = np.append(self.text_starts[1:], len(self)) - self.text_starts
        self.tags = np.frombuffer(b"".join(map(_packed_tag, analysis.tags)), _TAG)[self.tokens]
        self.starts = np.searchsorted(self.tokens, [s.start for s in analysis.sentences])
        self.sentence_lengths = np.append(self.starts[1:], len(self)) - self.starts
        self.is_known = (
            np.isin(self.tokens, list(known)) if known else np.zeros(len(self.tokens), bool)
        )
        facts = np.frombuffer(b"".join(map(_packed_facts, self._distinct)))
        facts = facts.reshape(len(self._distinct), -1).T.take(self.numbers, axis=1)
        self.frequency, self.letters, is_listed, self.level, self.grown_up, self.dated = facts
        np.minimum(self.grown_up, 1, out=self.grown_up, where=self.is_known)
        np.maximum(self.frequency, _KNOWN_FREQUENCY, out=self.frequency, where=self.is_known)
        np.minimum(self.level, _KNOWN_LEVEL, out=self.level, where=self.is_known)
        self.is_name = self.tags == "PROPN"
        # Names and numbers are not vocabulary: Dale and Chall count them as familiar.
        self.is_vocabulary = ~self.is_name & (self.tags != "NUM")
        self.is_hard = self.is_vocabulary & ~self.is_known & (is_listed == 0)

    def __len__(self) -> int:
        return len(self.tokens)

    @cached_property
    def syllables(self) -> np.ndarray:
        return np.fromiter(map(syllables, self._distinct), float)[self.numbers]

    @cached_property
    def is_content(self) -> np.ndarray:
        has_tag = _each(_CONTENT.__contains__, self.analysis.tags)[self.tokens]
        return has_tag & (self.frequency < 6.2)

    @cached_property
    def is_fresh(self) -> np.ndarray:
        """Whether the word has not been used lately."""
        gaps = since_last_use(self.numbers)
        places = np.arange(len(self)) - self.text_starts.repeat(self.text_lengths)
        return (gaps >= _MEMORY) | (gaps > places)

    def among(self, wanted: frozenset[str]) -> np.ndarray:
        return self.where(wanted.__contains__)

    def where(self, test: Callable[[str], bool]) -> np.ndarray:
        return _each(test, self._distinct)[self.numbers]

    def followed_by(self, marks: str) -> np.ndarray:
        is_mark = _each(frozenset(marks).__contains__, [*self._distinct, ""])
        return is_mark[self._next[self.tokens + 1]]

    @cached_property
    def mentions(self) -> Mentions:
        return find_mentions(self.analysis)

    @cached_property
    def is_unlisted(self) -> np.ndarray:
        """Whether it is a noun that WordNet lacks."""
        unlisted = np.zeros(len(self), bool)
        unlisted[self.tokens.searchsorted(self.mentions.unlisted)] = True
        return unlisted

    @cached_property
    def heads(self) -> np.ndarray:
        """The word on which each of `mentions` ends."""
        return np.searchsorted(self.tokens, [tokens[-1] for tokens in self.mentions.tokens])


@dataclass
class Evidence:
    """Everything is computed only if a feature asks for it.

    A feature written with `total`, `rate`, `mean` and `per_sentence` gives a number for the text,
    and from the view `by_sentence` an array with a number for each sentence.
    """

    analysis: Analysis
    source: ConceptSource = field(default_factory=ConceptSource)
    known: frozenset[int] = frozenset()
    _by_sentence: bool = False

    @cached_property
    def words(self) -> Words:
        return Words(self.analysis, self.known)

    @cached_property
    def extraction(self) -> Extraction:
        return extract_concepts(self.analysis, self.source)

    @cached_property
    def _without_definitions(self) -> "Evidence | None":
        found = without_definitions(self.analysis, self.known)
        return Evidence(found[0], self.source, found[1]) if found else None

    @property
    def assumed(self) -> "Evidence":
        """The text less its definitions, for a reader who has learnt their terms."""
        return self if self._by_sentence else self._without_definitions or self

    def by_sentence(self) -> "Evidence":
        view = copy(self)
        view.words, view._by_sentence = self.words, True
        return view

    def total(self, values: np.ndarray) -> Any:
        if self._by_sentence:
            return np.add.reduceat(values, self.words.starts, dtype=float)
        return np.add.reduceat(values, [0], dtype=float).item()  # to the last bit, as in a batch

    def rate(self, values: np.ndarray) -> Any:
        """The total for each word."""
        return self.total(values) / self._length

    @property
    def _length(self) -> Any:
        return self.words.sentence_lengths if self._by_sentence else len(self.words)

    def per_sentence(self, values: np.ndarray) -> Any:
        return self.total(values) / self._sentences

    @property
    def _sentences(self) -> Any:
        return 1 if self._by_sentence else len(self.words.starts)

    def mean(self, values: np.ndarray, where: np.ndarray) -> Any:
        """The mean over some of the words; NaN if there are none."""
        counted = self.total(where)
        return self.total(values * where) / np.where(counted > 0, counted, np.nan)

    def fresh_mean(self, values: np.ndarray, where: np.ndarray) -> Any:
        """Like `mean`, without the repeats. A sentence is judged as if it stood alone."""
        return self.mean(values, where if self._by_sentence else where & self.words.is_fresh)

    @property
    def sentence_length(self) -> Any:
        return self._length / self._sentences
