"""What a text is about: its key concepts, its technical terms, and whether it has another's."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from difficulty.concepts.profiles import profiles
from difficulty.core.results import Explanation, Span
from difficulty.explanation.introductions import Introductions
from difficulty.explanation.lesson import Known, display_name
from difficulty.explanation.terms import Key, Term, find_terms, key_of, typed_key
from difficulty.review.jargon import is_jargon, root
from difficulty.review.plain_words import is_clear_in_place, is_homely
from difficulty.text.analysis import analyse
from difficulty.text.stems import STOP_WORDS
from difficulty.text.vocabulary import singular, word_facts

# A text of fewer words has no room to come back to a term.
_SHORT = 100
# A longer text must use a term more often to be about it.
_WORDS_A_MENTION = 1000
_COMMON, _RARE = 4.2, 3.3


@dataclass(frozen=True)
class Named:
    """A term, with its `aliases`: an abbreviation, or the words that one stands for."""

    name: str
    key: Key
    entity: int | None
    aliases: tuple[Key, ...]


class Subject:
    def __init__(
        self,
        explanation: Explanation,
        bold: Sequence[Span] = (),
        known: Iterable[str] = (),
        glossary: Iterable[str] = (),
    ) -> None:
        self._analysis = analyse(explanation.text)
        self._listed = {typed_key(concept.name) for concept in explanation.concepts}
        self._known = Known(known)
        self._introductions = Introductions(self._analysis, bold, glossary)
        self._terms = {term.key: term for term in find_terms(self._analysis)}

    @cached_property
    def concepts(self) -> list[Named]:
        """The text's technical terms, and any others that it sets out to teach."""
        listed = [term for key, term in self._terms.items() if key in self._listed]
        found = {
            term.key: term.occurrences[0]
            for term in (*self._jargon.values(), *filter(self._is_dwelt_on, listed))
        }
        return self._distinct({**found, **self._taught})

    def is_central(self, term: Named) -> bool:
        """Whether the text teaches the term or comes back to it, and does not just pass it by.

        A text with terms in bold has said which matter, so it takes more for another to count.
        """
        hows = {each.how for each in self._introductions.all if each.key == term.key}
        if len(self._analysis.words) < _SHORT or "bold" in hows:
            return True
        has_bold = any(each.how == "bold" for each in self._introductions.all)
        found = self._terms.get(term.key)
        if term.key in self._taught:
            is_used = found is not None and len(found.occurrences) > 1 + has_bold
            return is_used or "definition" in hows or ("apposition" in hows and not has_bold)
        return found is not None and self._is_dwelt_on(found, more=has_bold)

    def needs_explaining(self, term: Named) -> bool:
        """A subject term, with no word of explanation. A definition may use a middling one."""
        if term.key not in self._jargon:
            return False
        places = self._jargon[term.key].occurrences
        tokens = self._analysis.tokens
        written = {tokens[at].lower() for place in places for at in place}
        frequency = min(_frequency(word, written) for word in term.key)
        is_special = term.entity is None or profiles().specialism[term.entity] > 0.4
        if min(map(word_facts, term.key)).level < (2.55 if is_special else 4):  # "atom", "clam"
            return False
        if is_homely(self._jargon[term.key]) or is_clear_in_place(self._analysis, places):
            return False
        defining = {each.sentence for each in self._introductions.all if each.how != "bold"}
        stands_alone = any(all(place.start not in each for each in defining) for place in places)
        return frequency < (4 if stands_alone else _RARE)

    def mentions(self, term: Named) -> bool:
        """In any form of its words, or by another name for the same concept."""
        if term.entity is not None and len(term.key) > 1 and term.entity in self._entities:
            return True
        return any(map(self._has_words, (term.key, *term.aliases)))

    def assumes(self, term: Named) -> bool:
        is_introduced = any(map(self._introductions.of, (term.key, *term.aliases)))
        return not is_introduced and term.name not in self._known

    def defines(self, term: Named) -> bool:
        found = self._introductions.of(term.key)
        return found is not None and found.how not in ("bold", "glossary")

    def _is_dwelt_on(self, term: Term, more: int = 0) -> bool:
        """Background words, such as "organism", come back in every text, and do not count."""
        rarest = min(word_facts(word).frequency for word in term.key)
        is_phrase = len(term.key) > 1
        if is_phrase and term.entity is None and rarest < _RARE:
            return False  # its rare word is the concept
        is_listed = term.key in self._listed and (is_phrase or term.hardness >= 2)
        enough = 2 + more + len(self._analysis.words) // _WORDS_A_MENTION
        is_doubtful = not is_listed or (term.entity is None if is_phrase else rarest > _COMMON)
        return len(term.occurrences) >= enough + is_doubtful and (is_listed or rarest < _RARE)

    @cached_property
    def _jargon(self) -> dict[Key, Term]:
        return {key: term for key, term in self._terms.items() if is_jargon(term)}

    @cached_property
    def _taught(self) -> dict[Key, range]:
        """The terms in bold, and those that are defined and look like terms."""
        return {
            each.key: each.term
            for each in reversed(self._introductions.all)
            if each.how == "bold"
            or (each.how == "definition" and (each.key in self._listed or self._recurs(each.key)))
            or (each.key in self._jargon and not each.other)
        }

    def _recurs(self, key: Key) -> bool:
        return len(key) == 1 and len(self._sentences_with.get(root(key[0]), ())) > 1

    def _distinct(self, found: dict[Key, range]) -> list[Named]:
        """In the text's order, less second names, and words that come only within a longer term."""
        covered = np.zeros(len(self._analysis.tokens), bool)
        kept: dict[Key, Named] = {}
        wanted = self._taught
        for key in sorted(found, key=lambda key: (key not in wanted, -len(key))):
            places = self._terms[key].occurrences if key in self._terms else [found[key]]
            is_inside = all(covered[place.start : place.stop].all() for place in places)
            if (key in wanted or not is_inside) and kept.keys().isdisjoint(self._aliases[key]):
                kept[key] = self._named(key, found[key])
                covered[[number for place in places for number in place]] = True
        return [kept[key] for key in sorted(kept, key=lambda key: found[key].start)]

    def _named(self, key: Key, place: range) -> Named:
        term = self._terms.get(key)
        name = display_name(self._analysis, term.occurrences if term else [place])
        return Named(name, key, term.entity if term else None, tuple(self._aliases[key]))

    @cached_property
    def _aliases(self) -> dict[Key, list[Key]]:
        aliases = defaultdict(list)
        for each in self._introductions.all:
            if each.other:
                aliases[each.key].append(each.other)
                aliases[each.other].append(each.key)
        return aliases

    @cached_property
    def _entities(self) -> set[int | None]:
        return {term.entity for term in self._terms.values()}

    @cached_property
    def _sentences_with(self) -> dict[str, set[int]]:
        found = defaultdict(set)
        words = key_of(self._analysis.tokens)
        for number, sentence in enumerate(self._analysis.sentences):
            for word in _parts(words[sentence.start : sentence.stop]):
                found[root(word)].add(number)
        return dict(found)

    def _has_words(self, key: Key) -> bool:
        """Whether one sentence has them all. Beside a rare word, a common one may be missing."""
        words = [word for word in _parts(key) if word not in STOP_WORDS] or list(key)
        if min(word_facts(word).frequency for word in words) < 3:
            words = [word for word in words if word_facts(word).frequency < 4.3]
        return bool(set.intersection(*(self._sentences_with.get(root(w), set()) for w in words)))


def _parts(words: Iterable[str]) -> Iterator[str]:
    return (part for word in words for part in word.split("-") if part)


def _frequency(word: str, written: Iterable[str]) -> float:
    """That of the commoner form: everyone knows "bacteria", and few know "bacterium"."""
    forms = [word, *(form for form in written if singular(form) == word)]
    return max(word_facts(form).frequency for form in forms)
