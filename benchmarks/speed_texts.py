"""The texts that speed.py times."""

import random
import re
from functools import cache

from difficulty.corpora import clear, onestop

_PASSAGE_WORDS = 160  # the sentence that passes this ends a passage, which is then CLEAR's length


@cache
def excerpts() -> list[str]:
    """CLEAR's, in a fixed random order, so that any part is like the whole."""
    texts = sorted({excerpt.text for excerpt in clear.load()})
    random.Random(0).shuffle(texts)
    return texts


@cache
def articles() -> list[str]:
    return [example.document.text for example in onestop.load().examples]


def passages(count: int) -> list[str]:
    """Distinct passages: the excerpts, and then sentences of both corpora drawn at random."""
    found = dict.fromkeys(excerpts()[:count])
    sentences = [s for text in excerpts() + articles() for s in re.split(r"(?<=[.!?])\s+", text)]
    generator = random.Random(0)
    while len(found) < count:
        drawn, words = [], 0
        while words < _PASSAGE_WORDS:
            drawn.append(generator.choice(sentences))
            words += len(drawn[-1].split())
        found[" ".join(drawn)] = None
    return list(found)


def document(words: int) -> str:
    """Whole excerpts, none of them twice, up to this many words."""
    taken = []
    for text in excerpts():
        taken.append(text)
        if (words := words - len(text.split())) <= 0:
            return "\n\n".join(taken)
    raise ValueError("CLEAR has too few words.")
