"""Making sure that another machine, or a later run, has the same knowledge base."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from difficulty.concepts.backends import ConceptSource
from difficulty.core.errors import DifficultyError


def absolute_kb(kb: str) -> str:
    """A snapshot's path as a worker in another folder needs it."""
    return kb if kb in ("wordnet", "dbpedia") else str(Path(kb).expanduser().absolute())


def pin(source: ConceptSource) -> str:
    """Like a back end's fingerprint, less the reply cache, of which each machine has its own."""
    backend = source.open()
    name = str(backend.knowledge_base.identity)
    return name if source.kb == "dbpedia" else f"{name} ({backend.fingerprint})"


def same_as_here(source: ConceptSource) -> Callable[[], None]:
    """A check to send to a worker."""
    return partial(_require, source, pin(source))


def _require(source: ConceptSource, expected: str) -> None:
    advice = "Put a copy of this machine's snapshot at that path on every worker."
    if source.kb not in ("wordnet", "dbpedia") and not Path(source.kb).expanduser().is_file():
        raise DifficultyError(f"There is no snapshot {source.kb}. {advice}")
    if (found := pin(source)) != expected:
        raise DifficultyError(f"{source.kb} is {found}, and not {expected}. {advice}")
