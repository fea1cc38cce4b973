"""Finished feature rows on disk. The cache is disposable: losing it costs only time."""

import hashlib
import json
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from typing import Any

from difficulty.core.errors import DifficultyError
from difficulty.core.locations import PACKAGE, cache_folder

_CODE = (
    "core/packed.py",
    "text/*.py",
    "concepts/*.py",
    "features/*.py",
    "models/gcn.py",
    "data/*.gcn",
    "data/*.table",
)
_LIBRARIES = (
    "numba",
    "numpy",
    "pystemmer",
    "scipy",
    "sentencex",
    "textblob",
    "textstat",
    "wordfreq",
)


@cache
def _code_digest() -> str:
    digest = hashlib.sha256(" ".join(map(version, _LIBRARIES)).encode())
    for path in sorted(path for pattern in _CODE for path in PACKAGE.glob(pattern)):
        digest.update(path.read_bytes())
    return digest.hexdigest()


class FeatureCache:
    """Keyed by the text, the settings, and the code and data behind the features."""

    def __init__(self, settings: Sequence[str]) -> None:
        self._prefix = json.dumps([_code_digest(), *settings]).encode()
        path = cache_folder("features") / "features.sqlite"
        try:
            self._database = sqlite3.connect(path, timeout=60, isolation_level=None)
            self._database.execute("PRAGMA journal_mode = WAL")
            self._database.execute("PRAGMA synchronous = NORMAL")
            self._database.execute("CREATE TABLE IF NOT EXISTS rows (key BLOB PRIMARY KEY, row)")
        except sqlite3.Error as error:
            raise DifficultyError(
                f"Cannot use the feature cache {path}: {error}. It is safe to delete."
            ) from error

    def get(self, text: str) -> Any:
        query = self._database.execute("SELECT row FROM rows WHERE key = ?", [self._key(text)])
        found = query.fetchone()
        return json.loads(found[0]) if found else None

    def put(self, text: str, row: Any) -> None:
        with suppress(sqlite3.OperationalError):  # a full disk must not cost the result
            self._database.execute(
                "REPLACE INTO rows VALUES (?, ?)", [self._key(text), json.dumps(row)]
            )

    def close(self) -> None:
        self._database.close()

    def _key(self, text: str) -> bytes:
        return hashlib.sha256(self._prefix + text.encode(errors="surrogatepass")).digest()
