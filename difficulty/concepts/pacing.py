"""One rate of requests for all the processes that share a cache folder."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from difficulty.core.errors import DifficultyError


@dataclass(frozen=True)
class Pace:
    path: Path
    service: str
    interval: float

    def take_turn(self) -> None:
        """Return when a request may start."""
        while True:
            with self._locked() as database:
                if not (wait := self._wait(database)):
                    return self._close_for(database, self.interval)
            time.sleep(wait)

    def hold(self, seconds: float) -> None:
        """Make every process wait this long."""
        with self._locked() as database:
            self._close_for(database, max(seconds, self._wait(database)))

    def _wait(self, database: sqlite3.Connection) -> float:
        query = "SELECT since, until FROM turns WHERE service = ?"
        since, until = database.execute(query, [self.service]).fetchone() or (0, 0)
        now = time.time()
        return until - now if since <= now < until else 0  # the clock may have been set back

    def _close_for(self, database: sqlite3.Connection, seconds: float) -> None:
        now = time.time()
        database.execute("REPLACE INTO turns VALUES (?, ?, ?)", (self.service, now, now + seconds))

    @contextmanager
    def _locked(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, timeout=60)) as database, database:
                database.execute("PRAGMA synchronous = OFF")
                database.execute("BEGIN IMMEDIATE")
                database.execute(
                    "CREATE TABLE IF NOT EXISTS turns (service PRIMARY KEY, since, until)"
                )
                yield database
        except sqlite3.Error as error:
            raise DifficultyError(
                f"Cannot use {self.path}: {error}. It is safe to delete."
            ) from error
