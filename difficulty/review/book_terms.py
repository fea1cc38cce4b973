"""The terms that a book sets out to teach, and that its readers would not know before."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median

from difficulty.concepts.profiles import profiles
from difficulty.explanation.introductions import Introduced, Introductions
from difficulty.explanation.lesson import display_name
from difficulty.explanation.terms import Key, Term, key_of
from difficulty.review.audit_results import Place
from difficulty.review.jargon import is_jargon
from difficulty.review.outline import Part
from difficulty.review.senses import priors
from difficulty.text.analysis import Analysis, analyse
from difficulty.text.stems import STOP_WORDS
from difficulty.text.vocabulary import word_facts
from difficulty.text.wording import NOUNS

# Zipf frequencies. Above the first, a word is everyday; below the second, it never is.
_EVERYDAY, _RARE = 4.3, 3.05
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
    """A term at its first introduction. Most of an advanced book's terms are rare words."""

    read: Read
    introduced: Introduced
    is_in_advanced_book: bool

    @property
    def uses_needed(self) -> int:
        """An advanced reader can pass over one use of anything but a very rare word."""
        key = self.introduced.key
        return 2 if self.is_in_advanced_book and (len(key) > 1 or _frequency(key) > 2.55) else 1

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
    bold = sum(each.how == "bold" for _, each in found)
    if bold >= max(_MANY, len(found) / 3):
        # In such a book, a plain "X is a ..." is seldom the place where X is taught.
        found = [(read, each) for read, each in found if _is_marked(read, each)]
    first = {each.key: (read, each) for read, each in reversed(found)}
    words = [_frequency(key) for key in first if len(key) == 1]
    is_advanced = len(words) >= _MANY and median(words) < _RARE
    is_unknown = _is_specialist if is_advanced else _is_technical
    return {
        key: BookTerm(read, each, is_advanced)
        for key, (read, each) in first.items()
        if is_unknown(read, each) and not _is_built_on(key, first)
    }


def _is_term(read: Read, each: Introduced) -> bool:
    if not each.key or each.other or read.is_name(each.term, each.sentence):
        return False
    if any(word in STOP_WORDS and word != "of" for word in each.key):
        return False
    return each.how == "definition" or _is_marked(read, each) or _frequency(each.key) < 3.3


def _is_marked(read: Read, each: Introduced) -> bool:
    """In bold, or named in so many words."""
    before = read.words[max(each.term.start - 3, 0) : each.term.start]
    return each.how == "bold" or not {"called", "termed", "known"}.isdisjoint(before)


def _is_technical(read: Read, each: Introduced) -> bool:
    """Whether a school reader would not know the term."""
    frequency, entity = _frequency(each.key), _entity(each.key)
    tags = read.analysis.tags[each.term.start : each.term.stop]
    if frequency < _RARE or tags[-1] not in NOUNS:
        return frequency < _RARE
    hardness = 0.0 if entity is None else float(profiles().hardness[entity])
    # Bold alone may only be stress.
    is_defined = any(e.key == each.key and e.how != "bold" for e in read.introductions.all)
    is_hard = is_jargon(Term(each.key, [each.term], entity, hardness, tags))
    if len(each.key) == 1:
        is_everyday = frequency >= _EVERYDAY or word_facts(each.key[0]).is_listed
        return (is_defined or is_hard) and not is_everyday
    return is_hard or hardness >= 2 or (is_defined and (each.how == "bold" or frequency < 4.9))


def _is_specialist(read: Read, each: Introduced) -> bool:
    """Whether an advanced reader, who knows "hibernation" and "intestine", would not know it."""
    frequency, entity = _frequency(each.key), _entity(each.key)
    if each.key[-1].endswith("ing"):  # such as "layering": a plain word, put to a special use
        return False
    if entity is None or frequency < 2.4:
        return frequency < _RARE
    weight = profiles().hardness[entity] + profiles().specialism[entity]
    return bool(weight > (3.3 if frequency < _RARE else 4) and frequency < 3.6)


def _is_built_on(key: Key, terms: Container[Key]) -> bool:
    """The finding for "terrestrial biome" is that for "biome"."""
    has_term = len(key) > 1 and any((w,) in terms and _frequency((w,)) < _RARE for w in key)
    return has_term and _entity(key) is None


def _frequency(key: Key) -> float:
    """That of the rarest word. A word is as common as its singular or its plural."""
    return min(max(word_facts(w).frequency, word_facts(w + "s").frequency) for w in key)


def _entity(key: Key) -> int | None:
    return next(iter(priors(" ".join(key))), None)
