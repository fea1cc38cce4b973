"""A stream of documents worked through in batches: in order, and never far ahead of the reader."""

from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Generic, TypeVar

from threadpoolctl import threadpool_limits

from difficulty.core.document import Document

T = TypeVar("T")
Batch = list[Document]

_EMPTY_WEIGHT = 400  # even a document of one word costs about as much as this many characters
_LOOK_AHEAD = 32  # batches


@dataclass(frozen=True)
class Work(Generic[T]):
    """What is done to each batch. It is pickled, and sent to each worker once.

    `check` raises a DifficultyError on a machine where `run` would fail or answer otherwise.
    Starting workers takes about as long as running `worth_workers` characters.
    """

    run: Callable[[Batch], list[T]]
    check: Callable[[], None]
    worth_workers: int

    def __call__(self, batch: Batch) -> list[T]:
        if not batch:
            return []
        # Sums come out the same only with the same number of threads, wherever they are done.
        with threadpool_limits(1):
            return self.run(batch)


def in_batches(documents: Iterable[Document], characters: int) -> Iterator[Batch]:
    """A batch ends with the document that takes it to this size.

    >>> [len(batch) for batch in in_batches([Document("", "x" * 600)] * 5, 2000)]
    [2, 2, 1]
    """
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        size += _weight(document) + sum(len(cell) for _, cell in document.cells)
        if size >= characters:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def run_batches(
    work: Work[T], batches: Iterable[Batch], jobs: int, scheduler: str | None = None
) -> Generator[list[T], None, None]:
    """Each batch's results. Closing the generator stops the workers."""
    remaining = ([Document(d.id, d.text, d.error) for d in batch] for batch in batches)
    if scheduler is not None:
        from difficulty.core.cluster import on_cluster

        yield from on_cluster(work, remaining, scheduler)
    elif jobs == 1:
        yield from map(work, remaining)
    else:
        yield from _on_workers_if_large(work, remaining, jobs)


def _on_workers_if_large(work: Work[T], batches: Iterator[Batch], jobs: int) -> Iterator[list[T]]:
    ahead: list[Batch] = []
    size = 0
    for batch in batches:
        ahead.append(batch)
        size += sum(map(_weight, batch))
        if size > work.worth_workers and len(ahead) > 1:
            from difficulty.core.local_workers import on_local_workers

            yield from on_local_workers(work, chain(ahead, batches), jobs)
            return
        if len(ahead) == _LOOK_AHEAD:  # little text: rows were cached, or have long kept cells
            yield from map(work, ahead)
            ahead = []
    yield from map(work, ahead)


def _weight(document: Document) -> int:
    return len(document.text) + _EMPTY_WEIGHT
