"""Opening the knowledge base that `--kb` names, with its linker and the source of keyphrases."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from difficulty.concepts.embedded_linker import EmbeddedLinker
from difficulty.concepts.pke_topicrank import pke_fingerprint, pke_topicrank
from difficulty.concepts.protocols import KnowledgeBase, Linker
from difficulty.concepts.snapshot import WORDNET, Snapshot
from difficulty.concepts.topicrank import Keyphrase, topicrank
from difficulty.core.errors import DifficultyError
from difficulty.text.analysis import Analysis

_PUBLIC = {
    "spotlight_url": "https://api.dbpedia-spotlight.org/en",
    "sparql_url": "https://dbpedia.org/sparql",
}


@dataclass(frozen=True)
class Backend:
    """`fingerprint` differs whenever the answers may."""

    knowledge_base: KnowledgeBase
    linker: Linker
    fingerprint: str
    keyphrases: Callable[[Analysis], list[Keyphrase]] = topicrank


@dataclass(frozen=True)
class ConceptSource:
    """Where concepts come from: plain settings, which can be stored or sent to a worker.

    For `dbpedia`, an address that is None comes from the environment, or is the public service's.
    It is filled in at once, since a worker's environment may be another.
    """

    kb: str = "wordnet"
    spotlight_url: str | None = None
    sparql_url: str | None = None
    keyphrases: str = "topicrank"

    def __post_init__(self) -> None:
        if self.keyphrases not in ("topicrank", "pke"):
            raise DifficultyError(f"--keyphrases is {self.keyphrases!r}. Give topicrank or pke.")
        for field, public in _PUBLIC.items():
            given = getattr(self, field)
            if self.kb != "dbpedia" and given is not None:
                raise DifficultyError(f"--{field.replace('_', '-')} goes with --kb dbpedia.")
            if self.kb == "dbpedia" and given is None:
                url = os.environ.get(f"DIFFICULTY_{field.upper()}") or public
                object.__setattr__(self, field, url)

    def open(self) -> Backend:
        backend = self._services() if self.kb == "dbpedia" else self._snapshot()
        if self.keyphrases == "pke":
            fingerprint = f"{backend.fingerprint} {pke_fingerprint()}"
            return replace(backend, fingerprint=fingerprint, keyphrases=pke_topicrank)
        return backend

    def _services(self) -> Backend:
        from difficulty.concepts.dbpedia import open_services  # the HTTP clients load slowly

        services = open_services(self.spotlight_url or "", self.sparql_url or "")
        return Backend(services.knowledge_base, services.linker, services.fingerprint)

    def _snapshot(self) -> Backend:
        path = WORDNET if self.kb == "wordnet" else Path(self.kb).expanduser().resolve()
        if path.is_dir():
            raise DifficultyError(
                f"{self.kb} is a folder, not a snapshot. To build one from dump files, run: "
                f"difficulty kb build {self.kb} -o FILE"
            )
        if not path.is_file():
            raise DifficultyError(
                f"There is no knowledge base {self.kb!r}. "
                "Give 'wordnet', 'dbpedia' or a snapshot's path."
            )
        return _open_snapshot(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=4)
def _open_snapshot(path: Path, _modified: int) -> Backend:
    snapshot = Snapshot(path)
    return Backend(snapshot, EmbeddedLinker(snapshot), snapshot.meta["digest"])
