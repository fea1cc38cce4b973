"""Batches on a Dask cluster: the worker's side.

Arguments and replies are built-in types, which the scheduler can read without this package.
"""

import pickle
import threading
from typing import Any

from difficulty.core.batches import Work
from difficulty.core.errors import DifficultyError
from difficulty.core.release import release

# The stemmer and the tables of words are not safe to share, and threads would gain nothing.
ONE_AT_A_TIME = threading.Lock()

_JOBS_KEPT = 8
_works: dict[str, bytes | Work[Any]] = {}


def versions() -> dict[str, str]:
    return release()


def keep(key: str, pickled: bytes) -> None:
    """This runs in the worker's event loop, so loading is left to the first task."""
    _works[key] = _works.pop(key, pickled)
    for oldest in list(_works)[:-_JOBS_KEPT]:
        del _works[oldest]


def run(key: str, batch: bytes) -> dict[str, Any]:
    """The reply has `results`, an `error`, or neither if this worker has not been sent the work."""
    from distributed import get_worker

    reply: dict[str, Any] = {"worker": get_worker().address}
    with ONE_AT_A_TIME:
        try:
            if work := _loaded(key):
                work.check()
                reply["results"] = pickle.dumps(work(pickle.loads(batch)))
        except DifficultyError as error:
            reply["error"] = str(error)
    return reply


def _loaded(key: str) -> Work[Any] | None:
    work = _works.get(key)
    if isinstance(work, bytes):
        loaded = _works[key] = pickle.loads(work)
        return loaded
    return work
