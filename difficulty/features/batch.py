"""Features for many documents: in order, cached, and on several cores."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice

from joblib import Parallel, delayed

from difficulty.concepts.backends import ConceptSource
from difficulty.core.document import Document
from difficulty.core.errors import DocumentError
from difficulty.features.cache import FeatureCache
from difficulty.features.catalogue import FROM_KEYPHRASES, measure_text
from difficulty.features.declaration import NAN
from difficulty.features.evidence import Evidence
from difficulty.text.analysis import analyse

_BATCH = 2000
# Starting workers takes about as long as analysing this many characters.
_WORTH_WORKERS = 400_000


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
    documents: Iterable[Document], names: Sequence[str], source: ConceptSource, jobs: int = -1
) -> Iterator[Row]:
    """A row for each document. Each is cached as it arrives; failures are not."""
    remaining = iter(documents)
    with closing(FeatureCache([source.open().fingerprint, *names])) as cache:
        while batch := list(islice(remaining, _BATCH)):
            stored = [None if document.error else cache.get(document.text) for document in batch]
            missing = [document for document, row in zip(batch, stored, strict=True) if not row]
            workers = jobs if sum(len(d.text) for d in missing) > _WORTH_WORKERS else 1
            computed = Parallel(workers, return_as="generator")(
                delayed(compute_row)(document, names, source) for document in missing
            )
            for document, found in zip(batch, stored, strict=True):
                row = Row(document.id, *found) if found else next(computed)
                if not found and not row.error:
                    cache.put(document.text, [row.values, row.linked])
                yield row
            next(computed, None)  # lets joblib see that its work is done
