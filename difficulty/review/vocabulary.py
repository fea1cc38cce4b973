"""A text's words, sorted into its subject's terms, general academic words and the rest."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from difficulty.concepts.profiles import Kind, profiles
from difficulty.core.results import Span
from difficulty.explanation.introductions import Introductions
from difficulty.explanation.lesson import Known, display_name, lesson
from difficulty.explanation.terms import Key, find_terms, key_of, typed_key
from difficulty.review.academic import is_academic
from difficulty.review.senses import (
    NATURAL,
    SPECIALIST,
    Senses,
    common_senses,
    is_technical,
    priors,
)
from difficulty.text.analysis import Analysis
from difficulty.text.stems import STOP_WORDS, is_content, stem
from difficulty.text.vocabulary import word_facts

Group = Literal["subject", "academic", "other"]

_TAGS = ("NOUN", "ADJ", "VERB", "ADV")
_EVERYDAY = 2.0  # a level below B1
_RARE, _UNCOMMON = 2.8, 3.4  # on the Zipf scale
_RECURS = 3
_SCIENTIFIC = re.compile(
    r"(?:ic|al|ar|oid)$|^(?:hydr|hyper|hypo|intra|extra|semi|poly|mono|homo|hetero|micro|photo)"
)
_MADE_UP = re.compile(r"^(?:un|non|well-)|(?:ness|ly|ful|less|like|ish)$")
_ENDINGS = re.compile(r"(?:ing|ed|e?s|er|est|ly)$")


@dataclass(frozen=True)
class Word:
    """A word or term, with the tokens of its uses. `level` runs from 0 (A1) to 5 (C2).

    A `central` term is one that the text introduces or turns on. `has_everyday_sense` says that
    a reader may think that they know it.
    """

    name: str
    key: Key
    group: Group
    level: float
    uses: list[range]
    is_central: bool = False
    has_everyday_sense: bool = False


class Vocabulary:
    """`words` holds every term, and every content word outside one, in the order of the text.

    Only in prose do the ranking of concepts and a word's recurrence say what the subject is.
    """

    def __init__(
        self,
        analysis: Analysis,
        bold: Sequence[Span] = (),
        glossary: Iterable[str] = (),
        *,
        is_prose: bool = True,
    ) -> None:
        self._analysis, self._is_prose, glossary = analysis, is_prose, list(glossary)
        self._keys, self._senses = key_of(analysis.tokens), Senses(analysis)
        self._places: dict[str, list[int]] = defaultdict(list)
        for number in analysis.words:
            self._places[self._keys[number]].append(number)
        self._openers = _openers(analysis)
        self.introductions = Introductions(analysis, bold, glossary)
        self._central = {*self._introduced(), *map(typed_key, glossary), *self._ranked()} - {()}
        terms = [*self._phrases()]
        inside = {number for term in terms for use in term.uses for number in use}
        self.words = sorted([*terms, *self._singles(inside)], key=lambda word: word.uses[0].start)

    def _introduced(self) -> Iterator[Key]:
        """An academic word that is glossed in passing is still not the subject."""
        for each in self.introductions.all:
            is_general = all(is_academic(word) or word_facts(word).is_listed for word in each.key)
            is_vague = is_general and (len(each.key) > 1 or each.key[0] in STOP_WORDS)
            if each.how == "bold" or not (is_vague if each.how == "definition" else is_general):
                yield each.key

    def _ranked(self) -> Iterator[Key]:
        concepts = lesson(self._analysis, Known(), frozenset()) if self._is_prose else []
        for concept in concepts:
            key = typed_key(concept.name)
            is_general = is_academic(key[-1]) if len(key) == 1 else is_academic(key[0])
            is_name = all(self._analysis.text[slice(*span)].istitle() for span in concept.spans)
            is_term = concept.entity or len(concept.spans) > 1 or len(key) == 1
            if is_term and not is_general and not (is_name and len(key) == 1):
                yield key

    def _uses(self, key: Key) -> list[range]:
        """A possessive's ending is not a word of the key."""
        uses = []
        for start in self._places.get(key[0], ()):
            near = range(start, min(start + len(key) + 1, len(self._keys)))
            tokens = [number for number in near if self._keys[number] != "'s"][: len(key)]
            if tuple(self._keys[number] for number in tokens) == key:
                uses.append(range(start, tokens[-1] + 1))
        return uses

    def _phrases(self) -> Iterator[Word]:
        listed = (
            term.key
            for term in find_terms(self._analysis)
            if term.entity is not None
            and term.hardness >= 1.5
            and is_subject_sense(term.entity)
            and not all(map(is_academic, term.key))
        )
        for key in sorted({*self._central, *listed}):
            if len(key) > 1 and (uses := self._uses(key)):
                level = max(map(_level, key))
                yield Word(
                    display_name(self._analysis, uses),
                    key,
                    "subject",
                    level,
                    uses,
                    key in self._central,
                )

    def _singles(self, inside: set[int]) -> Iterator[Word]:
        families = self._families()
        nouns = {name: self._noun(tokens) for name, tokens in families.items()}
        roots = {_root(name) for name, word in nouns.items() if word and word.group == "subject"}
        for name, tokens in families.items():
            word = nouns[name] or self._modifier(tokens, roots)
            stands_alone = not inside.issuperset(use.start for use in word.uses)
            is_own = word.has_everyday_sense or (
                word.is_central and self.introductions.of(word.key)
            )
            if (stands_alone or is_own) and (word.group == "subject" or not self._is_name(tokens)):
                yield word

    def _is_name(self, tokens: list[int]) -> bool:
        """The lexicon takes the last word of "Edward the Confessor" for a common noun."""
        words = self._analysis.tokens
        is_inside = any(number not in self._openers for number in tokens)
        return is_inside and all(words[number].istitle() for number in tokens)

    def _families(self) -> dict[str, list[int]]:
        """The tokens of each word, with a verb's forms together. Names are left out."""
        tokens, tags = self._analysis.tokens, self._analysis.tags
        families: dict[str, list[int]] = defaultdict(list)
        for number in self._analysis.words:
            key, is_central = self._keys[number], (self._keys[number],) in self._central
            if is_central or (tags[number] in _TAGS and is_content(tokens[number])):
                families[key if is_central or self._is_noun(number) else _base(key)].append(number)
            elif tags[number] != "PROPN" and len(key) > 4 and is_academic(key):
                families[key].append(number)
        return families

    def _is_noun(self, number: int) -> bool:
        """The lexicon takes "the current" for an adjective."""
        tags = self._analysis.tags
        is_last = tags[number + 1 : number + 2] in ([], ["ADP"], ["VERB"], ["AUX"])
        follows_article = number > 0 and self._keys[number - 1] in ("a", "an", "the")
        return tags[number] == "NOUN" or (tags[number] == "ADJ" and follows_article and is_last)

    def _noun(self, tokens: list[int]) -> Word | None:
        nouns = [number for number in tokens if self._is_noun(number)]
        key = self._keys[(nouns or tokens)[0]]
        is_central = (key,) in self._central
        if not nouns and not is_central:
            return None
        facts, is_general = word_facts(key), is_academic(key)
        technical = [] if is_general else self._senses.technical_uses(key, nouns)
        is_plain = facts.level < _EVERYDAY or facts.is_listed
        if is_central or technical:
            # The first use that is shown is one in the technical sense.
            uses = [number for number in tokens if number >= min(technical, default=0)]
            is_redefined = facts.is_listed and len(common_senses(key)) > 1
            is_special = bool(technical or (is_redefined and self.introductions.of((key,))))
            return self._word(uses, "subject", True, is_plain and is_special)
        if is_general:
            return self._word(tokens, "academic")
        recurs = self._is_prose and len(nouns) >= _RECURS and facts.level >= _EVERYDAY + 0.5
        is_term = not is_plain and (recurs or self._is_subject_noun(key, nouns[0]))
        return self._word(tokens, "subject" if is_term else _general_group(key))

    def _is_subject_noun(self, key: str, token: int) -> bool:
        senses = priors(key) or priors(self._analysis.tokens[token])
        if not senses:
            return word_facts(key).frequency < _RARE and not _MADE_UP.search(key)
        likely = [entity for entity, prior in senses.items() if prior > -1]
        if len(senses) == 1 and _is_learned(key) and profiles().specialism[likely[0]] > 0.1:
            return True
        return is_subject_sense(likely[0]) or any(map(is_technical, likely))

    def _modifier(self, tokens: list[int], roots: set[str]) -> Word:
        """A verb, adjective or adverb belongs to the subject if its noun does."""
        word = self._analysis.tokens[tokens[0]].lower()
        facts = word_facts(word)
        if is_academic(word):
            return self._word(tokens, "academic")
        is_hard = _level(word) >= _EVERYDAY and not facts.is_listed and not _MADE_UP.search(word)
        is_scientific = _is_learned(word) and _SCIENTIFIC.search(word)
        is_term = is_hard and (_root(word) in roots or is_scientific or _has_subject_noun(word))
        return self._word(tokens, "subject" if is_term else _general_group(word))

    def _word(self, tokens: list[int], group: Group, *marks: bool) -> Word:
        uses = [range(number, number + 1) for number in tokens]
        name = display_name(self._analysis, uses)
        level = min(_level(self._keys[number]) for number in tokens)
        return Word(name, key_of([name]), group, level, uses, *marks)


def _openers(analysis: Analysis) -> set[int]:
    """The tokens that have a capital whatever they are: those with no word just before them."""
    follows = (n for n in analysis.words if n and not analysis.tokens[n - 1][-1].isalpha())
    return {*follows, *(sentence.start for sentence in analysis.sentences)}


def is_subject_sense(entity: int) -> bool:
    table = profiles()
    kind, specialism = table.kinds[entity], table.specialism[entity]
    if kind in (Kind.LIVING, Kind.SUBSTANCE, Kind.PROCESS, Kind.MEASURE):
        return True
    bar = SPECIALIST if kind in NATURAL else 2 * SPECIALIST
    return kind != Kind.NAMED and (specialism >= bar or is_technical(entity))


def _is_learned(word: str) -> bool:
    """Rare, but neither old-fashioned nor part of a child's world."""
    facts = word_facts(word)
    is_modern = facts.dated < 1.15 and facts.grown_up > 0.85
    return facts.frequency < _UNCOMMON and is_modern and not _MADE_UP.search(word)


def _has_subject_noun(word: str) -> bool:
    """As "evaporate" has evaporation. WordNet itself ties "cellular" to the cell."""
    root = re.sub(r"(?:at)?(?:e|es|ed|ing|s)?$", "", word, count=1)
    nouns = (word,) * word.endswith(("ic", "al", "ar", "ous")) + (f"{root}ation", f"{root}ion")
    senses = (next(iter(found)) for noun in nouns if (found := priors(noun)))
    return any(profiles().kinds[sense] in NATURAL and is_subject_sense(sense) for sense in senses)


def _general_group(word: str) -> Group:
    """A word that the list lacks is academic if it is abstract, and far from a child's world."""
    senses = priors(word)
    is_concrete = senses and profiles().kinds[next(iter(senses))] in (*NATURAL, Kind.PERSON)
    return (
        "academic"
        if word_facts(word).grown_up >= 1.2 and word_facts(word).dated >= 1 and not is_concrete
        else "other"
    )


def _root(word: str) -> str:
    """What "photosynthesis" and "photosynthetic" share."""
    return stem(word)[:7]


def _base(word: str) -> str:
    """The plain form of a verb or adjective, if that is a commoner kind of spelling."""
    bare = _ENDINGS.sub("", word)
    forms = [bare, f"{bare}e", bare[:-1] * (bare[-1:] == bare[-2:-1]), re.sub("i$", "y", bare)]
    related = [form for form in forms if len(form) > 2 and stem(form) == stem(word)]
    best = max(related, key=lambda form: word_facts(form).frequency, default=word)
    return best if word_facts(best).frequency > word_facts(word).frequency - 1 else word


def _level(word: str) -> float:
    """A form is no harder than its headword."""
    return min(word_facts(word).level, word_facts(_base(word)).level)
