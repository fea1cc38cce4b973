"""A leak audit: ways to tell a text's level that have nothing to do with how hard it is."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import stats

from difficulty.core.dataset import Dataset
from difficulty.core.splits import grouped_folds
from difficulty.models.classifiers import Recipe
from difficulty.models.ensemble import fit_recipe

_WORD = re.compile(r"[^\W_]+")
# A hyphen inside a word is vocabulary.
_MARK = re.compile(r"[^\w\s-]|_|\B-|-\B")
_SIGNIFICANT = 0.001
# Length must close this share of the gap between guessing and being always right.
_LENGTH_GAIN = 0.15
# Gaps between two levels in the share of texts. Semicolons and the like rightly grow more common
# with difficulty, so a mark needs the wider gap, unless nearly all of one level's texts have it.
_FIRST_WORD_GAP, _MARK_GAP = 0.4, 0.6
_NEARLY_ALL = 0.95


@dataclass(frozen=True)
class Leak:
    """`kind` is length, first word, punctuation or duplicates."""

    kind: str
    message: str


def audit(
    ids: Sequence[str], texts: Sequence[str], data: Dataset, levels: Sequence[str]
) -> list[Leak]:
    """`data` gives the labels and groups; `levels` names the labels."""
    words = [_WORD.findall(text.casefold()) for text in texts]
    found = {
        "length": _length(np.array(list(map(len, words))), data),
        "first word": _telling(
            [set(w[:1]) for w in words], data, levels, _FIRST_WORD_GAP, "starts"
        ),
        "punctuation": _telling(
            [set(_MARK.findall(t)) for t in texts], data, levels, _MARK_GAP, "is in"
        ),
        "duplicates": _duplicates(ids, [hash(tuple(w)) for w in words], data),
    }
    return [
        Leak(kind, message) for kind, messages in found.items() if (message := " ".join(messages))
    ]


def _length(words: np.ndarray, data: Dataset) -> Iterator[str]:
    """By the number of words alone: longer words and sentences are fair signs of difficulty."""
    lengths = Dataset(("words",), np.log1p(words)[:, None], data.labels, data.groups, data.levels)
    right = np.empty(len(data), bool)
    recipe = Recipe("Logistic Regression", {"class_weight": "balanced"})
    for train, test in grouped_folds(data.labels, data.groups, 5, 0):
        predicted = fit_recipe(recipe, lengths.rows(train), 0).predict(lengths.values[test])
        right[test] = predicted == data.labels[test]
    accuracy = np.mean([right[data.labels == label].mean() for label in range(data.levels)])
    chance = 1 / data.levels
    by_level = [words[data.labels == label] for label in range(data.levels)]
    if (
        accuracy > chance + _LENGTH_GAIN * (1 - chance)
        and stats.kruskal(*by_level).pvalue < _SIGNIFICANT
    ):
        yield (
            f"The number of words alone gives the right level {accuracy:.0%} of the time, against "
            f"{chance:.0%} by chance. Compare each score with the length baseline's."
        )


def _telling(
    signs: Sequence[set[str]], data: Dataset, levels: Sequence[str], gap: float, verb: str
) -> Iterator[str]:
    """The signs, at most five, that one level's texts have and another's lack."""
    sizes = np.bincount(data.labels)
    counts: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(sizes), int))
    for present, label in zip(signs, data.labels, strict=True):
        for sign in present:
            counts[sign][label] += 1
    for sign in sorted(counts, key=lambda sign: (-np.ptp(counts[sign] / sizes), sign))[:5]:
        shares = counts[sign] / sizes
        ends = [shares.argmax(), shares.argmin()]
        table = [counts[sign][ends], (sizes - counts[sign])[ends]]
        needed = min(gap, _FIRST_WORD_GAP) if shares.max() > _NEARLY_ALL else gap
        if np.ptp(shares) >= needed and stats.fisher_exact(table).pvalue < _SIGNIFICANT:
            most, least = (f"{shares[end]:.0%} of the {levels[end]} texts" for end in ends)
            yield f"{sign!r} {verb} {most} and {least}."


def _duplicates(ids: Sequence[str], keys: Sequence[int], data: Dataset) -> Iterator[str]:
    copies = defaultdict(list)
    for row, key in enumerate(keys):
        copies[key].append(row)
    kinds = {
        "in two groups, so that a model is tested on what it was trained on": data.groups,
        "at more than one level": data.labels,
    }
    for where, values in kinds.items():
        if split := [rows for rows in copies.values() if len(set(values[rows])) > 1]:
            first = split[0][0]
            other = next(row for row in split[0] if values[row] != values[first])
            yield f"Texts that stand {where}: {len(split)}, such as {ids[first]} and {ids[other]}."
