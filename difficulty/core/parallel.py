"""Independent tasks on several cores."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from joblib import Parallel, delayed, parallel_config
from threadpoolctl import threadpool_limits

from difficulty.core.progress import track

T = TypeVar("T")


def in_parallel(
    function: Callable[..., T], tasks: Sequence[Sequence[Any]], jobs: int, description: str = ""
) -> list[T]:
    """`function(*task)` for each task, in order; `jobs` of -1 means every core."""
    if not tasks:
        return []
    # Sums come out the same only with the same number of threads, whatever `jobs` is.
    with threadpool_limits(1), parallel_config("loky", inner_max_num_threads=1):
        results = Parallel(jobs, return_as="generator")(delayed(function)(*task) for task in tasks)
        return list(track(results, description, len(tasks)) if description else results)
