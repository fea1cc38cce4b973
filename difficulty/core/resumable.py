"""An output that a stopped job can go on with. `docs/large-jobs.md` describes the two files.

Rows go to `OUT.part`, which takes the place of OUT once it is whole. `OUT.resume` says how much of
it is safely on disk and what made it, and is locked while a job runs.
"""

import errno
import json
import os
import sys
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from difficulty.core.container import Format
from difficulty.core.document import Document
from difficulty.core.errors import DifficultyError

FORMAT = Format("resume", 1)
Settings = Mapping[str, str | None]

# The first line is rewritten in place. Within one sector that is atomic, and needs no free space.
_FIRST_LINE = 256
_RECORD_START = b'{"kind": "resume"'
_SECONDS_A_SAVE = 1
_SECONDS_WORTH_KEEPING = 60
_CHUNK = 2**20
# Some network file systems have no locks. A job there is unguarded, which is better than refused.
_NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP)


class Checkpoint(NamedTuple):
    """The rows that are done, with checksums of the documents read and of the bytes written."""

    rows: int = 0
    failed: int = 0
    size: int = 0
    input_crc: int = 0
    output_crc: int = 0
    seconds: int = 0


class ResumableOutput:
    """Make one with `claim`, then call `start` or `resume`, `add` for each row, and `finish`."""

    def __init__(self, path: Path, record: BinaryIO) -> None:
        self.path, self.part, self._record = path, _beside(path, "part"), record
        self.done = Checkpoint()
        self._file: BinaryIO | None = None
        self._began = self._saved = time.monotonic()

    def start(self, settings: Settings) -> None:
        """From the first row. A stopped job is given up only if it would be quick to repeat."""
        stopped, _ = self._stopped()
        if stopped.seconds >= _SECONDS_WORTH_KEEPING:
            raise DifficultyError(
                f"A job that was stopped has {stopped.rows:,} rows in {self.part}. "
                "Add --resume to go on with it, or delete that file to start again."
            )
        self._file = self.part.open("wb")
        self._record.truncate(0)
        self._write_record(self._first_line() + json.dumps(settings).encode() + b"\n")

    def resume(self, settings: Settings, documents: Iterator[Document]) -> None:
        """After the last saved row, if there is one. Takes those that are done from `documents`."""
        stopped, before = self._stopped()
        if not stopped.rows:
            return self.start(settings)
        for name, now in settings.items():
            if (then := before.get(name)) != now:
                raise self._refusal(
                    f"{name} was {then or 'not given'}, and is now {now or 'not given'}"
                )
        if _file_crc(self.part, stopped.size) != stopped.output_crc:
            raise self._refusal(f"{self.part.name} has been changed", can_be_undone=False)
        if _documents_crc(islice(documents, stopped.rows)) != stopped.input_crc:
            raise self._refusal(f"the input has changed in its first {stopped.rows:,} documents")
        self.done, self._began = stopped, time.monotonic() - stopped.seconds
        os.truncate(self.part, stopped.size)
        self._file = self.part.open("ab")

    def add(self, document: Document, text: str, failed: bool) -> None:
        assert self._file
        data, done, now = text.encode(), self.done, time.monotonic()
        self._file.write(data)
        # One assignment, after the write, so that Ctrl-C can come at any point.
        self.done = Checkpoint(
            done.rows + 1,
            done.failed + failed,
            done.size + len(data),
            _documents_crc([document], done.input_crc),
            zlib.crc32(data, done.output_crc),
            int(now - self._began),
        )
        if now >= self._saved + _SECONDS_A_SAVE:
            self._save()

    def finish(self) -> None:
        assert self._file
        self._save()
        self._file.close()
        self.part.replace(self.path)

    def stop(self) -> int:
        """Save what can be saved, and return how many rows a resumed job will keep."""
        if self._file and not self._file.closed:
            with suppress(OSError), self._file:
                self._save()
        return self._stopped()[0].rows

    def _save(self) -> None:
        assert self._file
        self._file.flush()
        os.fsync(self._file.fileno())
        self._write_record(self._first_line())
        self._saved = time.monotonic()

    def _first_line(self) -> bytes:
        line = json.dumps({"kind": FORMAT.kind, "version": FORMAT.version, **self.done._asdict()})
        return line.encode().ljust(_FIRST_LINE - 1) + b"\n"

    def _write_record(self, data: bytes) -> None:
        self._record.seek(0)
        while data:  # a full disk first shows as a short write
            data = data[self._record.write(data) :]

    def _stopped(self) -> tuple[Checkpoint, Settings]:
        self._record.seek(0)
        first, _, second = self._record.read().partition(b"\n")
        if not first or not self.part.exists() or not self.part.stat().st_size:
            return Checkpoint(), {}
        try:
            state = json.loads(first)
            FORMAT.check(_beside(self.path, "resume"), state["kind"], state["version"])
            saved = Checkpoint(*(int(state[name]) for name in Checkpoint._fields))
            return saved, dict(json.loads(second)) if saved.rows else {}
        except (ValueError, KeyError, TypeError) as error:
            raise self._refusal(f"{self.path.name}.resume is damaged", False) from error

    def _refusal(self, cause: str, can_be_undone: bool = True) -> DifficultyError:
        advice = "Run it as it was, or delete" if can_be_undone else "Delete"
        return DifficultyError(
            f"Cannot resume the stopped job: {cause}. {advice} {self.part} to start again."
        )


@contextmanager
def claim(path: Path) -> Iterator[ResumableOutput]:
    """Keep other jobs from this output. On the way out, only finished rows are left behind."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    name = _beside(path, "resume")
    with os.fdopen(os.open(name, os.O_RDWR | os.O_CREAT, 0o666), "r+b", buffering=0) as record:
        if not _locked(record, name):
            raise DifficultyError(
                f"Another job is writing {path}. Wait for it to end, or give -o another name."
            )
        output = ResumableOutput(path, record)
        if not _RECORD_START.startswith(record.read(len(_RECORD_START))):
            raise _in_the_way(name)
        try:
            if not record.tell() and output.part.exists() and output.part.stat().st_size:
                raise _in_the_way(output.part)
            yield output
        finally:
            if output._file and not output.stop():
                output.part.unlink(missing_ok=True)
            if not output.part.exists() or not name.stat().st_size:
                if sys.platform == "win32":  # elsewhere the lock must outlast the name
                    record.close()
                name.unlink(missing_ok=True)


def _in_the_way(path: Path) -> DifficultyError:
    return DifficultyError(
        f"{path} is in the way, and is not part of a job that can be resumed. Move or delete it."
    )


def _locked(record: BinaryIO, name: Path) -> bool:
    """The system releases the lock when the process ends, however it ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(record.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(record, fcntl.LOCK_EX | fcntl.LOCK_NB)
        # A job that was just ending may have removed the file that was opened.
        return os.path.samestat(os.fstat(record.fileno()), name.stat())
    except (BlockingIOError, PermissionError, FileNotFoundError):
        return False
    except OSError as error:
        if error.errno not in _NO_LOCKS:
            raise
        return True


def _beside(path: Path, ending: str) -> Path:
    return path.with_name(f"{path.name}.{ending}")


def _documents_crc(documents: Iterable[Document], crc: int = 0) -> int:
    for document in documents:
        parts = [document.id, document.text, document.error or ""]
        parts += [part for pair in document.cells for part in pair]
        crc = zlib.crc32("\0".join([*parts, ""]).encode(errors="surrogatepass"), crc)
    return crc


def _file_crc(path: Path, size: int) -> int | None:
    crc = 0
    with path.open("rb") as file:
        while chunk := file.read(min(_CHUNK, size)):
            crc, size = zlib.crc32(chunk, crc), size - len(chunk)
    return None if size else crc
