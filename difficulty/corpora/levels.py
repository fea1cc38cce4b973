"""Putting a user's labels in order, from easy to hard."""

import re
from collections.abc import Iterable

from difficulty.core.errors import DifficultyError
from difficulty.readers.tables import folded

_SCALES = (
    ("a1", "a2", "b1", "b2", "c1", "c2"),
    ("easy", "medium", "hard"),
    ("easy", "moderate", "difficult"),
    ("beginner", "elementary", "intermediate", "advanced"),
    ("ele", "int", "adv"),
    ("elementary", "middle", "high", "college"),
)
_THOUSANDS_OR_NOT = re.compile(r"[1-9]\d{0,2},\d{3}")
_NUMBER = re.compile(r"[-−+]?(?:\d+(?:[.,]\d+)?|\.\d+)(?:[eE][-+]?\d+)?")


def level_key(label: str) -> str:
    """Two labels with one key are one level.

    >>> level_key(" Very  Hard") == level_key("very_hard"), level_key("3.0") == level_key("3")
    (True, True)
    """
    value = number_in(label.strip())
    return folded(label).rstrip(".") if value is None else repr(value)


def number_in(label: str) -> float | None:
    """The label's value, if it is a number with a decimal point or comma."""
    if _THOUSANDS_OR_NOT.fullmatch(label):
        raise DifficultyError(
            f"The label {label!r} could have a decimal comma or a thousands separator. "
            "Write the labels like 1200 or 1.2."
        )
    return float(label.replace(",", ".").replace("−", "-")) if _NUMBER.fullmatch(label) else None


def ordered_levels(labels: Iterable[str], order: str = "") -> list[str]:
    """One spelling of each level, easiest first: in `order`, by number, or on a known scale."""
    found: dict[str, str] = {}
    for label in labels:
        found.setdefault(level_key(label), label.strip())
    listed = ", ".join(map(repr, sorted(found.values())[:12])) + (
        ", ..." if len(found) > 12 else ""
    )
    if len(found) < 2:
        raise DifficultyError(f"At least two levels are needed. Found: {listed or 'none'}.")
    if given := [level for level in order.split(",") if level.strip()]:
        if sorted(map(level_key, given)) != sorted(found):
            raise DifficultyError(f"--levels must name each level once. The data has: {listed}.")
        return [level.strip() for level in given]
    ranks = _by_number(list(found.values())) or _by_scale(list(found.values()))
    if ranks is None:
        raise DifficultyError(
            f"Cannot tell the order of the levels {listed}. Give it with --levels EASY,...,HARD."
        )
    return [level for _, level in sorted(zip(ranks, found.values(), strict=True))]


def _by_number(levels: list[str]) -> list[float] | None:
    """Plain numbers, or one wording around a number, as in `Grade 4`."""
    values = [number_in(level) for level in levels]
    if None not in values:
        return [value or 0 for value in values]
    counts = [re.findall(r"\d+", level) for level in levels]
    wordings = {re.sub(r"\d+(?:st|nd|rd|th)?|[\s-]", "", folded(level)) for level in levels}
    ranks = [float(found[0]) for found in counts if found]
    return ranks if len(wordings) == 1 and len(set(ranks)) == len(levels) else None


def _by_scale(levels: list[str]) -> list[float] | None:
    for scale in _SCALES:
        words = [set(re.findall(r"[a-z0-9]+", level.lower())) & set(scale) for level in levels]
        ranks = [float(scale.index(min(found))) for found in words if len(found) == 1]
        if len(set(ranks)) == len(levels):
            return ranks
    return None
