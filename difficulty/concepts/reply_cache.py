"""What the services have answered, on disk. `docs/knowledge-bases.md` describes the format.

An entry is a fact about one entity or one text, not a query's reply, so documents share entries
and a query can be reworded without losing them.
"""

import json
import sqlite3
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from difficulty.core.container import Format
from difficulty.core.errors import DifficultyError

FORMAT = Format("reply cache", 1)
_TABLES = (
    "CREATE TABLE IF NOT EXISTS about (kind TEXT, version INTEGER, id TEXT)",
    "CREATE TABLE IF NOT EXISTS replies "
    "(service TEXT, question TEXT, subject TEXT, answer TEXT, "
    "PRIMARY KEY (service, question, subject))",
)


class ReplyCache:
    """`id` is drawn when the file is made, so what was computed from a deleted one is not used."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._opened() as database:
            database.execute("BEGIN IMMEDIATE")
            database.execute(_TABLES[0])
            about = database.execute("SELECT kind, version, id FROM about").fetchone()
            if about is None:
                about = (FORMAT.kind, FORMAT.version, uuid.uuid4().hex)
                database.execute("INSERT INTO about VALUES (?, ?, ?)", about)
                database.execute(_TABLES[1])
        FORMAT.check(path, about[0], about[1])
        self.id: str = about[2]

    def get(self, service: str, question: str, subjects: Iterable[str]) -> dict[str, Any]:
        """The answers that are there."""
        query = "SELECT answer FROM replies WHERE service = ? AND question = ? AND subject = ?"
        with self._opened() as database:
            database.execute("BEGIN")
            rows = {s: database.execute(query, (service, question, s)).fetchone() for s in subjects}
            return {subject: json.loads(row[0]) for subject, row in rows.items() if row}

    def put(self, service: str, question: str, answers: Mapping[str, Any]) -> None:
        """Store all of the answers or, if the process is killed, none."""
        rows = [(service, question, s, json.dumps(answer)) for s, answer in answers.items()]
        with self._opened() as database:
            database.executemany("REPLACE INTO replies VALUES (?, ?, ?, ?)", rows)

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        # A connection for each use is safe in any thread or process, and is cheap beside a request.
        try:
            with closing(sqlite3.connect(self._path, timeout=60)) as database, database:
                yield database
        except (sqlite3.Error, json.JSONDecodeError) as error:
            raise DifficultyError(
                f"Cannot use the reply cache {self._path}: {error}. If it is damaged, delete it; "
                "the services will be asked again."
            ) from error
