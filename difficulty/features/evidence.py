"""What features are computed from: one analysis, and arrays with an entry for each word."""

from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from difficulty.concepts.backends import ConceptSource
from difficulty.concepts.extraction import Extraction, extract_concepts
from difficulty.concepts.mentions import Mentions, find_mentions
from difficulty.text.analysis import Analysis
from difficulty.text.vocabulary import word_facts

# To a reader who knows it, a word is like one of this frequency and level.
_KNOWN_FREQUENCY, _KNOWN_LEVEL = 4.5, 1.0
# A word costs a reader most when it is new. Counting each once in the whole text would make long
# texts hard, since their distinct words are rarer; so a word is new again after this many.
_MEMORY = 200
_CONTENT = ("NOUN", "VERB", "ADJ", "ADV")


class Words:
    """Arrays with an entry for each word. `known` holds the tokens that a reader knows."""

    def __init__(self, analysis: Analysis, known: frozenset[int] = frozenset()) -> None:
        self.analysis = analysis
        self.tokens = np.array(analysis.words)
        self.spellings = [analysis.tokens[number].lower() for number in analysis.words]
        self.tags = np.array([analysis.tags[number] for number in analysis.words])
        self.starts = np.searchsorted(self.tokens, [s.start for s in analysis.sentences])
        self.is_known = (
            np.isin(self.tokens, list(known)) if known else np.zeros(len(self.tokens), bool)
        )
        facts = np.array([word_facts(word) for word in self.spellings]).T
        frequency, self.letters, self.syllables, is_listed, level, grown_up, self.dated = facts
        self.grown_up = np.where(self.is_known, grown_up.clip(max=1), grown_up)
        self.frequency = np.where(self.is_known, frequency.clip(_KNOWN_FREQUENCY), frequency)
        self.level = np.where(self.is_known, level.clip(max=_KNOWN_LEVEL), level)
        self.is_name = self.tags == "PROPN"
        # Names and numbers are not vocabulary: Dale and Chall count them as familiar.
        self.is_vocabulary = ~self.is_name & (self.tags != "NUM")
        self.is_hard = self.is_vocabulary & ~self.is_known & (is_listed == 0)

    def __len__(self) -> int:
        return len(self.tokens)

    @cached_property
    def is_content(self) -> np.ndarray:
        return np.isin(self.tags, _CONTENT) & (self.frequency < 6.2)

    @cached_property
    def is_fresh(self) -> np.ndarray:
        """Whether the word has not been used lately."""
        last_seen: dict[str, int] = {}
        fresh = []
        for place, word in enumerate(self.spellings):
            fresh.append(place - last_seen.get(word, -_MEMORY) >= _MEMORY)
            last_seen[word] = place
        return np.array(fresh)

    def among(self, wanted: frozenset[str]) -> np.ndarray:
        return np.array([word in wanted for word in self.spellings])

    def followed_by(self, marks: str) -> np.ndarray:
        tokens, wanted = [*self.analysis.tokens, ""], frozenset(marks)
        return np.array([tokens[number + 1] in wanted for number in self.analysis.words])

    @cached_property
    def mentions(self) -> Mentions:
        return find_mentions(self.analysis)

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

    def by_sentence(self) -> "Evidence":
        view = copy(self)
        view.words, view._by_sentence = self.words, True
        return view

    def total(self, values: np.ndarray) -> Any:
        if self._by_sentence:
            return np.add.reduceat(values, self.words.starts, dtype=float)
        return float(values.sum())

    def rate(self, values: np.ndarray) -> Any:
        """The total for each word."""
        return self.total(values) / self.total(np.ones(len(self.words)))

    def per_sentence(self, values: np.ndarray) -> Any:
        return self.total(values) / (1 if self._by_sentence else len(self.words.starts))

    def mean(self, values: np.ndarray, where: np.ndarray) -> Any:
        """The mean over some of the words; NaN if there are none."""
        count = self.total(where)
        return self.total(values * where) / np.where(count > 0, count, np.nan)

    def fresh_mean(self, values: np.ndarray, where: np.ndarray) -> Any:
        """Like `mean`, without the repeats. A sentence is judged as if it stood alone."""
        return self.mean(values, where if self._by_sentence else where & self.words.is_fresh)

    @property
    def sentence_length(self) -> Any:
        return self.per_sentence(np.ones(len(self.words)))
