"""TopicRank (Bougouin, Boudin and Daille, 2013), with the defaults that the thesis used.

Runs of nouns and adjectives are clustered into topics by their stems. Topics whose phrases occur
close together recommend one another, and PageRank picks the most recommended.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import scipy

from difficulty.text.analysis import Analysis
from difficulty.text.phrases import noun_runs
from difficulty.text.stems import STOP_WORDS, stem

_TOPIC_DISTANCE = 0.74
_DAMPING = 0.85
# Clustering is quadratic. Past this many distinct phrases (about 8,000 words), the most frequent
# are clustered and each of the others joins its closest topic.
_CLUSTERED_AT_MOST = 1500


@dataclass(frozen=True)
class Keyphrase:
    """A topic's first phrase: as written, as character offsets, and as token numbers."""

    text: str
    start: int
    end: int
    tokens: range
    score: float

    @classmethod
    def at(cls, analysis: Analysis, tokens: range, score: float) -> Keyphrase:
        text = " ".join(analysis.tokens[tokens.start : tokens.stop])
        return cls(text, analysis.spans[tokens[0]][0], analysis.spans[tokens[-1]][1], tokens, score)


@dataclass
class _Candidate:
    stems: tuple[str, ...]
    occurrences: list[range] = field(default_factory=list)


def topicrank(analysis: Analysis, count: int = 10) -> list[Keyphrase]:
    """The best `count` keyphrases, best first. Scores sum to 1 over all of a text's topics."""
    candidates = _candidates(analysis)
    if not candidates:
        return []
    topic_of = _cluster(candidates)
    topics: list[list[range]] = [[] for _ in range(topic_of.max() + 1)]
    for candidate, topic in zip(candidates, topic_of.tolist(), strict=True):
        topics[topic] += candidate.occurrences
    scores = _rank(topics, len(analysis.tokens))
    # Rounding lets true ties keep the order of the topics.
    best = np.argsort(-scores.round(12), kind="stable")[:count]
    return [
        Keyphrase.at(analysis, min(topics[t], key=lambda run: run.start), float(scores[t]))
        for t in best
    ]


def _candidates(analysis: Analysis) -> list[_Candidate]:
    found: dict[tuple[str, ...], _Candidate] = {}
    for run in noun_runs(analysis):
        stems = tuple(stem(word) for word in analysis.tokens[run.start : run.stop])
        found.setdefault(stems, _Candidate(stems)).occurrences.append(run)
    return [
        found[stems]
        for stems in sorted(found, key=" ".join)
        if _is_phrase([analysis.tokens[n].lower() for n in found[stems].occurrences[0]])
    ]


def _is_phrase(words: list[str]) -> bool:
    return (
        len(words) <= 5
        and sum(map(len, words)) >= 3
        and all(len(w) > 1 and w not in STOP_WORDS and w.replace("-", "").isalnum() for w in words)
    )


def _cluster(candidates: Sequence[_Candidate]) -> np.ndarray:
    """Each candidate's topic, by average linkage on the Jaccard distance between stems."""
    if len(candidates) == 1:
        return np.zeros(1, int)
    stems = _stem_matrix(candidates)
    by_frequency = np.argsort([-len(c.occurrences) for c in candidates], kind="stable")
    core, rest = np.sort(by_frequency[:_CLUSTERED_AT_MOST]), by_frequency[_CLUSTERED_AT_MOST:]
    distances = scipy.spatial.distance.squareform(
        1 - _jaccard(stems[core], stems[core]).toarray(), checks=False
    )
    topics = np.empty(len(candidates), int)
    tree = scipy.cluster.hierarchy.linkage(distances, "average")
    topics[core] = scipy.cluster.hierarchy.fcluster(tree, _TOPIC_DISTANCE, "distance") - 1
    if len(rest):
        sizes = np.bincount(topics[core])
        averaging = scipy.sparse.csr_array(
            (1 / sizes[topics[core]], (range(len(core)), topics[core]))
        )
        closeness = _jaccard(stems[rest], stems[core]) @ averaging
        topics[rest] = closeness.argmax(axis=1)
        alone = rest[closeness.max(axis=1).toarray().ravel() < 1 - _TOPIC_DISTANCE]
        topics[alone] = len(sizes) + np.arange(len(alone))
    return topics


def _stem_matrix(candidates: Sequence[_Candidate]) -> scipy.sparse.csr_array:
    numbers: dict[str, int] = {}
    cells = [
        (row, numbers.setdefault(word, len(numbers)))
        for row, candidate in enumerate(candidates)
        for word in dict.fromkeys(candidate.stems)
    ]
    return scipy.sparse.csr_array((np.ones(len(cells)), tuple(np.array(cells).T)))


def _jaccard(left: scipy.sparse.csr_array, right: scipy.sparse.csr_array) -> scipy.sparse.coo_array:
    shared = (left @ right.T).tocoo()
    sizes = np.diff(left.indptr)[shared.row] + np.diff(right.indptr)[shared.col]
    shared.data /= sizes - shared.data
    return shared


class _Closeness:
    """For each occurrence, the sum of value / gap over the other occurrences.

    A gap runs from the last token of the earlier phrase to the first of the later one, so the sum
    is two convolutions with 1 / gap. That is exact, and never lists the pairs.
    """

    def __init__(self, length: int) -> None:
        self._size = scipy.fft.next_fast_len(2 * length, real=True)
        self._kernel = scipy.fft.rfft(np.concatenate([[0], 1 / np.arange(1, length)]), self._size)

    def __call__(self, first: np.ndarray, last: np.ndarray, values: np.ndarray) -> np.ndarray:
        from_earlier = self._spread(last, values, self._kernel)[first]
        return from_earlier + self._spread(first, values, self._kernel.conj())[last]

    def total(self, first: np.ndarray, last: np.ndarray) -> float:
        """The sum of 1 / gap over all ordered pairs, by whichever way is cheaper."""
        if len(first) ** 2 > 8 * self._size:
            return float(self(first, last, np.ones(len(first))).sum())
        gaps = first[:, None] - last
        return 2 * float((1 / gaps[gaps > 0]).sum())

    def _spread(self, places: np.ndarray, values: np.ndarray, kernel: np.ndarray) -> np.ndarray:
        return scipy.fft.irfft(
            scipy.fft.rfft(np.bincount(places, values), self._size) * kernel, self._size
        )


def _rank(topics: Sequence[Sequence[range]], length: int) -> np.ndarray:
    """Weighted PageRank on the complete graph of topics, stopped by networkx's default rule."""
    count = len(topics)
    if count == 1:
        return np.ones(1)
    owner, first, last = np.array(
        [(topic, run[0], run[-1]) for topic, runs in enumerate(topics) for run in runs]
    ).T
    closeness = _Closeness(length)
    edges = np.searchsorted(owner, np.arange(count + 1))
    within = np.zeros(count)
    for topic in np.flatnonzero(np.diff(edges) > 1):
        own = slice(edges[topic], edges[topic + 1])
        within[topic] = closeness.total(first[own], last[own])

    def weighted_sum(values: np.ndarray) -> np.ndarray:
        return np.bincount(owner, closeness(first, last, values[owner])) - within * values

    strength = weighted_sum(np.ones(count))
    scores = np.full(count, 1 / count)
    for _ in range(100):
        before = scores
        scores = _DAMPING * weighted_sum(before / strength) + (1 - _DAMPING) / count
        if np.abs(scores - before).sum() < count * 1e-6:
            break
    return scores
