"""A feature is declared once. Columns, reports and docs all come from that declaration."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, Literal

from difficulty.features.evidence import Evidence

Factor = Literal["language", "knowledge", "length"]
Direction = Literal["easier", "harder"]
Compute = Callable[[Evidence], Any]
NAN = float("nan")


@dataclass(frozen=True)
class Feature:
    """`hypothesis` is what section 3.2.3 of the thesis expects a higher value to make a text.

    `wording` describes a high value, and `low`, where given, a low one.
    A `local` feature also has a value for each sentence.
    """

    name: str
    factor: Factor
    family: str
    wording: str
    low: str
    hypothesis: Direction | None
    local: bool
    compute: Compute

    def describe(self, is_high: bool) -> str:
        if self.low:
            return self.wording if is_high else self.low
        return f"{self.wording}: {'higher' if is_high else 'lower'} than usual"


@dataclass
class Family:
    name: str
    factor: Factor
    local: bool = False
    features: list[Feature] = field(default_factory=list)

    def feature(
        self, wording: str, hypothesis: Direction | None = None, name: str = "", low: str = ""
    ) -> Callable[[Compute], Compute]:
        """Declare the decorated function as a feature of this family, by default under its name."""

        def declare(compute: Compute) -> Compute:
            kind = (self.factor, self.name, wording, low, hypothesis, self.local)
            self.features.append(Feature(name or compute.__name__, *kind, compute))
            return compute

        return declare


def mean(values: Iterable[float]) -> float:
    """The mean; NaN of nothing."""
    listed = list(values)
    return fmean(listed) if listed else NAN
