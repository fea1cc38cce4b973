"""Worker processes on this machine, which end when the job does, however it ends."""

import os
import pickle
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager, suppress
from multiprocessing import Pipe, resource_tracker
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from joblib import effective_n_jobs
from joblib.externals.loky import ProcessPoolExecutor

from difficulty.core.batches import Batch, Work
from difficulty.core.errors import DifficultyError

T = TypeVar("T")

_ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")}

_work: Work[Any]  # in a worker


def on_local_workers(work: Work[T], batches: Iterable[Batch], jobs: int) -> Iterator[list[T]]:
    """joblib's `Parallel` would run ahead of a slow consumer without limit, so this uses its pool.

    That pool, unlike the standard library's, does not run the caller's script again.
    """
    count = effective_n_jobs(jobs)
    if count == 1:
        yield from map(work, batches)
        return
    watched, held = Pipe(duplex=False)
    with watched, held:
        pool = ProcessPoolExecutor(
            count, initializer=_start, initargs=(watched, pickle.dumps(work)), env=_ONE_THREAD
        )
        pending: deque[Future[list[T]]] = deque()
        try:
            for batch in batches:
                with _ctrl_c_held():  # the first task starts the workers
                    pending.append(pool.submit(_run, batch))
                if len(pending) > 2 * count:  # the pool's own queue holds no more
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenExecutor as error:
            raise DifficultyError(
                "A worker process was killed, perhaps for lack of memory. Try fewer --jobs."
            ) from error
        finally:
            _stop(pool, pending)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A worker inherits this, and so prints no traceback for a Ctrl-C before `_start`."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # started with a worker, it would undo the hold
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _stop(pool: ProcessPoolExecutor, pending: Iterable[Future[Any]]) -> None:
    # The pool's thread prints a traceback if it is stopped with a task not yet in its queue.
    deadline = time.monotonic() + 1
    while time.monotonic() < deadline and not all(f.running() or f.done() for f in pending):
        time.sleep(0.005)
    pool.shutdown(kill_workers=True)


def _start(watched: Connection, pickled: bytes) -> None:
    global _work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to report
    threading.Thread(target=_end_with_parent, args=[watched], daemon=True).start()
    _work = pickle.loads(pickled)


def _end_with_parent(watched: Connection) -> None:
    """Only the parent holds the pipe's other end, and even SIGKILL closes that."""
    with suppress(EOFError, OSError):
        watched.recv_bytes()
    os._exit(1)


def _run(batch: Batch) -> list[Any]:
    return _work(batch)
