"""A user's labels as numbers to learn."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from difficulty.core.errors import DifficultyError
from difficulty.corpora.levels import level_key, number_in, ordered_levels

# With more distinct numbers than this, the label is a score and not a level.
_LEVELS_AT_MOST = 20


@dataclass(frozen=True)
class Targets:
    """`levels` gives each level's number, in rising order; it is empty for a continuous score."""

    values: np.ndarray
    levels: dict[str, float]


def targets(labels: Sequence[str], order: str) -> Targets:
    """Numbers stand for themselves. Names, and falling numbers in `order`, count from 0."""
    numbers = [number_in(label.strip()) for label in labels]
    odd = [label for label, number in zip(labels, numbers, strict=True) if number is None]
    if not order and 0 < len(odd) < len(labels) / 2 and len(set(numbers)) > 3:
        raise DifficultyError(
            f"Most labels are numbers, but {odd[0]!r} is not. Correct it, or list the "
            "levels with --levels EASY,...,HARD."
        )
    if not order and not odd and len(set(numbers)) > _LEVELS_AT_MOST:
        return Targets(np.array(numbers), {})
    names = ordered_levels(labels, order)
    values = [number_in(name) or 0.0 for name in names]
    is_own_scale = not odd and values == sorted(values)
    levels = {
        name: values[place] if is_own_scale else float(place) for place, name in enumerate(names)
    }
    by_key = {level_key(name): value for name, value in levels.items()}
    return Targets(np.array([by_key[level_key(label)] for label in labels]), levels)
