"""Features for many documents: in order, cached, and on several cores."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial

from difficulty.concepts.backends import ConceptSource
from difficulty.concepts.pinning import absolute_kb, same_as_here
from difficulty.core.batches import Batch, Work, in_batches, run_batches
from difficulty.core.document import Document
from difficulty.core.errors import DocumentError
from difficulty.features.cache import FeatureCache, Stored
from difficulty.features.catalogue import FROM_KEYPHRASES, measure_text
from difficulty.features.declaration import NAN
from difficulty.features.evidence import Evidence
from difficulty.text.analysis import analyse

# In characters. A batch is about twenty short passages.
_BATCH = 30_000
_WORTH_WORKERS = 500_000


@dataclass(frozen=True)
class Row:
    """One document's features. A failed document has an `error`, and NaN throughout."""

    id: str
    values: list[float]
    linked: int = 0
    error: str | None = None


def compute_row(document: Document, names: Sequence[str], source: ConceptSource) -> Row:
    try:
        if document.error:
            raise DocumentError(document.error)
        evidence = Evidence(analyse(document.text), source)
        values = measure_text(names, evidence).tolist()
        linked = 0 if FROM_KEYPHRASES.isdisjoint(names) else evidence.extraction.linked
        return Row(document.id, values, linked)
    except DocumentError as error:
        return Row(document.id, [NAN] * len(names), error=str(error))


def feature_rows(
    documents: Iterable[Document],
    names: Sequence[str],
    source: ConceptSource,
    jobs: int = -1,
    scheduler: str | None = None,
) -> Generator[Row, None, None]:
    """A row for each document, in bounded memory. Each batch is cached; failures are not."""
    source = replace(source, kb=absolute_kb(source.kb))
    work = Work(partial(_compute_rows, names, source), same_as_here(source), _WORTH_WORKERS)
    waiting: deque[list[tuple[Document, Stored | None]]] = deque()

    def uncached() -> Iterator[Batch]:
        for batch in in_batches(documents, _BATCH):
            waiting.append([(d, None if d.error else cache.get(d.text)) for d in batch])
            yield [document for document, stored in waiting[-1] if not stored]

    with (
        closing(FeatureCache([source.open().fingerprint, *names])) as cache,
        closing(run_batches(work, uncached(), jobs, scheduler)) as batches,
    ):
        for computed in batches:
            yield from _merged(waiting.popleft(), iter(computed), cache)


def _compute_rows(names: Sequence[str], source: ConceptSource, batch: Batch) -> list[Row]:
    return [compute_row(document, names, source) for document in batch]


def _merged(
    batch: list[tuple[Document, Stored | None]], computed: Iterator[Row], cache: FeatureCache
) -> list[Row]:
    rows = [Row(document.id, *stored) if stored else next(computed) for document, stored in batch]
    cache.put(
        (document.text, (row.values, row.linked))
        for (document, stored), row in zip(batch, rows, strict=True)
        if not stored and not row.error
    )
    return rows
