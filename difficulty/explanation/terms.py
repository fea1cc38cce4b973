"""The terms of a text, found in the text itself, with the signs that one is worth teaching."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from difficulty.concepts.profiles import Kind, profiles
from difficulty.text.analysis import Analysis
from difficulty.text.phrases import noun_runs
from difficulty.text.stems import is_content
from difficulty.text.vocabulary import singular, word_facts

_WORDS_AT_MOST = 3
_ARTICLES = frozenset({"a", "an", "the", '"'})
_NAMING = frozenset({"called", "termed", "named", "known", "referred", "call", "term"})
_DEFINING = re.compile(
    r"(?:is|are) (?:an?|the|any|\w+ that)\b|refers?\b|means\b|describes\b|is defined"
)
_APPOSITION = re.compile(r"[,—:] (?:an?|the|which|or|in which|where)\b")

Key = tuple[str, ...]


@dataclass(frozen=True)
class Term:
    """`entity` is its number in WordNet, if WordNet lists the whole term."""

    key: Key
    occurrences: list[range]
    entity: int | None
    hardness: float


def key_of(words: Sequence[str]) -> Key:
    """One key for a term in any letter case and number."""
    return tuple(singular(word.lower()) for word in words)


def find_terms(analysis: Analysis) -> list[Term]:
    """Every phrase of up to three words that ends on a noun, and every rare adjective."""
    found: dict[Key, list[range]] = defaultdict(list)
    for phrase in _phrases(analysis):
        found[key_of(analysis.tokens[phrase.start : phrase.stop])].append(phrase)
    entities = _entities(analysis, list(found.values()))
    terms = [
        Term(key, occurrences, entity, _hardness(key, entity))
        for (key, occurrences), entity in zip(found.items(), entities, strict=True)
    ]
    return [term for term in terms if not _is_mere_name(analysis, term)]


def _phrases(analysis: Analysis) -> Iterator[range]:
    for run in noun_runs(analysis):
        for head in run:
            if analysis.tags[head] == "ADJ":
                if is_content(word := analysis.tokens[head]) and word_facts(word).frequency < 3:
                    yield range(head, head + 1)
                continue
            for start in range(head, max(run.start, head + 1 - _WORDS_AT_MOST) - 1, -1):
                if not is_content(analysis.tokens[start]) or "/" in analysis.tokens[start]:
                    break
                yield range(start, head + 1)


def _entities(analysis: Analysis, terms: Sequence[Sequence[range]]) -> list[int | None]:
    """The sense that a term's first few occurrences most often have."""
    asked = [(number, phrase) for number, phrases in enumerate(terms) for phrase in phrases[:5]]
    chosen = profiles().linker.choose(analysis, [phrase for _, phrase in asked])
    senses = defaultdict(list)
    for place, part, entity in zip(
        chosen.places, chosen.parts, chosen.entities.tolist(), strict=True
    ):
        number, phrase = asked[place]
        if part == phrase and analysis.tags[part[-1]] != "ADJ":
            senses[number].append(entity)
    return [max(senses[n], key=senses[n].count, default=None) for n in range(len(terms))]


def _hardness(key: Key, entity: int | None) -> float:
    """On the scale of the concept profiles. An unlisted term is judged by its hardest word."""
    if entity is not None:
        return float(profiles().hardness[entity])
    return 0.5 + 0.55 * max(word_facts(word).level for word in key)


def _is_mere_name(analysis: Analysis, term: Term) -> bool:
    """Tom is not a concept, and he is not the cat in WordNet either."""
    if not all(analysis.tags[phrase[-1]] == "PROPN" for phrase in term.occurrences):
        return False
    if term.entity is None:
        return True
    is_individual = profiles().kinds[term.entity] in (Kind.NAMED, Kind.PERSON, Kind.LIVING)
    return len(term.key) == 1 and (is_individual or word_facts(term.key[0]).level < 3)


def signs(analysis: Analysis, terms: Sequence[Term]) -> np.ndarray:
    """A row for each term, of what the ranking is learnt from."""
    lower = [token.lower() for token in analysis.tokens]
    starts = {sentence.start for sentence in analysis.sentences}
    return np.array(
        [[*_own_signs(term), *_context_signs(analysis, lower, starts, term)] for term in terms]
    )


def _own_signs(term: Term) -> list[float]:
    facts, table, entity = [word_facts(word) for word in term.key], profiles(), term.entity
    return [
        math.log(len(term.occurrences)),
        len(term.occurrences) == 1,
        len(term.key) == 2,
        len(term.key) == 3,
        entity is None,
        entity is None and len(term.key) > 1,
        entity is not None and len(term.key) > 1,
        term.hardness,
        min(term.hardness, 2),
        0 if entity is None else table.specialism[entity],
        min(fact.frequency for fact in facts),
        facts[0].frequency,
        facts[0].level,
        facts[-1].level,
    ]


def _context_signs(
    analysis: Analysis, lower: list[str], starts: set[int], term: Term
) -> list[float]:
    """Whether the text names, defines or glosses the term, and whether it stands by itself."""
    rows = []
    for phrase in term.occurrences[:50]:
        before = [
            word for word in lower[max(phrase.start - 4, 0) : phrase.start] if word not in _ARTICLES
        ]
        after = " ".join(lower[phrase.stop : phrase.stop + 4])
        opens = phrase.start in starts or (
            phrase.start - 1 in starts and lower[phrase.start - 1] in _ARTICLES
        )
        closes = analysis.tags[phrase.stop : phrase.stop + 1] not in (["NOUN"], ["PROPN"])
        alone = closes and (
            opens or analysis.tags[phrase.start - 1] not in ("NOUN", "PROPN", "ADJ")
        )
        last = [word for word in before if word not in ("as", "to")][-1:]
        rows.append(
            [
                alone,
                alone and not _NAMING.isdisjoint(last),
                alone and bool(_DEFINING.match(after)),
                alone and bool(_APPOSITION.match(after)),
                alone and after.startswith("("),
                alone and before[-2:] == [",", "or"],
                alone and opens,
                alone and opens and after.startswith(("is ", "are ")),
                alone and before[-1:] in (["is"], ["are"]),
            ]
        )
    ever, first = np.max(rows, axis=0), rows[0]
    is_adjective = analysis.tags[term.occurrences[0][-1]] == "ADJ"
    return [*ever, *first, fmean(row[0] for row in rows), is_adjective]
