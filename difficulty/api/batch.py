"""Scoring many documents."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from difficulty.api.scorer import Scorer, score_batch
from difficulty.core.document import Document
from difficulty.core.results import Score

# Starting workers takes about as long as scoring this many characters.
_WORTH_WORKERS = 1_000_000
_BATCH = 100


def score_documents(scorer: Scorer, documents: Iterable[Document], jobs: int) -> Iterator[Score]:
    """In order, and lazily. Workers start only once the job has shown itself to be large."""
    remaining, seen = iter(documents), 0
    for document in remaining:
        yield from score_batch(scorer, [document])
        seen += len(document.text)
        if jobs != 1 and seen > _WORTH_WORKERS:
            from joblib import Parallel, delayed

            batches = iter(lambda: list(islice(remaining, _BATCH)), [])
            tasks = (delayed(score_batch)(scorer, batch) for batch in batches)
            yield from chain.from_iterable(
                Parallel(jobs, return_as="generator", batch_size=1)(tasks)
            )
