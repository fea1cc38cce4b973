"""Finished feature rows on disk. The cache is disposable: losing it costs only time."""

import hashlib
import json
import sqlite3
from array import array
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from itertools import islice

from difficulty.core.errors import DifficultyError
from difficulty.core.locations import PACKAGE, cache_folder
from difficulty.core.release import TEXT_LIBRARIES

Stored = tuple[list[float], int]  # the features, and how many keyphrases were linked

_ROWS_KEPT = 100_000
# A larger job would push out its own rows before it could use them, and everyone else's too.
_ROWS_A_JOB = 50_000
_CODE = (
    "core/packed.py",
    "text/*.py",
    "concepts/*.py",
    "features/*.py",
    "models/gcn.py",
    "data/*.gcn",
    "data/*.table",
)
_LIBRARIES = ("numba", "numpy", "scipy", *TEXT_LIBRARIES)


@cache
def _code_digest() -> str:
    digest = hashlib.sha256(" ".join(map(version, _LIBRARIES)).encode())
    for path in sorted(path for pattern in _CODE for path in PACKAGE.glob(pattern)):
        digest.update(path.read_bytes())
    return digest.hexdigest()


class FeatureCache:
    """Keyed by the text, the settings, and the code and data behind the features.

    The oldest rows make way for new ones.
    """

    def __init__(self, settings: Sequence[str]) -> None:
        self._prefix = json.dumps([_code_digest(), *settings]).encode()
        self._room = _ROWS_A_JOB
        path = cache_folder("features") / "features.sqlite"
        try:
            self._database = sqlite3.connect(path, timeout=60)
            self._database.execute("PRAGMA journal_mode = WAL")
            self._database.execute("PRAGMA synchronous = NORMAL")
            self._database.execute("CREATE TABLE IF NOT EXISTS rows (key BLOB PRIMARY KEY, row)")
        except sqlite3.Error as error:
            raise DifficultyError(
                f"Cannot use the feature cache {path}: {error}. It is safe to delete."
            ) from error

    def get(self, text: str) -> Stored | None:
        query = self._database.execute("SELECT row FROM rows WHERE key = ?", [self._key(text)])
        if not (found := query.fetchone()):
            return None
        *values, linked = array("d", found[0])
        return values, int(linked)

    def put(self, rows: Iterable[tuple[str, Stored]]) -> None:
        packed = [
            (self._key(text), array("d", [*values, linked]).tobytes())
            for text, (values, linked) in islice(rows, self._room)
        ]
        if not packed:
            return
        self._room -= len(packed)
        # A full disk must not cost the result.
        with suppress(sqlite3.OperationalError), self._database:
            self._database.executemany("REPLACE INTO rows VALUES (?, ?)", packed)
            self._database.execute(
                "DELETE FROM rows WHERE rowid <= (SELECT max(rowid) FROM rows) - ?", [_ROWS_KEPT]
            )

    def close(self) -> None:
        self._database.close()

    def _key(self, text: str) -> bytes:
        return hashlib.sha256(self._prefix + text.encode(errors="surrogatepass")).digest()
