"""The terms that a book sets out to teach, and that its readers would not know before."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from difficulty.concepts.profiles import profiles
from difficulty.explanation.introductions import Introduced, Introductions
from difficulty.explanation.lesson import display_name
from difficulty.explanation.terms import Key, Term, key_of
from difficulty.review.audit_results import Place
from difficulty.review.jargon import is_jargon
from difficulty.review.mentions import Role
from difficulty.review.outline import Part
from difficulty.review.senses import priors
from difficulty.text.analysis import Analysis, analyse
from difficulty.text.stems import STOP_WORDS
from difficulty.text.vocabulary import word_facts
from difficulty.text.wording import NOUNS

# Zipf frequencies. Above the first, a word is everyday; below the second, it never is.
_EVERYDAY, RARE = 4.3, 3.3
_HARD = 2.6  # on the scale of the concept profiles
# With this many terms, a book shows how it marks them and how much its readers know.
_MANY = 100


@dataclass(frozen=True)
class Read:
    """A part of the book, analysed. `number` is its place in reading order."""

    number: int
    part: Part
    analysis: Analysis
    introductions: Introductions

    @classmethod
    def of(cls, number: int, part: Part) -> "Read":
        analysis = analyse(part.document.text)
        return cls(number, part, analysis, Introductions(analysis, part.document.bold))

    @cached_property
    def words(self) -> Key:
        return key_of(self.analysis.tokens)

    def written(self, tokens: range) -> str:
        spans = self.analysis.spans
        return " ".join(self.analysis.text[spans[tokens[0]][0] : spans[tokens[-1]][1]].split())

    def place(self, sentence: range) -> Place:
        block = self.part.block_at(self.analysis.spans[sentence.start][0])
        return Place(self.part.document.id, block.source, self.written(sentence))

    def is_name(self, term: range, sentence: range) -> bool:
        return self.analysis.tags[term[-1]] == "PROPN" and term[-1] > sentence.start


@dataclass(frozen=True)
class BookTerm:
    """A term at its first introduction. It takes `weight` early uses to make a finding."""

    read: Read
    introduced: Introduced
    weight: float

    @property
    def name(self) -> str:
        return display_name(self.read.analysis, [self.introduced.term])


def book_terms(book: Sequence[Read]) -> dict[Key, BookTerm]:
    found = [
        (read, each)
        for read in book
        if not read.part.is_apparatus
        for each in read.introductions.all
        if _is_term(read, each)
    ]
    bold = [(read, each) for read, each in found if each.how == "bold"]
    if len(bold) >= max(_MANY, len(found) / 3):
        found = bold  # in such a book, what is not in bold is not being taught
    first = {each.key: (read, each) for read, each in reversed(found)}
    limit = _known_above([key for key in first if len(key) == 1])
    return {
        key: BookTerm(read, each, _weight(key, limit))
        for key, (read, each) in first.items()
        if _is_unknown(read, each, limit) and not _is_built_on(key, first)
    }


def _weight(key: Key, limit: float) -> float:
    """Advanced readers can pass over a slight use, or one use of a word that they may have met."""
    if limit == _EVERYDAY:
        return Role.SLIGHT.value
    return Role.RELIED_ON.value * (1 if _frequency(key) < limit - 0.5 else 2)


def _frequency(key: Key) -> float:
    return min(word_facts(word).frequency for word in key)


def _is_term(read: Read, each: Introduced) -> bool:
    if not each.key or each.other or read.is_name(each.term, each.sentence):
        return False
    if any(word in STOP_WORDS and word != "of" for word in each.key):
        return False
    is_named = "called" in read.words[max(each.term.start - 2, 0) : each.term.start]
    return each.how in ("bold", "definition") or is_named or _frequency(each.key) < RARE


def _known_above(words: Sequence[Key]) -> float:
    """A book whose terms are mostly very rare is for readers who know the commonest of them."""
    if len(words) < _MANY:
        return _EVERYDAY
    usual = float(np.quantile([_frequency(key) for key in words], 0.7))
    return max(usual, RARE) if usual < 3.7 else _EVERYDAY


def _is_unknown(read: Read, each: Introduced, limit: float) -> bool:
    frequency, entity = _frequency(each.key), _entity(each.key)
    tags = read.analysis.tags[each.term.start : each.term.stop]
    if frequency < RARE - 0.3:
        return True
    if tags[-1] not in NOUNS:
        return False
    if len(each.key) == 1 and (frequency >= limit or word_facts(each.key[0]).is_listed):
        return False
    hardness = 0.0 if entity is None else float(profiles().hardness[entity])
    if limit < _EVERYDAY:
        # Common words can make a technical phrase, such as "active transport".
        return frequency < limit or hardness > _HARD
    # Bold alone may only be stress.
    is_defined = any(e.key == each.key and e.how != "bold" for e in read.introductions.all)
    is_technical = is_jargon(Term(each.key, [each.term], entity, hardness, tags))
    if len(each.key) == 1:
        return is_defined or is_technical
    return is_technical or hardness >= 2 or (is_defined and (each.how == "bold" or frequency < 4.9))


def _is_built_on(key: Key, terms: Container[Key]) -> bool:
    """The finding for "terrestrial biome" is that for "biome"."""
    has_term = len(key) > 1 and any((w,) in terms and _frequency((w,)) < RARE for w in key)
    return has_term and _entity(key) is None


def _entity(key: Key) -> int | None:
    return next(iter(priors(" ".join(key))), None)
