"""Scoring many documents."""

from collections.abc import Generator, Iterable
from contextlib import closing
from functools import partial

from difficulty.api.scorer import Scorer, score_batch
from difficulty.concepts.pinning import same_as_here
from difficulty.core.batches import Work, in_batches, run_batches
from difficulty.core.document import Document
from difficulty.core.results import Score
from difficulty.models.model_file import AdditivePredictor
from difficulty.models.network_predictor import NetworkPredictor

# In characters. A batch is about fifty short passages.
_BATCH = 70_000
_WORTH_WORKERS = 1_400_000
_NEURAL_COST = 10  # an encoder or a network takes about this many times as long over a text


def score_documents(
    scorer: Scorer, documents: Iterable[Document], jobs: int, scheduler: str | None = None
) -> Generator[Score, None, None]:
    """In order, and in bounded memory. Local workers start only for a large job."""
    cost = _NEURAL_COST if _is_neural(scorer._model.predictor) else 1
    work = Work(partial(score_batch, scorer), same_as_here(scorer._source), _WORTH_WORKERS // cost)
    batches = in_batches(documents, _BATCH // cost)
    with closing(run_batches(work, batches, jobs, scheduler)) as results:
        for scores in results:
            yield from scores


def _is_neural(predictor: object) -> bool:
    if isinstance(predictor, AdditivePredictor):
        return predictor.head is not None
    return isinstance(predictor, NetworkPredictor)
