"""The concepts to know first, each with what it builds on."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from difficulty.concepts.profiles import Kind, profiles
from difficulty.core.container import Contents, Format
from difficulty.core.locations import SHIPPED
from difficulty.core.results import Concept, Span
from difficulty.explanation.introductions import Introductions
from difficulty.explanation.term_signs import signs
from difficulty.explanation.terms import Term, find_terms, key_of, typed_key
from difficulty.text.analysis import Analysis
from difficulty.text.vocabulary import word_facts

FORMAT = Format("term ranker", 1)
RANKER = SHIPPED / "term-ranker.table"
CONCEPTS = 10
# Below this a term is an everyday one.
_HARDNESS_AT_LEAST = 1.5
# A term with lower log odds of being bold is one that the text only passes by. It is worth
# teaching only if it is technical. The bar is lower for a term that comes back.
_PASSING, _PASSING_AGAIN = -2.3, -3.3


class Known:
    """The terms that a reader already knows."""

    def __init__(self, terms: Iterable[str] = ()) -> None:
        self._keys = {key for term in terms if (key := typed_key(term))}

    def __contains__(self, term: str) -> bool:
        return typed_key(term) in self._keys

    def tokens(self, analysis: Analysis) -> frozenset[int]:
        """The tokens of every occurrence."""
        words = analysis.words
        keys = key_of([analysis.tokens[number] for number in words]) if self._keys else ()
        return frozenset(
            number
            for length in set(map(len, self._keys))
            for start in range(len(words))
            if keys[start : start + length] in self._keys
            for number in words[start : start + length]
        )


def lesson(
    analysis: Analysis,
    known: Known,
    known_tokens: frozenset[int],
    bold: Sequence[Span] = (),
    glossary: Sequence[str] = (),
) -> list[Concept]:
    """The terms that a textbook would most likely put in bold, hardest first."""
    terms = [
        t for t in candidates(analysis) if not all(map(known_tokens.issuperset, t.occurrences))
    ]
    if not terms:
        return []
    ranker = _ranker()
    odds = signs(analysis, terms) @ ranker.arrays["weights"] + ranker.meta["bias"]
    chosen = sorted(choose(terms, odds), key=lambda term: -term.hardness)
    introductions = Introductions(analysis, bold, glossary)
    return [_concept(analysis, term, known, introductions) for term in chosen]


def candidates(analysis: Analysis) -> list[Term]:
    return [term for term in find_terms(analysis) if term.hardness >= _HARDNESS_AT_LEAST]


def choose(terms: Sequence[Term], odds: np.ndarray) -> list[Term]:
    """The likeliest terms, less those that mostly occur inside or around one already chosen."""
    chosen: list[Term] = []
    taken: set[int] = set()
    for number in np.argsort(-odds, kind="stable"):
        if len(chosen) == CONCEPTS:
            break
        term = terms[number]
        bar = _PASSING if len(term.occurrences) == 1 else _PASSING_AGAIN
        if odds[number] < bar and not _is_technical(term):
            continue
        free = sum(taken.isdisjoint(phrase) for phrase in term.occurrences)
        # "Active transport" is not "transport" again, if WordNet or its frequency vouches for it.
        is_own_term = len(term.key) > 1 and (term.entity is not None or len(term.occurrences) > 2)
        is_inside = any(set(term.key) <= set(other.key) for other in chosen)
        if 3 * free > len(term.occurrences) or (is_own_term and not is_inside):
            chosen.append(term)
            taken.update(number for phrase in term.occurrences for number in phrase)
    return chosen


def _is_technical(term: Term) -> bool:
    facts, table = [word_facts(word) for word in term.key], profiles()
    if term.tags[-1] == "VERB":
        return False
    if term.entity is not None:
        is_plain = len(facts) == 1 and facts[0].level < 2.5
        return not is_plain and (table.kinds[term.entity] != Kind.PERSON or term.hardness > 2.5)
    if term.tags == ["PROPN", "NOUN"]:  # such as "Calvin cycle"
        return facts[0].frequency < 4 and facts[1].grown_up > 0.8
    is_compound = "-" in term.key[0] or term.key[0].startswith(("un", "non"))
    return (
        len(facts) == 1 and not is_compound and facts[0].frequency < 2.6 and facts[0].grown_up > 1
    )


def _concept(analysis: Analysis, term: Term, known: Known, introductions: Introductions) -> Concept:
    spans = [(analysis.spans[p[0]][0], analysis.spans[p[-1]][1]) for p in term.occurrences]
    introduction, table = introductions.of(term.key), profiles()
    concept = Concept(
        display_name(analysis, term.occurrences), spans, [], None, bool(introduction), introduction
    )
    if term.entity is None:
        return concept
    labels = [table.label(other) for other in table.prerequisites[term.entity].tolist()]
    needed = [label for label in labels if label not in known and key_of(label.split()) != term.key]
    entity = table.snapshot.entities[term.entity]
    return replace(concept, prerequisites=list(dict.fromkeys(needed)), entity=entity)


def display_name(analysis: Analysis, occurrences: Sequence[range]) -> str:
    """The shortest form in the text, with capitals only for names and abbreviations."""
    phrase = min(occurrences, key=lambda p: sum(map(len, analysis.tokens[p.start : p.stop])))
    name = " ".join(
        word if analysis.tags[number] == "PROPN" or not word[1:].islower() else word.lower()
        for number, word in zip(phrase, analysis.tokens[phrase.start : phrase.stop], strict=True)
    )
    return name.replace(" 's", "'s")


@cache
def _ranker() -> Contents:
    return FORMAT.read(RANKER)
