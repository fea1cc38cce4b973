"""How much a text repeats itself, and how its sentences hang together."""

from itertools import pairwise

import numpy as np

from difficulty.core.memo import remembered
from difficulty.features.declaration import Family, mean
from difficulty.features.evidence import Evidence, numbered, since_last_use
from difficulty.text.stems import is_content, stem

VARIETY = Family("variety", "language")
COHESION = Family("cohesion", "language")

_CONNECTIVES = frozenset(
    """however therefore thus hence moreover furthermore nevertheless nonetheless consequently
    meanwhile instead otherwise accordingly yet""".split()
)


def _new_within(words: np.ndarray, window: int) -> float:
    """The share of words not seen in the last `window`, past the first that many."""
    return mean((since_last_use(words)[window:] > window).tolist())


@VARIETY.feature("Varied wording")
def word_variety(e: Evidence) -> float:
    """The share of words not among the 40 before; unlike the type-token ratio, it ignores length.

    Undefined for 40 words or fewer.
    """
    return _new_within(e.words.numbers, 40)


@VARIETY.feature("Many different things talked about")
def content_variety(e: Evidence) -> float:
    """The share of content stems not among the 25 before. Undefined for 25 or fewer."""
    return _new_within(numbered(list(filter(None, map(_content_stem, e.analysis.tokens))))[1], 25)


@remembered
def _content_stem(token: str) -> str | None:
    word = token.lower()
    return stem(word) if is_content(word) else None


def _neighbours(e: Evidence) -> list[tuple[set[str], set[str]]]:
    """The content stems of each sentence and the next, where they differ.

    The first follows the last, so that repeating a text changes nothing.
    """
    stems = list(map(_content_stem, e.analysis.tokens))
    sets = [set(filter(None, stems[each.start : each.stop])) for each in e.analysis.sentences]
    return [(a, b) for a, b in pairwise([*sets, sets[0]]) if a != b]


@COHESION.feature("Words carried over from the sentence before")
def sentence_overlap(e: Evidence) -> float:
    """The share of a sentence's content stems in the one before. Undefined for one sentence."""
    return mean(len(a & b) / len(b) for a, b in _neighbours(e) if b)


@COHESION.feature(
    "Sentences that share no word with the one before",
    low="Sentences that pick up words from the one before",
)
def cohesion_gaps(e: Evidence) -> float:
    """Their share of the sentences. Undefined for one sentence."""
    return mean(a.isdisjoint(b) for a, b in _neighbours(e))


@COHESION.feature("Formal connectives, such as “however” and “thus”", low="Few formal connectives")
def connectives(e: Evidence) -> float:
    """Their share of the words."""
    return e.rate(e.words.among(_CONNECTIVES))
