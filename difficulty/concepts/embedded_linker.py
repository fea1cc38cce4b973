"""Linking by Spotlight's generative model, on the counts of a snapshot.

A candidate entity e for a phrase s scores P(e | s) * P(e) * the product, over the distinct stems t
of the context, of 0.2 * P(t | e) + 0.8 * P(t). "No entity" scores as a candidate with no context
and one mention, and a candidate must beat it. Scores here are logarithms, relative to "no entity".
"""

import math
from array import array
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from difficulty.concepts.protocols import Link
from difficulty.concepts.snapshot import Snapshot
from difficulty.core.memo import remembered
from difficulty.core.packed import Rows, Strings
from difficulty.text.analysis import Analysis
from difficulty.text.stems import is_content, stem

_CANDIDATES_AT_MOST = 10
_OWN_TO_BACKGROUND = 0.2 / 0.8
# Tokens on each side of a mention. A wider context brings more chance matches than true ones.
_CONTEXT_REACH = 50
# Tokens at a time, so that a book takes no more memory, and no more time a word, than a page.
_STRETCH = 2000
_FILTER, _SALT = 2**16, 40_503


class _Senses(NamedTuple):
    """The entities that a phrase can mean, each with the logarithm of its prior.

    They are packed, since joining bytes is the quickest way to an array for a whole text.
    """

    size: int
    entities: bytes
    priors: bytes


Match = tuple[range, _Senses]


class Choices(NamedTuple):
    """The mentions that were linked, by their place in the request, and what was chosen for each.

    `parts` holds the tokens that matched, which may be only the end of the mention.
    """

    places: list[int]
    parts: list[range]
    entities: np.ndarray
    similarities: np.ndarray
    second_ranks: np.ndarray


class EmbeddedLinker:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._totals = snapshot.meta["totals"]
        self._supports = snapshot.arrays["supports"]
        self._candidates = Rows(snapshot.arrays, "candidates")
        self._contexts = Rows(snapshot.arrays, "contexts")
        self._phrases = Strings(snapshot.arrays, "phrases")
        self._stems = Strings(snapshot.arrays, "stems")
        self._senses = remembered(self._find_senses)
        self._stem_number = remembered(self._find_stem)

    def link(self, analysis: Analysis, mentions: Sequence[range]) -> list[Link | None]:
        links: list[Link | None] = [None] * len(mentions)
        places, _, *columns = self.choose(analysis, mentions)
        for place, entity, similarity, rank2 in zip(
            places, *(c.tolist() for c in columns), strict=True
        ):
            name, support = self._snapshot.entities[entity], self._supports.item(entity)
            links[place] = Link(name, support, similarity, rank2)
        return links

    def choose(self, analysis: Analysis, mentions: Sequence[range]) -> Choices:
        """Like `link`, with entities as numbers. All mentions are scored in one pass."""
        return self.settle(analysis, [self.match(analysis, mention) for mention in mentions])

    def settle(self, analysis: Analysis, matches: Sequence[Match | None]) -> Choices:
        """Choose among the senses of each match, by its context."""
        places = [place for place, match in enumerate(matches) if match]
        if not places:
            return Choices([], [], np.empty(0, int), np.empty(0), np.empty(0))
        parts, senses = zip(*filter(None, matches), strict=True)
        counts, packed, priors = zip(*senses, strict=True)
        sizes, entities = np.array(counts), np.frombuffer(b"".join(packed), np.int64)
        owners, firsts = np.arange(len(parts)).repeat(sizes), sizes.cumsum() - sizes
        spans = np.array([[part.start for part in parts], [part.stop for part in parts]])
        scores = np.frombuffer(b"".join(priors)) + self._fit(analysis, entities, spans[:, owners])
        order = np.lexsort((-scores, owners))
        best = scores[order[firsts]]
        odds = np.where(scores >= 0, np.exp(scores - best[owners]), 0)
        seconds = np.where(sizes > 1, odds[order[firsts + (sizes > 1)]], 0)
        kept = best >= 0
        return Choices(
            list(compress(places, kept.tolist())),
            list(compress(parts, kept.tolist())),
            entities[order[firsts[kept]]],
            1 / (np.add.reduceat(odds, firsts)[kept] + np.exp(-best[kept])),
            seconds[kept],
        )

    def match(self, analysis: Analysis, mention: range) -> Match | None:
        """The longest end of the mention that names any entity, such as `cell division`.

        A name is never cut short, since David Bowie is not the Bowie that WordNet knows.
        """
        tokens, tags, stop = analysis.tokens, analysis.tags, mention.stop
        for start in mention:
            if start > mention.start and tags[start - 1] == tags[start] == "PROPN":
                continue
            if senses := self._senses((" ".join(tokens[start:stop]), "PROPN" in tags[start:stop])):
                return range(start, stop), senses
        return None

    def _find_senses(self, asked: tuple[str, bool]) -> _Senses | None:
        """The senses of the phrase as it stands and in the singular, in the best letter case."""
        written, is_name = asked
        as_written = is_name or written.isupper()
        cases = (written, written.lower()) if as_written else (written.lower(), written)
        for phrase in dict.fromkeys((*cases, written.capitalize(), written.title())):
            if counts := self._counts(phrase):
                scale = self._totals["mentions"] / max(self._totals["support"], 1)
                scale /= sum(counts.values())
                best = sorted(counts.items(), key=lambda pair: -pair[1])[:_CANDIDATES_AT_MOST]
                priors = [math.log(max(n * self._supports.item(e), 1) * scale) for e, n in best]
                return _Senses(
                    len(best), array("q", dict(best)).tobytes(), array("d", priors).tobytes()
                )
        return None

    def _counts(self, phrase: str) -> dict[int, int]:
        counts: dict[int, int] = {}
        for form in _with_singulars(phrase):
            if (number := self._phrases.find(form)) is not None:
                span = self._candidates.span(number)
                entities, seen = self._candidates.values[span], self._candidates.counts[span]
                for entity, count in zip(entities.tolist(), seen.tolist(), strict=True):
                    counts[entity] = counts.get(entity, 0) + count
        return counts

    def _find_stem(self, token: str) -> int:
        number = self._stems.find(stem(token)) if is_content(token) else None
        return -1 if number is None else number

    def _fit(self, analysis: Analysis, entities: np.ndarray, spans: np.ndarray) -> np.ndarray:
        """How well each entity's stems fit the tokens around its span."""
        stems = np.fromiter(map(self._stem_number, analysis.tokens), np.int64)
        positions, texts = _positions(analysis)
        fits, order = np.empty(len(entities)), spans[0].argsort(kind="stable")
        cuts = spans[0][order].searchsorted(range(_STRETCH, len(stems), _STRETCH))
        for own in filter(len, np.split(order, cuts)):
            first = max(spans[0, own[0]] - _CONTEXT_REACH, 0)
            near = slice(first, spans[1, own].max() + _CONTEXT_REACH)
            tokens = stems[near], positions[near], texts[near]
            fits[own] = self._fit_in_stretch(entities[own], spans[:, own] - first, *tokens)
        return fits

    def _fit_in_stretch(
        self, entities: np.ndarray, spans: np.ndarray, stems: np.ndarray, positions: np.ndarray,
        texts: np.ndarray,
    ) -> np.ndarray:  # fmt: skip
        salts = (texts * _SALT).astype(np.uint32)
        # A quick filter, which lets through every stem of a mention's own text and few others.
        seen = np.zeros(_FILTER, bool)
        seen[(stems + salts) & (_FILTER - 1)] = True
        owners, places = self._contexts.gather(entities)
        keys = self._contexts.values.take(places) + salts[spans[0]].take(owners)
        shared = seen.take(keys & (_FILTER - 1)).nonzero()[0]
        owners, places = owners[shared], places[shared]
        wanted = self._contexts.values[places].astype(np.int64)
        # One sorted list of (stem, position) tells whether a stem occurs between two positions.
        stride = positions[-1] + 1 + 2 * _CONTEXT_REACH
        occurrences = np.append(stems * stride + positions, np.iinfo(np.int64).max)
        occurrences.sort()
        starts = wanted * stride + positions[spans[0]][owners]
        stops = starts + (spans[1] - spans[0])[owners]

        def occurs_within(reach: int) -> np.ndarray:
            return occurrences[occurrences.searchsorted(starts - reach)] < stops + reach

        # Every sense is called by the phrase, so the phrase's own stems say nothing about which.
        near = occurs_within(_CONTEXT_REACH) & ~occurs_within(0)
        arrays = self._snapshot.arrays
        own = self._contexts.counts[places] / arrays["context_totals"][entities[owners]]
        background = (arrays["stem_counts"][wanted] + 1.0) / (
            self._totals["tokens"] + len(self._stems) + 1
        )
        gains = near * np.log1p(_OWN_TO_BACKGROUND * own / background)
        return np.bincount(owners, gains, len(entities))


def _positions(analysis: Analysis) -> tuple[np.ndarray, np.ndarray]:
    """Each token's place, with joined texts out of each other's reach, and its text's number."""
    lengths = np.diff([*analysis.text_starts, len(analysis.tokens)])
    texts = np.arange(len(lengths)).repeat(lengths)
    return np.arange(len(texts)) + texts * _CONTEXT_REACH, texts


def _with_singulars(phrase: str) -> list[str]:
    if phrase.endswith("men"):
        return [phrase, phrase[:-3] + "man"]
    if not phrase.endswith("s") or phrase.endswith(("ss", "us", "is")) or len(phrase) <= 3:
        return [phrase]
    if phrase.endswith("ies"):
        return [phrase, phrase[:-1], phrase[:-3] + "y"]
    if phrase.endswith(("ses", "xes", "zes", "ches", "shes", "oes")):
        return [phrase, phrase[:-1], phrase[:-2]]
    return [phrase, phrase[:-1]]
