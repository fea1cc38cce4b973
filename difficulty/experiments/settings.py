"""What a run is asked to do."""

from dataclasses import dataclass, field
from pathlib import Path

from difficulty.concepts.backends import ConceptSource


@dataclass(frozen=True)
class Settings:
    features: str = "thesis"
    source: ConceptSource = field(default_factory=ConceptSource)
    transductive: bool = False
    gcn_passages: Path | None = None
    extra_features: Path | None = None
    seed: int = 0
    jobs: int = -1
    scheduler: str | None = None
