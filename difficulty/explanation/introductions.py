"""Where a text introduces its terms, as against taking them for granted."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from difficulty.core.results import Introduction, Span
from difficulty.explanation.terms import Key, key_of, typed_key
from difficulty.text.analysis import Analysis
from difficulty.text.definitions import definitions
from difficulty.text.stems import is_content
from difficulty.text.vocabulary import word_facts
from difficulty.text.wording import ARTICLES, BE, Wording

_BOLD_WORDS_AT_MOST = 5
_RARE = 3.8
_LABELS = frozenset(
    "figure fig table note example hint tip warning step answer question activity".split()
)


class Introduced(NamedTuple):
    """`term` and `sentence` hold token numbers. `other` is the term that an abbreviation spells."""

    key: Key
    term: range
    sentence: range
    how: str
    other: Key = ()


class Introductions:
    """A text's introductions: `all` of them in order, with a definition ahead of mere bold."""

    def __init__(
        self, analysis: Analysis, bold: Sequence[Span] = (), glossary: Iterable[str] = ()
    ) -> None:
        self._analysis = analysis
        self._starts = [sentence.start for sentence in analysis.sentences]
        self._glossary = set(map(typed_key, glossary))
        found = [*self._defined(), *self._described(), *self._in_bold(bold)]
        self.all = sorted(found, key=lambda each: (each.sentence.start, each.how == "bold"))
        self._first: dict[Key, Introduced] = {}
        for each in sorted(self.all, key=lambda each: each.how == "bold"):
            self._first.setdefault(each.key, each)
        # "A hypotonic solution is ..." explains "hypotonic" too.
        self._by_part = {
            part: each
            for each in reversed(self._first.values())
            for part in _telling_parts(each.key)
        }

    def of(self, key: Key) -> Introduction | None:
        """How the term is introduced, or None if it is assumed.

        >>> from difficulty.text.analysis import analyse
        >>> found = Introductions(analyse("Roots use osmosis. Stomata are holes in a leaf."))
        >>> found.of(key_of(["stomata"])).sentence, found.of(key_of(["osmosis"]))
        ('Stomata are holes in a leaf.', None)
        """
        forms = [key, *_telling_parts(key)]
        own = next((self._first[form] for form in forms if form in self._first), None)
        if own := own or self._by_part.get(key):
            text, spans = self._analysis.text, self._analysis.spans
            sentence = text[spans[own.sentence[0]][0] : spans[own.sentence[-1]][1]]
            span = spans[own.term[0]][0], spans[own.term[-1]][1]
            return Introduction(own.how, span, " ".join(sentence.split()))
        return None if self._glossary.isdisjoint(forms) else Introduction("glossary")

    def _key(self, tokens: range) -> Key:
        words = self._analysis.tokens[tokens.start : tokens.stop]
        return key_of([word for word in words if word[0].isalnum()])

    def _at(self, term: range, how: str) -> Introduced:
        sentence = self._analysis.sentences[bisect_right(self._starts, term.start) - 1]
        return Introduced(self._key(term), term, sentence, how)

    def _defined(self) -> Iterator[Introduced]:
        tokens = self._analysis.tokens
        for term, gloss, how in definitions(self._analysis):
            found = self._at(term, how)
            if how == "parentheses" and tokens[term.start][:2].isupper() and gloss[-1] < term[0]:
                spelt = self._spelt_out(tokens[term.start], gloss[:-1])
                found = found._replace(other=self._key(spelt))
                aside = tokens[term.stop + 1 : term.stop + 3]
                if spelt and aside in ([",", "the"], [",", "a"], [",", "an"]):
                    yield self._at(spelt, "apposition")
            elif gloss.start >= found.sentence.stop:
                found = found._replace(sentence=range(found.sentence.start, gloss.stop))
            yield found

    def _spelt_out(self, abbreviation: str, before: range) -> range:
        """The words from the first that has the abbreviation's initial."""
        tokens = self._analysis.tokens
        words = [at for at in before if tokens[at].lower() not in ARTICLES]
        fitting = [at for at in words if tokens[at][0].upper() == abbreviation[0]]
        return range((fitting or words or [before.stop])[0], before.stop)

    def _described(self) -> Iterator[Introduced]:
        """As in "chloroplasts, which trap sunlight"."""
        tokens = self._analysis.tokens
        for at in range(2, len(tokens) - 3):
            if tokens[at] == "which" and tokens[at - 1] == "," and tokens[at + 1] not in BE:
                sentence = self._analysis.sentences[bisect_right(self._starts, at) - 1]
                wording, place = Wording(self._analysis, sentence), at - sentence.start
                term = wording.term_before(place - 1)
                is_about_term = wording.tags[place + 1] in ("VERB", "NOUN")
                if is_about_term and wording.frequency(term) < _RARE and not wording.is_name(term):
                    yield self._at(sentence[term.start : term.stop], "apposition")

    def _in_bold(self, bold: Sequence[Span]) -> Iterator[Introduced]:
        """Not a bold sentence, a label such as "Figure 2", or a stressed "never"."""
        spans, tokens = self._analysis.spans, self._analysis.tokens
        for start, end in bold:
            stretch = range(
                max(bisect_right(spans, (start, end)) - 1, 0), bisect_left(spans, (end,))
            )
            inside = [at for at in stretch if spans[at][1] > start]
            if sum(tokens[at][0].isalnum() for at in inside) > 2 * _BOLD_WORDS_AT_MOST:
                continue
            for is_term, run in groupby(inside, lambda at: tokens[at] not in '(),;:."?!=–—-'):
                numbers = list(run)
                term = range(numbers[0], numbers[-1] + 1)
                term = term[tokens[term[0]].lower() in ARTICLES :]
                if is_term and self._is_term(term):
                    yield self._at(term, "bold")

    def _is_term(self, term: range) -> bool:
        key = self._key(term)
        if not 0 < len(key) <= _BOLD_WORDS_AT_MOST or key[0] in _LABELS:
            return False
        is_abbreviation = self._analysis.tokens[term[0]][1:].isupper()
        is_stressed = self._analysis.tags[term[-1]] in ("ADV", "AUX", "PRON", "DET", "CCONJ")
        return not is_stressed and (is_abbreviation or any(map(is_content, key)))


def _telling_parts(key: Key) -> list[Key]:
    """A term's one rare word, if the rest are common."""
    frequencies = [word_facts(word).frequency for word in key]
    rare = [word for word, each in zip(key, frequencies, strict=True) if each < 4.3]
    return [(rare[0],)] if len(key) > 1 == len(rare) and min(frequencies) < _RARE else []
