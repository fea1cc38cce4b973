"""Progress on standard error: a bar on a terminal, a line a stage in a log."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")

_SECONDS_BEFORE_A_BAR = 0.5
_SECONDS_A_LOG_LINE = 60

_shown: ContextVar[bool] = ContextVar("progress_shown", default=False)


@contextmanager
def shown() -> Iterator[None]:
    """Show progress inside this block. The library is silent otherwise."""
    token = _shown.set(True)
    try:
        yield
    finally:
        _shown.reset(token)


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    if not _shown.get():
        yield from items
        return
    with _bar() as progress:
        yield from progress.track(items, total=total, description=f"{description:<28}")


@contextmanager
def meter(description: str, total: Callable[[], int | None]) -> Iterator[Callable[[int], None]]:
    """Yield a function to call with the count so far, in a stream whose `total` is an estimate.

    A job that ends soon after its first item shows nothing.
    """
    on_terminal, bar, due, done = sys.stderr.isatty(), None, None, 0
    interval = _SECONDS_BEFORE_A_BAR if on_terminal else _SECONDS_A_LOG_LINE

    def reached(count: int) -> None:
        nonlocal bar, due, done
        now, done = time.monotonic(), count
        due = due or now + interval
        if (now < due and not bar) or not _shown.get():
            return
        due, expected = now + interval, total()
        if not on_terminal:
            about = f" of about {expected:,}" if expected else ""
            print(f"{description}: {count:,}{about}", file=sys.stderr)
        elif bar:
            bar.update(bar.task_ids[0], completed=count, total=expected)
        else:
            bar = stack.enter_context(_bar(with_time_left=True))
            bar.add_task(description, completed=count, total=expected)

    with ExitStack() as stack:
        yield reached
        if bar:
            bar.update(bar.task_ids[0], completed=done, total=done)


def _bar(with_time_left: bool = False) -> "Progress":
    from rich import progress  # slow to import, and most jobs are short
    from rich.console import Console

    return progress.Progress(
        *progress.Progress.get_default_columns()[:2],
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        *([progress.TimeRemainingColumn()] if with_time_left else []),
        console=Console(stderr=True),
        redirect_stdout=False,
    )
