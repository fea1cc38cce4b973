"""The facts in DBpedia's dump files and Spotlight's counts, as streams for the snapshot writer."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import TypeVar

from pyoxigraph import Literal, NamedNode, Quad

from difficulty.concepts import vocabulary
from difficulty.concepts.dump_files import DumpFile
from difficulty.concepts.protocols import Identity
from difficulty.concepts.snapshot_writer import Facts
from difficulty.concepts.vocabulary import article_name, category_name, spotlight_name
from difficulty.text.stems import is_content, stem
from difficulty.text.tokens import TOKEN, spelling

T = TypeVar("T")
Namer = Callable[[str], str | None]
Pairs = Iterator[tuple[str, str]]
Context = tuple[str, Mapping[str, int], int]

# Contexts take more memory than anything else in a build, so each keeps its commonest stems.
_STEMS_KEPT = 48
# Stands for the unseen rest of an entity's context, so that one chance match with a short abstract
# does not outweigh the prior.
_UNSEEN_TOKENS = 150
_COUNT_AT_MOST = 10**9
_QUALIFIER = re.compile(r"_\([^()]*\)$")
_TOKEN_COUNT = re.compile(r"\(([^()]*),(\d+)\)")


def dump_facts(files: Sequence[DumpFile], identity: Identity) -> Facts:
    dumps = _Dumps(files)
    facts = Facts(
        identity,
        vocabulary.ROOT,
        redirects=dumps.redirects(),
        links=dumps.pairs(["links"], vocabulary.LINK, article_name, article_name),
        subjects=dumps.pairs(["categories"], vocabulary.SUBJECT, article_name, category_name),
        broader=dumps.pairs(["hierarchy"], vocabulary.BROADER, category_name, category_name),
        labels=dumps.texts("hierarchy", vocabulary.LABEL, category_name),
        abstracts=dumps.abstracts(),
        phrases=dumps.rows("pairCounts", _pair_count),
        supports=dumps.rows("uriCounts", _uri_count),
        contexts=dumps.rows("tokenCounts", _token_counts),
    )
    if not dumps.has("pairCounts"):
        _take_phrases_from_titles(facts)
    if not dumps.has("tokenCounts"):
        facts.contexts = (_abstract_context(name, text) for name, text in dumps.abstracts())
    return facts


class _Dumps:
    def __init__(self, files: Sequence[DumpFile]) -> None:
        self._files = files

    def has(self, kind: str) -> bool:
        return any(file.kind == kind for file in self._files)

    def redirects(self) -> Pairs:
        kinds = ["transitive redirects", "redirects"]
        return self.pairs(kinds, vocabulary.REDIRECT, article_name, article_name)

    def abstracts(self) -> Pairs:
        yield from self.texts("abstracts", vocabulary.ABSTRACT, article_name)
        yield from self.texts("short abstracts", vocabulary.SHORT_ABSTRACT, article_name)

    def pairs(self, kinds: Sequence[str], predicate: str, left: Namer, right: Namer) -> Pairs:
        for triple in self._triples(kinds, predicate):
            if (
                isinstance(value := triple.object, NamedNode)
                and (target := right(value.value))
                and (source := left(triple.subject.value))  # type: ignore[union-attr]
            ):
                yield source, target

    def texts(self, kind: str, predicate: str, namer: Namer) -> Pairs:
        for triple in self._triples([kind], predicate):
            if (
                isinstance(text := triple.object, Literal)
                and vocabulary.is_english(text.language)
                and (name := namer(triple.subject.value))  # type: ignore[union-attr]
            ):
                yield name, text.value

    def rows(self, kind: str, read: Callable[[list[str]], T]) -> Iterator[T]:
        return (row for file in self._files if file.kind == kind for row in file.rows(read))

    def _triples(self, kinds: Sequence[str], predicate: str) -> Iterator[Quad]:
        wanted = NamedNode(predicate)
        files = [file for file in self._files if file.kind in kinds]
        return (
            triple
            for file in files
            for triple in file.triples()
            if triple.predicate == wanted and isinstance(triple.subject, NamedNode)
        )


def _take_phrases_from_titles(facts: Facts) -> None:
    """Each title of an entity or a redirect is a phrase, counted once and once for each link to it.

    The titles are noted as the writer reads the streams that come before the phrases.
    """
    titles: dict[str, int] = {}

    def noting(pairs: Pairs, are_links: bool = False) -> Pairs:
        for name, other in pairs:
            titles.setdefault(name, 1)
            if are_links:
                titles[other] = titles.get(other, 1) + 1
            yield name, other

    def phrases() -> Iterator[tuple[str, str, int]]:
        for name, count in titles.items():
            yield _as_linked(_QUALIFIER.sub("", name).replace("_", " ").lower()), name, count
        titles.clear()

    facts.redirects = noting(iter(facts.redirects))
    facts.links = noting(iter(facts.links), are_links=True)
    facts.subjects = noting(iter(facts.subjects))
    facts.phrases = phrases()


def _as_linked(phrase: str) -> str:
    """The phrase as the linker will look it up: its tokens, joined by spaces."""
    if phrase.isascii() and phrase.replace(" ", "").isalnum():
        return " ".join(phrase.split())
    return " ".join(spelling(token[0]) for token in TOKEN.finditer(phrase))


def _pair_count(columns: list[str]) -> tuple[str, str, int]:
    phrase, iri, count = columns
    return _as_linked(phrase), _entity(iri), _count(count)


def _uri_count(columns: list[str]) -> tuple[str, int]:
    iri, *_, count = columns
    return _entity(iri), _count(count)


def _token_counts(columns: list[str]) -> Context:
    iri, listed = columns
    if not (listed.startswith("{") and listed.endswith("}")):
        raise ValueError(listed)
    tokens = Counter({token.lower(): _count(n) for token, n in _TOKEN_COUNT.findall(listed)})
    stems: Counter[str] = Counter()
    for token, count in tokens.most_common():
        if len(stems) >= _STEMS_KEPT:
            break
        # A token may be a stem already, and stemming a stem can change it: `univers`, `univ`.
        if is_content(token):
            stems.update(dict.fromkeys((stem(token), token), count))
    kept = {word: min(count, _COUNT_AT_MOST) for word, count in stems.items()}
    return _entity(iri), kept, tokens.total()


def _abstract_context(name: str, abstract: str) -> Context:
    stems = Counter(chain.from_iterable(map(_content_stems, abstract.split())))
    return name, dict(stems.most_common(_STEMS_KEPT)), stems.total() + _UNSEEN_TOKENS


@lru_cache(maxsize=200_000)
def _content_stems(unspaced: str) -> tuple[str, ...]:
    return tuple(stem(word) for word in _as_linked(unspaced).split() if is_content(word))


def _entity(iri: str) -> str:
    if "dbpedia.org/resource/" not in iri:
        raise ValueError(iri)
    return spotlight_name(iri) or ""  # names no entity, so the writer leaves the row out


def _count(text: str) -> int:
    if not 0 < (count := int(text)) <= _COUNT_AT_MOST:
        raise ValueError(text)
    return count
