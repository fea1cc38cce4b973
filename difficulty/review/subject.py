"""What a text is about: its key concepts, its technical terms, and whether it has another's."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from difficulty.concepts.profiles import profiles
from difficulty.core.results import Explanation, Span
from difficulty.explanation.introductions import Introductions
from difficulty.explanation.lesson import Known, display_name, is_technical
from difficulty.explanation.terms import Key, Term, find_terms, key_of, typed_key
from difficulty.text.analysis import analyse
from difficulty.text.stems import STOP_WORDS, stem
from difficulty.text.vocabulary import word_facts

# In a text of fewer words, a technical term is a key concept even if it comes only once.
_SHORT = 250
_RARE = 3.8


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
    def key_concepts(self) -> list[Named]:
        """The terms in bold, and the technical terms that the text defines or dwells on."""
        in_bold = {e.key: e.term for e in reversed(self._introductions.all) if e.how == "bold"}
        enough = 1 if len(self._analysis.words) < _SHORT else 2 if not in_bold else 3
        dwelt_on = {
            term.key: term.occurrences[0]
            for term in self._technical
            if len(term.occurrences) >= enough or self._is_subject_of_definition(term.key)
        }
        return self._distinct({**dwelt_on, **in_bold}, in_bold)

    @cached_property
    def technical(self) -> list[Named]:
        return self._distinct({term.key: term.occurrences[0] for term in self._technical}, ())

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

    def _is_subject_of_definition(self, key: Key) -> bool:
        return any(each.key == key and each.how == "definition" for each in self._introductions.all)

    @cached_property
    def _technical(self) -> list[Term]:
        return [term for term in self._terms.values() if self._is_technical(term)]

    def _is_technical(self, term: Term) -> bool:
        rarest = min(word_facts(word).frequency for word in term.key)
        if term.key in self._listed and (len(term.key) > 1 or rarest < 4.3):
            return is_technical(term) or self._is_subject_of_definition(term.key)
        is_special = term.entity is None or profiles().specialism[term.entity] > 1
        return rarest < _RARE and is_special and term.hardness >= 2 and is_technical(term)

    def _distinct(self, found: dict[Key, range], wanted: Iterable[Key]) -> list[Named]:
        """In the text's order, less second names, and words that come only within a longer term."""
        covered = np.zeros(len(self._analysis.tokens), bool)
        kept: dict[Key, Named] = {}
        wanted = set(wanted)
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
                found[stem(word)].add(number)
        return dict(found)

    def _has_words(self, key: Key) -> bool:
        """Whether one sentence has them all. Beside a rare word, a common one may be missing."""
        words = [word for word in _parts(key) if word not in STOP_WORDS] or list(key)
        if min(word_facts(word).frequency for word in words) < 3:
            words = [word for word in words if word_facts(word).frequency < 4.3]
        return bool(set.intersection(*(self._sentences_with.get(stem(w), set()) for w in words)))


def _parts(words: Iterable[str]) -> Iterator[str]:
    return (part for word in words for part in word.split("-") if part)
