"""How much a text repeats itself, and how its sentences hang together."""

from collections.abc import Sequence
from itertools import pairwise

from difficulty.core.memo import remembered
from difficulty.features.declaration import Family, mean
from difficulty.features.evidence import Evidence, since_last_use
from difficulty.text.stems import is_content, stem

VARIETY = Family("variety", "language")
COHESION = Family("cohesion", "language")

_CONNECTIVES = frozenset(
    """however therefore thus hence moreover furthermore nevertheless nonetheless consequently
    meanwhile instead otherwise accordingly yet""".split()
)


def _new_within(words: Sequence[str], window: int) -> float:
    """The share of words not seen in the last `window`, past the first that many."""
    return mean((since_last_use(words)[window:] > window).tolist())


@VARIETY.feature("Varied wording")
def word_variety(e: Evidence) -> float:
    """The share of words not among the 40 before; unlike the type-token ratio, it ignores length.

    Undefined for 40 words or fewer.
    """
    return _new_within(e.words.spellings, 40)


@VARIETY.feature("Many different things talked about")
def content_variety(e: Evidence) -> float:
    """The share of content stems not among the 25 before. Undefined for 25 or fewer."""
    return _new_within(list(filter(None, map(_content_stem, e.words.spellings))), 25)


@remembered
def _content_stem(word: str) -> str | None:
    return stem(word) if is_content(word) else None


def _neighbours(e: Evidence) -> list[tuple[set[str], set[str]]]:
    """The content stems of each sentence and the next, where they differ.

    The first follows the last, so that repeating a text changes nothing.
    """
    stems = list(map(_content_stem, e.words.spellings))
    sets = [
        set(filter(None, stems[start:stop]))
        for start, stop in pairwise([*e.words.starts.tolist(), len(e.words)])
    ]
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
