"""The signs that a term is worth teaching, from which the ranking is learnt."""

import math
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from difficulty.concepts.profiles import Kind, profiles
from difficulty.explanation.terms import Term
from difficulty.text.analysis import Analysis
from difficulty.text.vocabulary import word_facts

_ARTICLES = frozenset({"a", "an", "the", '"'})
# Each is tried on the few words before a term, less articles, or on those after it.
_BEFORE = [
    re.compile(rf"(?:^| )(?:{pattern})$")
    for pattern in (
        r"called|termed|named|known as|referred to as|calls?(?: \w+){0,2}|term",
        *(
            ", or",
            "is|are",
            "such as|like|including|example ,",
            ",",
            "and|or",
            "of|in",
            r"\(",
            "[:—]",
        ),
    )
]
_AFTER = [
    re.compile(rf"(?:{pattern})(?: |$)")
    for pattern in (
        r"(?:is|are) (?:an?|the|any|defined|\w+ that)|refers?|means|describes|occurs|involves",
        r"[,—:] (?:an?|the|which|or|in which|where)",
        *("is|are", r"\(", r"\.", ",", "and|or", "of", "that|which", r"\)"),
    )
]
_OCCURRENCES = 50
_NEARBY = 150


def signs(analysis: Analysis, terms: Sequence[Term]) -> np.ndarray:
    """A row for each term."""
    context = _Context(analysis)
    heads = Counter(term.key[-1] for term in terms if len(term.key) == 2)
    modifiers = Counter(term.key[0] for term in terms if len(term.key) == 2)

    def family(term: Term) -> list[float]:
        """A text that has "active transport" and "passive transport" is drawing a distinction."""
        kinds, uses = math.log1p(heads[term.key[-1]]), math.log1p(modifiers[term.key[0]])
        return [kinds, uses, 0, 0] if len(term.key) == 1 else [0, 0, kinds, uses]

    return np.array([[*_own_signs(term), *context.signs(term), *family(term)] for term in terms])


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
        facts[-1].frequency if len(facts) > 1 else 0,
        facts[0].grown_up,
        facts[-1].grown_up,
        facts[0].dated,
        0 if entity is None else table.rarity[entity],
        0 if entity is None else math.log1p(table.snapshot.arrays["in_degrees"][entity]),
        entity is not None and table.kinds[entity] == Kind.NAMED,
    ]


class _Context:
    """Whether the text names, defines or glosses a term, and where."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._lower = [token.lower() for token in analysis.tokens]
        self._starts = [sentence.start for sentence in analysis.sentences]

    def signs(self, term: Term) -> list[float]:
        phrases, tags = term.occurrences[:_OCCURRENCES], self._analysis.tags
        rows = [self._around(phrase) for phrase in phrases if self._stands_alone(phrase)]
        cues = rows or [[False] * (len(_BEFORE) + len(_AFTER) + 3)]
        return [
            *cues[0],
            *map(any, zip(*cues, strict=True)),
            bool(rows),
            len(rows) / len(phrases),
            math.log1p(len(rows)),
            math.log(sum(phrase.start - phrases[0].start < _NEARBY for phrase in phrases)),
            phrases[0].start / len(tags),
            phrases[0].start < _NEARBY,
            (term.occurrences[-1].start - phrases[0].start) / len(tags),
            fmean(tags[phrase[-1]] == "PROPN" for phrase in phrases),
            *(tags[phrases[0][end]] == tag for end in (0, -1) for tag in ("ADJ", "VERB")),
        ]

    def _opens(self, phrase: range) -> tuple[bool, bool]:
        """Whether the phrase, with any article, opens a sentence, and whether a paragraph."""
        start = self._starts[bisect_right(self._starts, phrase.start) - 1]
        opens = phrase.start == start + (self._lower[start] in _ARTICLES)
        spans = self._analysis.spans
        gap = self._analysis.text[spans[start - 1][1] : spans[start][0]] if start else "\n\n"
        return opens, phrase.start - start < 12 and gap.count("\n") > 1

    def _stands_alone(self, phrase: range) -> bool:
        tags = self._analysis.tags
        if tags[phrase.stop : phrase.stop + 1] in (["NOUN"], ["PROPN"]):
            return False
        return self._opens(phrase)[0] or tags[phrase.start - 1] not in ("NOUN", "PROPN", "ADJ")

    def _around(self, phrase: range) -> list[bool]:
        words = self._lower[max(phrase.start - 5, 0) : phrase.start]
        before = " ".join(word for word in words if word not in _ARTICLES)
        after = " ".join(self._lower[phrase.stop : phrase.stop + 4])
        return [
            *(bool(pattern.search(before)) for pattern in _BEFORE),
            *(bool(pattern.match(after)) for pattern in _AFTER),
            *self._opens(phrase),
            words[-1:] in (["a"], ["an"]),
        ]
