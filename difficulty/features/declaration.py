"""A feature is declared once. Columns, reports and docs all come from that declaration."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean
from typing import Literal

from difficulty.concepts.backends import ConceptSource
from difficulty.concepts.extraction import Extraction, extract_concepts
from difficulty.text.analysis import Analysis

Factor = Literal["language", "knowledge", "length"]
Direction = Literal["easier", "harder"]
NAN = float("nan")


@dataclass(frozen=True)
class Evidence:
    """What features are computed from. Concepts are found only if a feature asks for them."""

    analysis: Analysis
    source: ConceptSource

    @cached_property
    def extraction(self) -> Extraction:
        return extract_concepts(self.analysis, self.source)


Compute = Callable[[Evidence], float]


@dataclass(frozen=True)
class Feature:
    """`hypothesis` is what section 3.2.3 of the thesis expects a higher value to make a text."""

    name: str
    factor: Factor
    family: str
    wording: str
    hypothesis: Direction | None
    compute: Compute


@dataclass
class Family:
    name: str
    factor: Factor
    features: list[Feature] = field(default_factory=list)

    def feature(
        self, wording: str, hypothesis: Direction | None = None
    ) -> Callable[[Compute], Compute]:
        """Declare the decorated function as a feature of this family, under its own name."""

        def declare(compute: Compute) -> Compute:
            self.features.append(
                Feature(compute.__name__, self.factor, self.name, wording, hypothesis, compute)
            )
            return compute

        return declare


def mean(values: Iterable[float]) -> float:
    """The mean; NaN of nothing."""
    listed = list(values)
    return fmean(listed) if listed else NAN
