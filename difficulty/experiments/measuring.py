"""From a corpus to the rows that the classifiers see."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from difficulty.core.dataset import Dataset
from difficulty.core.errors import DifficultyError
from difficulty.core.progress import track
from difficulty.corpora import cefr
from difficulty.corpora.corpus import Corpus, Example
from difficulty.experiments.settings import Settings
from difficulty.features.batch import feature_rows
from difficulty.features.catalogue import LENGTHS, feature_set

# Enough for every level to be on both sides of the hold-out and of the folds inside it.
GROUPS_AT_LEAST = 10


@dataclass(frozen=True)
class Measured:
    """`data` has a row for each of `examples`, and the length features after `names`."""

    examples: list[Example]
    names: tuple[str, ...]
    data: Dataset
    failed: dict[str, str]
    keyphrases_linked: float

    @property
    def ids(self) -> list[str]:
        return [example.document.id for example in self.examples]


def measure(corpus: Corpus, settings: Settings) -> Measured:
    """A document that fails is left out and reported."""
    _require_enough(corpus, corpus.examples, {})
    names = feature_set(settings.features)
    documents = [example.document for example in corpus.examples]
    found = feature_rows(
        documents, names + LENGTHS, settings.source, settings.jobs, settings.scheduler
    )
    rows = list(track(found, "Features", len(documents)))
    examples = [
        example for example, row in zip(corpus.examples, rows, strict=True) if not row.error
    ]
    failed = {row.id: row.error for row in rows if row.error}
    _require_enough(corpus, examples, failed)
    data = Dataset(
        names + LENGTHS,
        np.array([row.values for row in rows if not row.error]),
        np.array([example.label for example in examples]),
        np.unique([example.group for example in examples], return_inverse=True)[1],
        len(corpus.levels),
    )
    return Measured(examples, names, data, failed, fmean(r.linked for r in rows if not r.error))


def transductive_gcn(settings: Settings) -> Callable[[Measured], Measured]:
    """A step that replaces `gcn_level` by that of a network trained with the corpus in its graph.

    Its inputs are read now, so that a mistake shows before the features are computed.
    """
    from difficulty.models import gcn_training

    own = settings.gcn_passages
    passages = cefr.own_passages(own) if own else cefr.sentences("train")
    lesson = (
        gcn_training.LabelledPassages.of(passages),
        cefr.word_levels(),
        gcn_training.Settings(),
    )

    def transduce(measured: Measured) -> Measured:
        texts, values = [e.document.text for e in measured.examples], measured.data.values.copy()
        levels = gcn_training.transductive_levels(texts, *lesson, settings.seed)
        values[:, measured.names.index("gcn_level")] = levels
        return replace(measured, data=replace(measured.data, values=values))

    return transduce


def _require_enough(corpus: Corpus, examples: list[Example], failed: dict[str, str]) -> None:
    groups = Counter(label for label, _ in {(e.label, e.group) for e in examples})
    for label, level in enumerate(corpus.levels):
        if groups[label] < GROUPS_AT_LEAST:
            cause = (
                f" {len(failed)} documents failed, such as {': '.join(min(failed.items()))}"
                if failed
                else ""
            )
            raise DifficultyError(
                f"Each level needs texts from at least {GROUPS_AT_LEAST} groups (articles), and "
                f"{level!r} has {groups[label]}. Add texts, or merge levels.{cause}"
            )
