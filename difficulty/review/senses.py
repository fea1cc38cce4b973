"""Everyday words that a text uses in a technical sense, such as a "culture" of bacteria.

The linker's choice is not enough. It cannot say which senses are technical, and a chance word
often sways it. So a word's technical senses are set against its everyday ones, each judged only by
the words that WordNet puts with it again and again.
"""

import math
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from difficulty.concepts.profiles import Kind, profiles
from difficulty.core.packed import Rows, Strings
from difficulty.text.analysis import Analysis
from difficulty.text.stems import is_content, stem
from difficulty.text.vocabulary import word_facts

NATURAL = (Kind.OBJECT, Kind.LIVING, Kind.SUBSTANCE, Kind.PROCESS)
SPECIALIST = 0.55
_SUBJECTS = "discipline.n.01"
# In natural logarithms, below a word's commonest sense.
_COMMON, _POSSIBLE = -2.5, -5.5
_SEEN_AT_LEAST = 2
# What a word counts for within two tokens, in the sentence, nearby, and anywhere in the text.
_BESIDE, _SENTENCE, _NEARBY, _TEXT = 1.6, 1.0, 0.4, 0.05
_STEM = 7  # letters, so that "bacterial" goes with "bacteria"
_REACH = 50
_PRIOR = 0.6
# The evidence needed grows with the words in reach, since each is a chance of a false match.
_EVIDENCE, _PER_WORD, _MARGIN = 2.0, 0.04, 1.0
# Less is needed for a word's commonest sense, and more for a word that a long text uses once.
_COMMONEST, _IN_PASSING, _LONG = 0.7, 2.0, 250
# A hard word speaks for a technical sense, and a very common one does not.
_HARD, _PLAIN = 4.4, 5.0
_OCCURRENCES = 20


class _Sense(NamedTuple):
    prior: float
    company: dict[str, float]


class _Rivals(NamedTuple):
    technical: list[_Sense]
    everyday: list[_Sense]


class Senses:
    """The senses of one text's words."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._stems = [
            stem(token)[:_STEM] if is_content(token) else "" for token in analysis.tokens
        ]
        self._starts = [sentence.start for sentence in analysis.sentences]
        usual = {
            s: word_facts(t).frequency for s, t in zip(self._stems, analysis.tokens, strict=True)
        }
        self._technical = {
            s: 1.6 if f < _HARD else 1 if f < _PLAIN else 0.5 for s, f in usual.items()
        }
        self._everyday = {s: 0.6 if f < _HARD else 1.2 for s, f in usual.items()}

    def technical_uses(self, noun: str, tokens: Sequence[int]) -> list[int]:
        """Those of a noun's first tokens that have a technical sense, if it has an everyday one."""
        rivals = _rivals(noun)
        if not rivals.technical or not rivals.everyday:
            return []
        tokens = tokens[:_OCCURRENCES]
        doubt = _IN_PASSING * (len(tokens) == 1 and len(self._analysis.words) > _LONG)
        uses = [token for token in tokens if self._is_technical(rivals, token, doubt)]
        # A word tends to keep one sense through a text, so a lone exception is an error.
        return uses if 3 * len(uses) >= len(tokens) else []

    def _is_technical(self, rivals: _Rivals, token: int, doubt: float) -> bool:
        sentence = self._analysis.sentences[bisect_right(self._starts, token) - 1]
        weights = dict.fromkeys(self._stems[max(token - _REACH, 0) : token + _REACH], _NEARBY)
        weights |= dict.fromkeys(self._stems[sentence.start : sentence.stop], _SENTENCE)
        weights |= dict.fromkeys(self._stems[max(token - 2, sentence.start) : token + 3], _BESIDE)
        weights[self._stems[token]] = 0

        def fit(sense: _Sense, trust: dict[str, float]) -> float:
            shared = (word for word in sense.company if word in trust)
            return sum(sense.company[w] * weights.get(w, _TEXT) * trust[w] for w in shared)

        bar = max(fit(each, self._everyday) + _PRIOR * each.prior for each in rivals.everyday)
        fits = ((fit(each, self._technical), each.prior) for each in rivals.technical)
        needed = _EVIDENCE + _PER_WORD * len(weights) + doubt
        return any(
            own >= needed - _COMMONEST * (prior == 0) and own + _PRIOR * prior >= bar + _MARGIN
            for own, prior in fits
        )


class _Tables:
    def __init__(self) -> None:
        arrays = profiles().snapshot.arrays
        self.phrases, self.stems = Strings(arrays, "phrases"), Strings(arrays, "stems")
        self.candidates, self.contexts = Rows(arrays, "candidates"), Rows(arrays, "contexts")
        self.links, self.hypernyms = Rows(arrays, "links"), Rows(arrays, "subjects")
        self.categories = Strings(arrays, "categories")


_tables = cache(_Tables)


@lru_cache(maxsize=50_000)
def priors(phrase: str) -> dict[int, float]:
    """Each WordNet sense of a phrase, commonest first, with its log odds against that one."""
    tables = _tables()
    if (number := tables.phrases.find(phrase)) is None:
        return {}
    span, supports = tables.candidates.span(number), profiles().snapshot.arrays["supports"]
    entities, counts = tables.candidates.values[span], tables.candidates.counts[span]
    weights = {
        entity: max(count * supports.item(entity), 1)
        for entity, count in zip(entities.tolist(), counts.tolist(), strict=True)
    }
    ranked = sorted(weights, key=lambda entity: -weights[entity])
    return {entity: math.log(weights[entity] / weights[ranked[0]]) for entity in ranked}


def common_senses(phrase: str) -> list[int]:
    return [entity for entity, prior in priors(phrase).items() if prior >= _COMMON]


def is_technical(entity: int) -> bool:
    """Whether WordNet files a sense under a subject, or it is a natural thing for specialists."""
    table = profiles()
    if table.kinds[entity] in (Kind.NAMED, Kind.PERSON) or _is_subject(entity):
        return False
    if table.kinds[entity] in NATURAL and table.specialism[entity] >= SPECIALIST:
        return True
    if table.kinds[entity] == Kind.SUBSTANCE and table.definition_level[entity] >= 3:
        return True
    return any(map(_is_subject, _tables().links[entity].tolist()))


@lru_cache(maxsize=100_000)
def _is_subject(entity: int) -> bool:
    tables, entities = _tables(), profiles().snapshot.entities
    above = (entities.find(tables.categories[each]) for each in tables.hypernyms[entity].tolist())
    return entities[entity] == _SUBJECTS or any(e is not None and _is_subject(e) for e in above)


@lru_cache(maxsize=20_000)
def _rivals(noun: str) -> _Rivals:
    found = {entity: prior for entity, prior in priors(noun).items() if prior >= _POSSIBLE}
    technical = [e for e in found if is_technical(e) and not _is_usual(noun, e, found[e])]
    everyday = [entity for entity in found if entity not in technical]
    # A rare sense with a name of its own, as "water" can be urine, is no term.
    technical = [e for e in technical if found[e] > -1.5 or noun in profiles().label(e).split()]
    if not technical or set(everyday).isdisjoint(common_senses(noun)):
        return _Rivals([], [])
    return _Rivals(
        *([_Sense(found[e], _company(e)) for e in each] for each in (technical, everyday))
    )


def _is_usual(noun: str, entity: int, prior: float) -> bool:
    """A "jaw" is anatomy and a "plant" botany, but that is what everybody means by the words."""
    table = profiles()
    specialism = table.specialism[entity]
    if table.snapshot.entities[entity] != f"{noun}.n.01":
        return bool(prior == 0 and specialism <= 0.4)
    is_childish = word_facts(noun).is_listed and specialism < 1.5
    return is_childish or table.kinds[entity] not in NATURAL


def _company(entity: int) -> dict[str, float]:
    """The stems that go with a sense, each weighted by how much likelier it is there."""
    tables, snapshot = _tables(), profiles().snapshot
    span, total = tables.contexts.span(entity), snapshot.arrays["context_totals"].item(entity)
    stems, counts = tables.contexts.values[span].tolist(), tables.contexts.counts[span].tolist()
    everywhere, tokens = snapshot.arrays["stem_counts"], snapshot.meta["totals"]["tokens"]
    return {
        tables.stems[number][:_STEM]: math.log1p(
            0.15 * count / total * tokens / everywhere.item(number)
        )
        for number, count in zip(stems, counts, strict=True)
        if count >= _SEEN_AT_LEAST
    }
