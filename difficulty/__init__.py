"""How hard an English text is, and why.

The names in `__all__` are the public interface. Every module below this one is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from difficulty.core.errors import DifficultyError
from difficulty.core.results import Explanation, Score
from difficulty.core.version import __version__

if TYPE_CHECKING:
    from difficulty.api.audit import audit
    from difficulty.api.classroom import check_questions, word_sheet
    from difficulty.api.compare import compare
    from difficulty.api.features import concept_graph, extract_features
    from difficulty.api.partitions import score_partition
    from difficulty.api.runs import Run, load_run
    from difficulty.api.scorer import Scorer, explain, score
    from difficulty.integrations.transformer import FeatureExtractor

__all__ = [
    "DifficultyError",
    "Explanation",
    "FeatureExtractor",
    "Run",
    "Score",
    "Scorer",
    "__version__",
    "audit",
    "check_questions",
    "compare",
    "concept_graph",
    "explain",
    "extract_features",
    "load_run",
    "score",
    "score_partition",
    "word_sheet",
]

# Imported on first use, so that a command loads only the libraries that it needs.
_HOMES = {
    "api.audit": ("audit",),
    "api.classroom": ("check_questions", "word_sheet"),
    "api.compare": ("compare",),
    "api.partitions": ("score_partition",),
    "api.features": ("concept_graph", "extract_features"),
    "api.runs": ("Run", "load_run"),
    "api.scorer": ("Scorer", "explain", "score"),
    "integrations.transformer": ("FeatureExtractor",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"difficulty.{module}"), name)
    raise AttributeError(f"module 'difficulty' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
