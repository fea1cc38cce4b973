"""The terms of a text, found in the text itself."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from difficulty.concepts.profiles import Kind, profiles
from difficulty.text.analysis import Analysis
from difficulty.text.stems import is_content
from difficulty.text.tokens import TOKEN, spelling
from difficulty.text.vocabulary import singular, word_facts

_WORDS_AT_MOST = 3

Key = tuple[str, ...]


@dataclass(frozen=True)
class Term:
    """`entity` is its number in WordNet, if WordNet lists the whole term."""

    key: Key
    occurrences: list[range]
    entity: int | None
    hardness: float
    tags: list[str]


def key_of(words: Sequence[str]) -> Key:
    """One key for a term in any letter case and number."""
    return tuple(singular(word.lower()) for word in words)


def typed_key(term: str) -> Key:
    """The key of a term as someone would write it in a list."""
    return key_of([spelling(match[0]) for match in TOKEN.finditer(term) if match["word"]])


def find_terms(analysis: Analysis) -> list[Term]:
    """Every phrase of up to three words that ends on a noun, and every rare adjective."""
    found: dict[Key, list[range]] = defaultdict(list)
    for phrase in _phrases(analysis):
        found[key_of(analysis.tokens[phrase.start : phrase.stop])].append(phrase)
    entities = _entities(analysis, list(found.values()))
    terms = [
        Term(
            key,
            occurrences,
            entity,
            _hardness(key, entity),
            [analysis.tags[n] for n in occurrences[0]],
        )
        for (key, occurrences), entity in zip(found.items(), entities, strict=True)
    ]
    return [term for term in terms if not _is_mere_name(analysis, term)]


def _phrases(analysis: Analysis) -> Iterator[range]:
    tokens, tags = analysis.tokens, analysis.tags

    def can_be_part(number: int) -> bool:
        """Tags cannot tell that "signaling" in "signaling pathway" is no verb."""
        word = tokens[number]
        is_participle = tags[number] == "VERB" and word.endswith(("ing", "ed"))
        is_nominal = tags[number] in ("NOUN", "PROPN", "ADJ") or (
            is_participle and _is_rare(word, 4)
        )
        return is_nominal and is_content(word) and "/" not in word

    for sentence in analysis.sentences:
        for head in filter(can_be_part, sentence):
            if tags[head] in ("ADJ", "VERB") and not _is_rare(tokens[head], 3.5):
                continue
            if tags[head] == "VERB" and not tokens[head].endswith("ing"):
                continue
            longest = 1 if tags[head] == "ADJ" else _WORDS_AT_MOST
            starts = range(head, max(sentence.start - 1, head - longest), -1)
            yield from (range(start, head + 1) for start in takewhile(can_be_part, starts))


def _is_rare(word: str, below: float) -> bool:
    return word_facts(word).frequency < below


def _entities(analysis: Analysis, terms: Sequence[Sequence[range]]) -> list[int | None]:
    """The sense that a term's first few occurrences most often have."""
    asked = [(number, phrase) for number, phrases in enumerate(terms) for phrase in phrases[:5]]
    chosen = profiles().linker.choose(analysis, [phrase for _, phrase in asked])
    senses = defaultdict(list)
    for place, part, entity in zip(
        chosen.places, chosen.parts, chosen.entities.tolist(), strict=True
    ):
        number, phrase = asked[place]
        words = analysis.tokens[phrase.start : phrase.stop]
        if part == phrase and analysis.tags[part[-1]] != "ADJ" and not _is_nickname(words, entity):
            senses[number].append(entity)
    return [max(senses[n], key=senses[n].count, default=None) for n in range(len(terms))]


def _is_nickname(words: Sequence[str], entity: int) -> bool:
    """WordNet has "big tree" for the sequoia, but a text that says so means a big tree."""
    is_plain = all(word.islower() and word_facts(word).is_listed for word in words)
    return is_plain and key_of(words) != key_of(profiles().label(entity).split())


def _hardness(key: Key, entity: int | None) -> float:
    """On the scale of the concept profiles. An unlisted term is judged by its hardest word."""
    if entity is not None:
        return float(profiles().hardness[entity])
    return 0.5 + 0.55 * max(word_facts(word).level for word in key)


def _is_mere_name(analysis: Analysis, term: Term) -> bool:
    """Tom is not a concept, and he is not the cat in WordNet either."""
    if not all(analysis.tokens[phrase[-1]][0].isupper() for phrase in term.occurrences):
        return False
    if not all(analysis.tags[phrase[-1]] == "PROPN" for phrase in term.occurrences):
        # Its capital may only be that of a first word.
        return term.entity is not None and profiles().kinds[term.entity] == Kind.NAMED
    if term.entity is None:
        return True
    is_individual = profiles().kinds[term.entity] in (Kind.NAMED, Kind.PERSON, Kind.LIVING)
    return len(term.key) == 1 and (is_individual or word_facts(term.key[0]).level < 3)
