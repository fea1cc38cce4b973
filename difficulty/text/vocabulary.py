"""What is known of a word out of context. Each spelling is looked up once."""

import math
import re
from functools import cache
from typing import NamedTuple

import numpy as np
import wordfreq

from difficulty.core.container import Format
from difficulty.core.locations import SHIPPED
from difficulty.core.memo import remembered
from difficulty.text.familiar import is_listed

FORMAT = Format("word levels", 1)
WORD_LEVELS = SHIPPED / "word-levels.table"
STEP = 1 / 40
_NOT_PLURAL = ("ss", "us", "is", "ics", "species", "series", "news", "lens")
_PLURALS = (
    *(("s", ""), ("ies", "y"), ("ses", "s"), ("xes", "x"), ("ches", "ch"), ("shes", "sh")),
    *(
        ("oes", "o"),
        ("ei", "eus"),
        ("li", "lus"),
        ("ae", "a"),
        ("dria", "drion"),
        ("eria", "erium"),
    ),
)
_VOWELS = re.compile(r"[aeiouy]+")
_SILENT = re.compile(
    r"(?:[^aeiouyl]|[aeiouy]l)e(?:ly|ful|less|ment)?$|(?<![cgsxzh])(?<![^aeiouy]l)es$|[^tdaeiouy]ed$"
)
_SPLIT_VOWELS = re.compile(
    r"[^cgst]i[ao]|[^gq]u[ao]|[^cg]eo(?!p)|[aeiouy]ing$|i(?:et|er$|est$)|[^aeiou]sm$"
)


class WordFacts(NamedTuple):
    """`frequency` is on the Zipf scale, where 3 is once in a million words.

    `level` runs from 0 (A1) to 5 (C2). `grown_up` is how far the word's meaning lies from a child's
    world, and `dated` how much it belongs to old books; for both, 1 is typical.
    """

    frequency: float
    letters: int
    is_listed: bool
    level: float
    grown_up: float
    dated: float


@remembered
def word_facts(token: str) -> WordFacts:
    word = token.lower()
    letters = len(word) if word.isalnum() else sum(map(str.isalnum, word))
    return WordFacts(frequency(word), letters, is_listed(word), *_estimates(word))


def frequency(word: str) -> float:
    """The Zipf frequency, 1 at least. A compound is as rare as its rarest part."""
    shares = wordfreq.get_frequency_dict("en")
    if word in shares:
        return math.log10(shares[word]) + 9
    parts = re.findall(r"[^\W\d]+", word)
    return math.log10(min((shares.get(part, 1e-8) for part in parts), default=1e-4)) + 9


@remembered
def syllables(word: str) -> int:
    """An estimate from the spelling.

    >>> [syllables(word) for word in ("make", "table", "walked", "biology", "well-being")]
    [1, 2, 1, 4, 3]
    """
    return sum(
        max(
            len(_VOWELS.findall(part))
            - bool(_SILENT.search(part))
            + len(_SPLIT_VOWELS.findall(part)),
            1,
        )
        for part in word.split("-")
    )


def _estimates(word: str) -> list[float]:
    """A compound takes those of its hardest part. The last row is for words not in the table."""
    rows, table = _table()
    parts = [word] if word in rows else word.split("-")
    return [steps * STEP for steps in max([table[rows.get(part, -1)].tolist() for part in parts])]


@cache
def _table() -> tuple[dict[str, int], np.ndarray]:
    arrays = FORMAT.read(WORD_LEVELS).arrays
    words = arrays["words"].tobytes().decode().split("\n")
    return dict(zip(words, range(len(words)), strict=True)), arrays["estimates"]


@remembered
def singular(word: str) -> str:
    """The singular of a regular or Latin plural, where that is a word too.

    >>> [singular(word) for word in ("cells", "bodies", "species", "nuclei", "gases", "mitosis")]
    ['cell', 'body', 'species', 'nucleus', 'gas', 'mitosis']
    """
    if len(word) < 4 or word.endswith(_NOT_PLURAL):
        return word
    forms = [
        word.removesuffix(plural) + ending for plural, ending in _PLURALS if word.endswith(plural)
    ]
    best = max(forms, key=frequency, default=word)
    return best if frequency(best) >= min(frequency(word) - 1.2, 2.2) else word
