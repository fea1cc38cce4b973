"""Warnings for text on which a score means little."""

import math
from collections.abc import Iterator, Sequence
from itertools import filterfalse
from statistics import fmean

import wordfreq

from difficulty.text.analysis import Analysis
from difficulty.text.tokens import lower_case
from difficulty.text.vocabulary import frequency

SHORT = 50
_OTHER_LANGUAGES = ("de", "fr", "es", "it", "pt", "nl", "pl", "sv", "tr", "id")
_ENGLISH = frozenset(
    """the of and to is that it for with are be this have from or by not but you they he she we his
    her their were has had which will can would there what when""".split()
)
_PROSE_MARKS = frozenset(""".,;:!?'"()-–—…%""")
_SAMPLED = 2000


def distinct_words(analysis: Analysis) -> int:
    """The length without repeated sentences, which add no evidence."""
    sentences = {tuple(analysis.tokens[s.start : s.stop]) for s in analysis.sentences}
    if len(sentences) == len(analysis.sentences):
        return len(analysis.words)
    return sum(token[0].isalnum() for sentence in sentences for token in sentence)


def cautions(analysis: Analysis, length: int) -> Iterator[str]:
    """`length` is from `distinct_words`."""
    step = max(len(analysis.words) // _SAMPLED, 1)
    if _is_foreign(list(map(lower_case, map(analysis.tokens.__getitem__, analysis.words[::step])))):
        yield "The text does not look like English, so the score means little."
    elif reason := _unlike_prose(analysis):
        yield f"The text does not look like prose ({reason}), so the score means little."
    if length < SHORT:
        yield f"The text is very short (under {SHORT} words, repeats aside), so the score is rough."


def _is_foreign(tokens: Sequence[str]) -> bool:
    english = sum(map(_ENGLISH.__contains__, tokens))
    if english / len(tokens) > 0.12:  # settles most texts at once
        return False
    words = [token for token in tokens if token[0].isalpha()]
    if not words or english / len(words) > 0.12:
        return False
    in_english = [frequency(word) for word in words]
    if fmean(zipf < 1.5 for zipf in in_english) > 0.5:
        return True
    return any(
        fmean(math.log10(shares.get(word, 1e-8)) + 9 for word in words) > fmean(in_english) + 0.5
        for shares in (wordfreq.get_frequency_dict(code, "small") for code in _OTHER_LANGUAGES)
    )


def _unlike_prose(analysis: Analysis) -> str | None:
    tokens, sentences = analysis.tokens, analysis.sentences
    symbols = sum(
        not (t[0].isalpha() or t in _PROSE_MARKS or t == "'s") or "_" in t
        for t in filterfalse(str.isalpha, tokens)
    )
    if len(tokens) > 10 and symbols > 0.3 * len(analysis.words):
        return "many numbers or symbols"
    if len(analysis.words) > 100 * len(sentences):
        return "hardly any full stops"
    unfinished = sum(tokens[sentence[-1]][0].isalnum() for sentence in sentences)
    if len(sentences) > 4 and unfinished > 0.7 * len(sentences):
        return "a list or verse"
    return None
