"""Wording that gets between a pupil and a question."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from difficulty.review.academic import is_academic, plainer
from difficulty.review.senses import priors
from difficulty.review.vocabulary import Word, is_subject_sense
from difficulty.text.analysis import Analysis
from difficulty.text.vocabulary import word_facts

_NEGATIVES = frozenset("not never except least neither cannot incorrect untrue unlikely".split())
_IDIOMS = (("at", "least"), ("or", "not"), ("not", "only"))
_LINKS = frozenset(
    "if when unless although though because while whereas since until that which who whose".split()
)
_LINKS_AT_MOST = 2
_SELDOM = 3.3  # on the Zipf scale
_SCIENTIFIC = re.compile(r"(?:ic|ical|ory|oid|ar)$|-|\d|[A-Z]")


@dataclass(frozen=True)
class Flag:
    """`text` is the word or the sentence."""

    kind: Literal["word", "long_sentence", "clauses", "negative"]
    text: str
    advice: str


def word_flags(words: Sequence[Word], grade: float) -> Iterator[Flag]:
    """The limit is that of `explain`'s hard words, and lower for words that are easily replaced."""
    limit = min(1.6 + 0.2 * grade, 4.6)
    for word in words:
        if word_facts(word.name).is_listed or word.name.isupper() or word.group == "subject":
            continue
        if not is_academic(word.name):
            is_seldom_met = word_facts(word.name).frequency < _SELDOM
            if word.level >= limit - 0.5 * is_seldom_met and not _may_be_subject(word):
                yield Flag("word", word.name, "A rare word.")
        elif word.level >= limit - (1 if (other := plainer(word.name)) else 0.4):
            advice = "A general academic word." + (f" Try “{other}”." if other else "")
            yield Flag("word", word.name, advice)


def _may_be_subject(word: Word) -> bool:
    """To flag the very thing that is tested would be worse than to miss a rare word."""
    senses = priors(word.key[0])
    is_unlisted = word_facts(word.key[0]).frequency < 1.5
    return bool(_SCIENTIFIC.search(word.name)) or is_unlisted or any(map(is_subject_sense, senses))


def sentence_flags(analysis: Analysis, sentences: Sequence[range], grade: float) -> Iterator[Flag]:
    for sentence in sentences:
        words = _words(analysis, sentence)
        text = analysis.text[analysis.spans[sentence[0]][0] : analysis.spans[sentence[-1]][1]]
        links = sum(word.lower() in _LINKS for word in words[words[0] == "Which" :])
        if len(words) > 18 + grade:
            yield Flag("long_sentence", text, f"A sentence of {len(words)} words. Split it.")
        elif links > _LINKS_AT_MOST:
            yield Flag("clauses", text, "Many clauses in a sentence. Give the facts, then ask.")


def negative_flags(
    analysis: Analysis, sentences: Sequence[range], has_options: bool
) -> Iterator[Flag]:
    """Only in the sentence that asks, where a missed "not" turns the answer round."""
    asking = [each for each in sentences if analysis.tokens[each[-1]] == "?"] or sentences
    found = list(_negatives(_words(analysis, asking[-1]))) if asking else []
    if len(found) > 1:
        yield Flag("negative", found[0], f"With “{found[1]}”, a double negative. Ask what is so.")
    elif found and has_options:
        stress = "" if found[0].isupper() else ", or put the word in capitals"
        yield Flag("negative", found[0], f"A negative is easily missed. Ask what is so{stress}.")


def _negatives(words: list[str]) -> Iterator[str]:
    lower = ["", *(word.lower() for word in words), ""]
    for word, before, this, after in zip(words, lower, lower[1:], lower[2:], strict=False):
        is_idiom = (before, this) in _IDIOMS or (this, after) in _IDIOMS
        if (this in _NEGATIVES or this.endswith("n't")) and not is_idiom:
            yield word


def _words(analysis: Analysis, sentence: range) -> list[str]:
    return [
        token for token in analysis.tokens[sentence.start : sentence.stop] if token[0].isalnum()
    ]
