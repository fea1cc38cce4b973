"""The analysis of a text, of which every feature is a pure function."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, compress, count, pairwise
from operator import itemgetter

from difficulty.core.errors import DocumentError
from difficulty.core.results import Span
from difficulty.text.layout import blocks
from difficulty.text.sentences import sentence_starts
from difficulty.text.tagging import tag
from difficulty.text.tokens import TOKEN, spelling


@dataclass(frozen=True)
class Analysis:
    """Parallel lists with an entry a token, punctuation included.

    `tokens` holds normalised spellings, `spans` their places in `text`, and `sentences` ranges of
    token numbers. `text_starts` has the first token of each text, where several are `joined`.
    """

    text: str
    tokens: list[str]
    spans: list[Span]
    tags: list[str]
    sentences: list[range]
    text_starts: Sequence[int] = (0,)

    @cached_property
    def words(self) -> list[int]:
        """The numbers of the tokens that are words or numbers; `'s` belongs to the word before."""
        return list(compress(count(), map(str.isalnum, map(itemgetter(0), self.tokens))))


def analyse(text: str) -> Analysis:
    """Split, tokenise and tag, in time that grows in line with the length.

    >>> analysis = analyse("The dog ran home.The cat sat down.")
    >>> len(analysis.words), len(analysis.sentences)
    (8, 2)
    """
    tokens: list[str] = []
    spans: list[Span] = []
    sentences: list[range] = []
    for sentence in _sentences(text):
        spelt = list(map(spelling, map(re.Match.group, sentence)))
        if any(token[0].isalnum() for token in spelt):
            sentences.append(range(len(tokens), len(tokens) + len(spelt)))
            tokens += spelt
            spans += map(re.Match.span, sentence)
    if not any(character.isalpha() for token in tokens for character in token):
        raise DocumentError("The text has no words.")
    tags = tag([tokens[sentence.start : sentence.stop] for sentence in sentences])
    return Analysis(text, tokens, spans, tags, sentences)


def joined(analyses: Sequence[Analysis]) -> Analysis:
    """Several texts end to end, for measuring them in one pass. It has no `text` or `spans`."""
    starts = [0, *accumulate(len(each.tokens) for each in analyses[:-1])]
    sentences = [
        range(start + sentence.start, start + sentence.stop)
        for each, start in zip(analyses, starts, strict=True)
        for sentence in each.sentences
    ]
    tokens = list(chain.from_iterable(each.tokens for each in analyses))
    tags = list(chain.from_iterable(each.tags for each in analyses))
    return Analysis("", tokens, [], tags, sentences, starts)


def _sentences(text: str) -> Iterator[list[re.Match[str]]]:
    for start, end in blocks(text):
        found = list(TOKEN.finditer(text, start, end))
        starts = sentence_starts(text[start:end])
        cuts = [bisect_left(found, start + at, key=re.Match.start) for at in starts]
        yield from (found[first:after] for first, after in pairwise([*cuts, len(found)]))
