"""`difficulty train --method bca`: an attention network on a user's labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from difficulty.concepts.backends import ConceptSource
from difficulty.core.errors import DifficultyError
from difficulty.core.splits import grouped_folds, hold_out
from difficulty.corpora.own import Labelled
from difficulty.models.model_file import Model
from difficulty.models.network_predictor import NetworkPredictor
from difficulty.models.network_settings import Architecture, Kind, Schedule
from difficulty.models.network_training import Course, Stage, checkpoint_path, train_network
from difficulty.models.networks import Network
from difficulty.models.word_vectors import Vectors
from difficulty.text.analysis import Analysis, analyse
from difficulty.training import regression
from difficulty.training.labels import Targets
from difficulty.training.material import BASELINES, Material, Predicted, Trained

_EPOCHS, _PATIENCE = 20, 4
# A continuous label is learnt as this many ordered steps.
_STEPS = 10


@dataclass(frozen=True)
class Request:
    kind: Kind
    glove: Path | None = None
    epochs: int | None = None
    seed: int = 0


def train_on_texts(
    items: Sequence[Labelled], name: str, order: str, request: Request, jobs: int
) -> Trained:
    """The model is the network that was measured, so it never learns from the held-out fifth."""
    material = Material.of(items, order, (), ConceptSource(), jobs)
    texts = [analyse(item.document.text) for item in material.items]
    train, test = hold_out(_levels(material.wanted), material.groups, request.seed)
    network = _fit(material, texts, train, request)
    scores = np.array([score for score, _ in network.read_texts(texts)])
    # Its scores of its own training texts are too good to place cuts by, so the nearest level wins.
    cuts = [(lower + upper) / 2 for lower, upper in pairwise(material.wanted.levels.values())]
    unseen = {"model": _placed(scores[test], cuts)}
    for title, features in BASELINES.items():
        rows = material.rows(features, request.seed)
        fitted = regression.fit(rows.part(train))
        unseen[title] = _placed(fitted.additive.scores(rows.values[test]), fitted.cuts)
    predictor = NetworkPredictor(network.cpu(), material.margins(test, scores[test]))
    protocol = f"On {len(test)} texts from {len(set(material.groups[test]))} held-out groups"
    return material.trained(
        Model(name, (), {}, material.scale(cuts), predictor), protocol, test, unseen
    )


def _levels(wanted: Targets) -> np.ndarray:
    distinct, ranks = np.unique(wanted.values, return_inverse=True)
    return ranks if wanted.levels else ranks * _STEPS // len(distinct)


def _fit(
    material: Material, texts: Sequence[Analysis], train: np.ndarray, request: Request
) -> Network:
    """An eighth of the training groups say when to stop."""
    levels, targets = _levels(material.wanted)[train], material.wanted.values[train]
    present, levels = np.unique(levels, return_inverse=True)
    if len(present) < 2:
        raise DifficultyError(
            "With a fifth of the groups held out, every text left has the same label. Add texts."
        )
    validation = grouped_folds(levels, material.groups[train], 8, request.seed)[0][1]
    # With few texts, small batches give an epoch enough steps to learn from.
    batch = int(np.clip(len(train) // 25, 4, 32))
    schedule = Schedule(request.epochs or _EPOCHS, _PATIENCE, batch, seed=request.seed)
    course = Course(
        [texts[row] for row in train],
        np.isin(np.arange(len(train)), validation),
        [float(targets[levels == level].mean()) for level in range(len(present))],
        [Stage(np.column_stack([levels, levels]), schedule)],
    )
    training = (Architecture(request.kind), course, Vectors(request.glove))
    network, _ = train_network(*training, request.kind.upper())
    checkpoint_path(*training).unlink(missing_ok=True)
    return network


def _placed(scores: np.ndarray, cuts: Sequence[float]) -> Predicted:
    return scores, np.searchsorted(cuts, scores, side="right")
