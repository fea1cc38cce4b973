"""Noun phrases, as far as tags can find them."""

import re
from collections.abc import Iterator

from difficulty.text.analysis import Analysis

_TAGS = frozenset({"NOUN", "PROPN", "ADJ"})
_RUN = re.compile(b"\x01+")


def noun_runs(analysis: Analysis) -> Iterator[range]:
    """The longest runs of nouns, names and adjectives within a sentence."""
    marks = bytes(map(_TAGS.__contains__, analysis.tags))
    for sentence in analysis.sentences:
        for run in _RUN.finditer(marks, sentence.start, sentence.stop):
            yield range(*run.span())
