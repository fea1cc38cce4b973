"""Batches on a Dask cluster: the client's side.

The work, which holds the model, is handed to each worker directly, and a task names it by its
digest. As a task's argument it would be sent again whenever Dask dropped a copy, and as a plugin
it would stay on the scheduler after a client was killed.
"""

import hashlib
import logging
import pickle
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from difficulty.core.batches import Batch, Work
from difficulty.core.errors import DifficultyError, MissingExtraError
from difficulty.core.release import release

try:
    import dask
    from dask.utils import parse_timedelta
    from distributed import Client, Future, KilledWorker
except ImportError as error:
    raise MissingExtraError("--scheduler", "cluster") from error

T = TypeVar("T")

_BATCHES_A_THREAD = 3
_CONNECT_SECONDS = 10
_POLL_SECONDS = 1


def on_cluster(work: Work[T], batches: Iterable[Batch], address: str) -> Iterator[list[T]]:
    patience = parse_timedelta(dask.config.get("distributed.comm.timeouts.connect"))
    with _without_tracebacks(), _connect(address, min(patience, _CONNECT_SECONDS)) as client:
        try:
            yield from _Job(client, address, pickle.dumps(work), patience).results(batches)
        except KilledWorker as error:
            raise DifficultyError(
                "Several workers died on one batch, perhaps for lack of memory. See their logs."
            ) from error
        except Exception as error:
            if client.status == "running" and not isinstance(error, _Lost):
                raise
            raise DifficultyError(f"The connection to the scheduler {address} was lost.") from error


class _Lost(Exception):
    """The cluster stopped answering."""


class _Client(Client):
    def start(self, **options: Any) -> None:
        try:
            super().start(**options)
        except Exception:
            self.close()  # left until Python exits, this would hang and then print a traceback
            raise


@contextmanager
def _without_tracebacks() -> Iterator[None]:
    """Dask logs one for each lost connection, which is reported here in a sentence."""
    loggers = [logging.getLogger(f"distributed.{name}") for name in ("batched", "client")]
    levels = [logger.level for logger in loggers]
    for logger in loggers:
        logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)


def _connect(address: str, seconds: float) -> Client:
    advice = "Give --scheduler the address that `dask scheduler` prints, such as tcp://HOST:8786."
    if not address.strip():
        raise DifficultyError(advice)
    try:
        return _Client(address, timeout=seconds, set_as_default=False)
    except Exception as error:  # what Dask raises depends on how the address is wrong
        raise DifficultyError(
            f"Cannot reach a Dask scheduler at {address}: {str(error).rstrip('.')}. {advice}"
        ) from error


def _remote() -> Callable[..., Any]:
    """A function that is pickled by value, so that the scheduler does not need this package."""

    def call(name: str, *arguments: object) -> object:
        from importlib import import_module

        try:
            module = import_module("difficulty.core.cluster_worker")
        except ImportError as error:
            return {"missing": str(error)}
        return getattr(module, name)(*arguments)

    return call


@dataclass
class _Task:
    batch: bytes
    future: Future


class _Job:
    def __init__(self, client: Client, address: str, work: bytes, patience: float) -> None:
        self._client, self._address, self._patience = client, address, patience
        self._work, self._key = work, hashlib.sha256(work).hexdigest()
        self._call = _remote()
        self._pending: deque[_Task] = deque()
        self._equipped: set[str] = set()
        self._limit, self._surveyed = 0, 0.0

    def results(self, batches: Iterable[Batch]) -> Iterator[list[Any]]:
        for batch in batches:
            if not self._limit or time.monotonic() > self._surveyed + _POLL_SECONDS:
                self._survey()
            pickled = pickle.dumps(batch)
            self._pending.append(_Task(pickled, self._submit(pickled)))
            while len(self._pending) >= self._limit:
                yield self._next_result()
        while self._pending:
            yield self._next_result()

    def _submit(self, batch: bytes) -> Future:
        return self._client.submit(self._call, "run", self._key, batch, pure=False)

    def _next_result(self) -> list[Any]:
        while "results" not in (reply := self._wait(self._pending[0].future)):
            if "error" in reply:
                raise DifficultyError(f"On the worker {reply['worker']}: {reply['error']}")
            # The worker joined, or was restarted, since the last survey.
            self._equipped.discard(reply.get("worker"))
            self._survey()
            for task in self._pending:
                if task.future.done() and "results" not in self._wait(task.future):
                    task.future = self._submit(task.batch)
        self._pending.popleft()
        return pickle.loads(reply["results"])

    def _wait(self, future: Future) -> dict[str, Any]:
        while True:
            try:
                return future.result(timeout=_POLL_SECONDS)
            except TimeoutError:
                self._survey()
            except CancelledError as error:
                raise _Lost from error

    def _survey(self) -> None:
        """Size the window to the workers that there are now, and hand new ones the work."""
        threads = self._workers()
        if new := sorted(threads.keys() - self._equipped):
            for worker, found in self._on(new, "versions").items():
                _require_our_release(worker, found)
            self._equipped.update(self._on(new, "keep", self._key, self._work))
        self._limit = _BATCHES_A_THREAD * sum(threads.values())
        self._surveyed = time.monotonic()

    def _workers(self) -> dict[str, int]:
        deadline = time.monotonic() + self._patience
        while not (threads := self._threads()):
            if time.monotonic() > deadline:
                raise DifficultyError(
                    f"The scheduler {self._address} has had no workers for {self._patience:g} "
                    f"seconds. Start some: dask worker {self._address} --nworkers auto --nthreads 1"
                )
            time.sleep(_POLL_SECONDS / 4)
        return threads

    def _threads(self) -> dict[str, int]:
        if self._client.status != "running":
            raise _Lost
        try:
            return self._client.nthreads(callback_timeout=self._patience)
        except OSError as error:
            raise _Lost from error

    def _on(self, workers: list[str], name: str, *arguments: object) -> dict[str, Any]:
        """The replies of those workers that have not died meanwhile."""
        replies = self._client.run(self._call, name, *arguments, workers=workers, on_error="return")
        for worker, reply in replies.items():
            if isinstance(reply, Exception) and not isinstance(reply, OSError):
                raise DifficultyError(
                    f"The worker {worker} cannot run this job: {reply!r}. Give it the same "
                    "versions of Python, Dask and difficulty as this machine."
                )
        return {worker: r for worker, r in replies.items() if not isinstance(r, OSError)}


def _require_our_release(worker: str, found: dict[str, str]) -> None:
    ours = release()
    if "missing" in found:
        raise DifficultyError(
            f"The worker {worker} lacks difficulty, or has an older version: {found['missing']}. "
            f"Install difficulty {ours['difficulty']} there."
        )
    for name, version in ours.items():
        if found.get(name) != version:
            raise DifficultyError(
                f"The worker {worker} has {name} {found.get(name)}, and this machine has "
                f"{version}, so their results could differ. Install the same version on both."
            )
