"""What an audit returns. The fields are those of the JSON output."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from difficulty.core.results import ModelInfo

Kind = Literal["used_before_introduced", "stands_out", "above_target", "book_above_target"]
VERSION = 1  # of the JSON, which is also read back as a baseline


@dataclass(frozen=True)
class Place:
    """`source` is the place of the paragraph in the file, in words, such as "line 12"."""

    file: str
    source: str
    sentence: str | None = None


@dataclass(frozen=True, kw_only=True)
class Section:
    """`name` gives the headings down to `title`. `neighbours` is the median score around it.

    A section that is too short, or is not English prose, is scored and not `judged`.
    """

    name: str
    title: str
    chapter: str
    place: Place
    words: int
    score: float
    low: float
    high: float
    grade: int | None
    language: float | None
    knowledge: float | None
    judged: bool
    neighbours: float | None = None
    stands_out: bool = False
    above_target: bool = False


@dataclass(frozen=True, kw_only=True)
class Finding:
    """`used_in` and `introduced_in` name sections. Only a finding about a term has the second.

    `uses` counts the term's uses before its introduction. `new` is false if a baseline accepts it.
    """

    kind: Kind
    term: str | None = None
    used_in: str | None = None
    introduced_in: str | None = None
    message: str
    use: Place | None = None
    introduction: Place | None = None
    uses: int = 0
    new: bool = True


@dataclass(frozen=True, kw_only=True)
class Audit:
    """`score` is that of the median section. `skipped` names glossaries, summaries and the like.

    `errors` has a line for each file that could not be read.
    """

    version: int = VERSION
    id: str | None = None
    score: float
    words: int
    target_grade: float | None
    higher_is_harder: bool
    model: ModelInfo
    sections: list[Section] = field(repr=False)
    findings: list[Finding] = field(repr=False)
    skipped: list[str] = field(repr=False)
    warnings: list[str]
    errors: list[str]

    @property
    def new_findings(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.new]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
