"""Scoring many documents."""

from collections.abc import Generator, Iterable
from contextlib import closing
from functools import partial

from difficulty.api.scorer import Scorer, score_batch
from difficulty.concepts.pinning import same_as_here
from difficulty.core.batches import Work, in_batches, run_batches
from difficulty.core.document import Document
from difficulty.core.results import Score

# In characters. A batch is about a hundred short passages.
_BATCH = 140_000
_WORTH_WORKERS = 1_400_000


def score_documents(
    scorer: Scorer, documents: Iterable[Document], jobs: int, scheduler: str | None = None
) -> Generator[Score, None, None]:
    """In order, and in bounded memory. Local workers start only for a large job."""
    work = Work(partial(score_batch, scorer), same_as_here(scorer._source), _WORTH_WORKERS)
    with closing(run_batches(work, in_batches(documents, _BATCH), jobs, scheduler)) as batches:
        for scores in batches:
            yield from scores
