"""One sentence, with the phrases that lie on either side of a place in it."""

from difficulty.text.analysis import Analysis
from difficulty.text.vocabulary import word_facts

ARTICLES = frozenset({"a", "an", "the"})
QUOTES = frozenset({'"', "'", "*", "_"})
DASHES = frozenset({"—", "–", "-"})
RELATIVES = frozenset({"that", "which", "who", "whose", "where", "when"})
BE = frozenset({"is", "are", "was", "were", "be", "been", "being"})
NOUNS = ("NOUN", "PROPN")
_NOMINAL = (*NOUNS, "ADJ")
_NOT_IN_TERMS = frozenset(
    """other such many more most much several same own few various certain different only last next
    following former latter one ones something anything everything nothing someone""".split()
)
_NAMING = ("called", "termed", "named", "considered")
_TERM_WORDS = 4
_ASIDE_TOKENS = 40
_MARGIN = [""] * 6


class Wording:
    """`words` are in lower case. A few places past either end, a word or a tag is empty."""

    def __init__(self, analysis: Analysis, sentence: range) -> None:
        self.tokens = analysis.tokens[sentence.start : sentence.stop] + _MARGIN
        self.words = list(map(str.lower, self.tokens))
        self.tags = analysis.tags[sentence.start : sentence.stop] + _MARGIN
        self.whole = range(len(sentence))
        self.end = len(sentence)  # before the closing punctuation
        while self.tags[self.end - 1] == "PUNCT" and self.words[self.end - 1] != ")":
            self.end -= 1

    def frequency(self, phrase: range) -> float:
        """That of the rarest word."""
        return min((word_facts(self.words[at]).frequency for at in phrase), default=9)

    def is_unfamiliar(self, phrase: range) -> bool:
        facts = (word_facts(self.words[at]) for at in phrase)
        return any(not fact.is_listed and fact.frequency < 4.6 for fact in facts)

    def is_name(self, phrase: range) -> bool:
        last = phrase[-1]
        is_quoted_capital = last > 1 and self.words[last - 1] == '"' and self.tokens[last].istitle()
        return self.tags[last] == "PROPN" or is_quoted_capital

    def past(self, at: int, skipped: frozenset[str], step: int = 1) -> int:
        """The first place from `at` on that holds none of these words; two are skipped at most."""
        for _ in range(2):
            at += step * (self.words[at] in skipped)
        return at

    def term_before(self, stop: int) -> range:
        """The noun phrase that ends here, less its article, or else a rare word. May be empty."""
        stop = self.past(stop - 1, QUOTES, -1) + 1
        start = stop
        while stop - start < _TERM_WORDS and self._is_part(start - 1):
            start -= 1
        if stop - start > 1 and self.words[start - 1] in ("also", "often", "then", "they", "we"):
            start += self.tags[start] == "NOUN"  # a verb that the tags missed
        if start < stop and self.words[start - 1] == "'s" and self.tags[start - 2] == "PROPN":
            return range(start - 2, stop)
        if start < stop and self.tags[stop - 1] not in NOUNS and not self._is_gerund(stop - 1):
            return range(stop - 1, stop)
        is_word = self.tags[stop - 1] in ("VERB", "ADV") and self.is_unfamiliar(range(stop)[-1:])
        return range(stop - 1 if start == stop and is_word else start, stop)

    def term_after(self, start: int) -> range:
        """The noun phrase that starts here, less its article. May be empty."""
        start = stop = self.past(start, ARTICLES | QUOTES)
        while stop - start < _TERM_WORDS and self._goes_on(start, stop):
            stop += 1
        if stop == start and self.tags[start] == "VERB" and self.tags[start + 1] in ("PUNCT", ""):
            stop += 1
        return range(start, stop)

    def opening(self, phrase: range) -> int:
        """Where the phrase starts, with its article and quotation mark."""
        return self.past(phrase.start - 1, ARTICLES | QUOTES, -1) + 1

    def description_before(self, stop: int) -> int:
        """Where a phrase such as "a thin layer of cells" starts."""
        start = stop
        while stop - start < 10 and (
            self._is_part(start - 1) or (self.words[start - 1] == "of" and start < stop)
        ):
            start -= 1
        return start - (self.words[start - 1] in ARTICLES)

    def noun_after(self, start: int) -> int | None:
        """The place of the last noun of a phrase such as "a very thin, flat layer"."""
        at = start + (self.tags[start] in ("DET", "NUM"))
        while at - start < 8 and self.words[at + 1] != "of" and self._is_modifier(at):
            at += 1
        if self.tags[at] not in NOUNS:
            return at if self.words[start] in ARTICLES and self.words[at + 1] == "of" else None
        while at - start < 10 and self.tags[at + 1] in NOUNS:
            at += 1
        return at

    def aside_end(self, start: int, closers: frozenset[str]) -> int | None:
        """The place of the mark that closes an aside, or the sentence's end. None if it is far."""
        for at in range(start, min(start + _ASIDE_TOKENS, self.end)):
            is_between_adjectives = self.tags[at - 1] == self.tags[at + 1] == "ADJ"
            if self.words[at] in closers and not (self.words[at] == "," and is_between_adjectives):
                return at
        return self.end if self.end - start <= _ASIDE_TOKENS else None

    def is_clause(self, stretch: range) -> bool:
        """Whether it has a verb of its own, outside any relative clause."""
        for at in stretch:
            word, tag = self.words[at], self.tags[at]
            if word in RELATIVES or word in ("how", "what"):
                return False
            if tag == "AUX" or word in BE:
                return True
            is_finite = self.words[at - 1] not in ("to", *ARTICLES) and not self.is_participle(at)
            if tag == "VERB" and is_finite:
                # In "the way plants make food", the relative pronoun is left out.
                return not {"way", "process"}.intersection(self.words[stretch.start : at])
        return False

    def is_participle(self, at: int) -> bool:
        word = self.words[at]
        is_past = word.endswith("ed") or word in ("made", "found", "known", "held", "built")
        return word.endswith("ing") or (is_past and self.tags[at + 1] in ("ADP", "PART", "ADV"))

    def _is_gerund(self, at: int) -> bool:
        return self.words[at].endswith("ing") and self.words[at - 1] not in BE

    def _is_part(self, at: int) -> bool:
        word, tag = self.words[at], self.tags[at]
        if tag in _NOMINAL:
            return word not in _NOT_IN_TERMS and word[0].isalpha()
        if tag != "VERB" or not word.endswith(("ing", "ed")):
            return False
        opens = at == 0 or self.words[at - 1] in ARTICLES
        is_last = self.tags[at - 1] == "NOUN" and self.tags[at + 1] == "PUNCT"
        return opens or (word.endswith("ing") and (is_last or word_facts(word).frequency < 3.8))

    def _goes_on(self, start: int, at: int) -> bool:
        if self.words[at] == "'s":
            return at > start and self._is_part(at + 1)
        if at == start:
            is_participle = self.tags[at] == "VERB" and self.words[at].endswith(("ing", "ed"))
            is_modifier = is_participle and self.words[at] not in _NAMING
            return self._is_part(at) or (is_modifier and self.tags[at + 1] in NOUNS)
        return self._is_part(at) or (self._is_gerund(at) and self.tags[at + 1] in ("PUNCT", ""))

    def _is_modifier(self, at: int) -> bool:
        if self.words[at] in (",", "and", "or"):
            return self.tags[at - 1] == "ADJ" and self.tags[at + 1] in ("ADJ", "ADV", "NOUN")
        is_participle = self.tags[at] == "VERB" and self.words[at].endswith(("ing", "ed"))
        if is_participle:
            is_adjective = self.words[at].endswith("ed") or self.words[at] == "living"
            return self.words[at - 1] not in BE or (is_adjective and self.words[at] not in _NAMING)
        return self.tags[at] in ("ADJ", "ADV") and self.words[at] not in ("not", "also")
