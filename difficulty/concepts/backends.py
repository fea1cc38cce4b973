"""Opening the knowledge base that `--kb` names."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from difficulty.concepts.embedded_linker import EmbeddedLinker
from difficulty.concepts.protocols import KnowledgeBase, Linker
from difficulty.concepts.snapshot import WORDNET, Snapshot
from difficulty.core.errors import DifficultyError


@dataclass(frozen=True)
class Backend:
    """`fingerprint` differs whenever the answers may."""

    knowledge_base: KnowledgeBase
    linker: Linker
    fingerprint: str


@dataclass(frozen=True)
class ConceptSource:
    """Where concepts come from: plain settings, which can be stored or sent to a worker."""

    kb: str = "wordnet"

    def open(self) -> Backend:
        path = WORDNET if self.kb == "wordnet" else Path(self.kb).expanduser().resolve()
        if not path.is_file():
            raise DifficultyError(
                f"There is no knowledge base {self.kb!r}. Give 'wordnet' or a snapshot's path."
            )
        return _open_snapshot(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=4)
def _open_snapshot(path: Path, _modified: int) -> Backend:
    snapshot = Snapshot(path)
    return Backend(snapshot, EmbeddedLinker(snapshot), snapshot.meta["digest"])
