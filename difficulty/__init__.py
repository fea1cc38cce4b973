"""How hard an English text is, and why.

The names in `__all__` are the public interface. Every module below this one is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from difficulty.core.errors import DifficultyError
from difficulty.core.version import __version__

if TYPE_CHECKING:
    from difficulty.api.features import concept_graph, extract_features
    from difficulty.api.runs import Run, load_run

__all__ = ["DifficultyError", "Run", "__version__", "concept_graph", "extract_features", "load_run"]

# Imported on first use, so that a command loads only the libraries that it needs.
_HOMES = {
    "concept_graph": "features",
    "extract_features": "features",
    "load_run": "runs",
    "Run": "runs",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'difficulty' has no attribute {name!r}")
    return getattr(import_module(f"difficulty.api.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
