"""What a scorer returns. The fields are those of the JSON output."""

from dataclasses import asdict, dataclass, field
from typing import Any

Span = tuple[int, int]
CEFR_LEVELS = ("A1", "A2", "B1", "B2", "C1", "C2")


@dataclass(frozen=True)
class ModelInfo:
    name: str
    version: str
    knowledge_base: str


@dataclass(frozen=True, kw_only=True)
class Score:
    """How hard a text is. A text that failed has an `error`, and no numbers.

    `low` and `high` bound an 80% interval. `language` and `knowledge` say how far each moves the
    score from that of an average text; a network gives no such split. The shipped models answer
    in US grades, and fill `grade` and `cefr`; your own answers on your labels' scale, and fills
    `level`.
    """

    id: str | None = None
    score: float | None = None
    low: float | None = None
    high: float | None = None
    grade: int | None = None
    cefr: str | None = None
    level: str | None = None
    language: float | None = None
    knowledge: float | None = None
    words: int = 0
    model: ModelInfo
    warnings: list[str] = field(default_factory=list)
    error: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Contribution:
    """`value` is None where the feature is undefined. `description` is for a reader."""

    feature: str
    factor: str
    value: float | None
    effect: float
    description: str


@dataclass(frozen=True)
class Sentence:
    """`start` and `end` are offsets in the explanation's `text`. Only a network has `attention`."""

    start: int
    end: int
    score: float
    hard: bool
    attention: float | None = None


@dataclass(frozen=True)
class Attention:
    """The weight that a network gave a token. It says where the network looked, and not why."""

    start: int
    end: int
    weight: float


@dataclass(frozen=True)
class HardWord:
    word: str
    cefr: str
    spans: list[Span]


@dataclass(frozen=True)
class Introduction:
    """`how` is bold, definition, apposition, parentheses, or glossary, which has no place."""

    how: str
    span: Span | None = None
    sentence: str | None = None


@dataclass(frozen=True)
class Concept:
    """`entity` is WordNet's name for it, or None for a term that was found in the text alone.

    A concept is `explained` if it has an `introduction`. Otherwise the text assumes it.
    """

    name: str
    spans: list[Span]
    prerequisites: list[str]
    entity: str | None
    explained: bool = False
    introduction: Introduction | None = None


@dataclass(frozen=True, kw_only=True)
class Explanation(Score):
    """A score and its reasons. `base` plus every contribution's `effect` is `score`.

    With known terms, everything is for that reader, and `general_score` is for one without them.
    """

    base: float
    contributions: list[Contribution]
    sentences: list[Sentence] = field(repr=False)
    hard_words: list[HardWord] = field(repr=False)
    concepts: list[Concept]
    general_score: float
    higher_is_harder: bool
    target_grade: float | None
    text: str = field(repr=False)
    attention: list[Attention] = field(default_factory=list, repr=False)
