"""Training an attention network, with a checkpoint after every epoch."""

import hashlib
import json
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import cast

import numpy as np
from scipy.stats import spearmanr

from difficulty.core.container import Contents, Format
from difficulty.core.errors import DifficultyError, MissingExtraError
from difficulty.core.locations import cache_folder
from difficulty.core.progress import track
from difficulty.models.network_inputs import UNKNOWN, Vocabulary, Window, buckets
from difficulty.models.network_settings import Architecture, Schedule
from difficulty.models.networks import Network
from difficulty.models.word_vectors import Vectors
from difficulty.text.analysis import Analysis

try:
    import torch
    from torch import Tensor
    from torch.optim.swa_utils import AveragedModel
except ImportError as error:
    raise MissingExtraError("An attention network", "neural") from error

FORMAT = Format("checkpoint", 1)
# The share of rare words that training hides, so that an unknown word reads as a rare one.
_HIDDEN = 0.5


@dataclass(frozen=True)
class Stage:
    """`spans` has a row for each text: the lowest and the highest level that its label allows."""

    spans: np.ndarray
    schedule: Schedule


@dataclass(frozen=True)
class Course:
    """What a network learns. Texts that `validate` only choose when each stage stops."""

    texts: Sequence[Analysis]
    validate: np.ndarray
    values: Sequence[float]
    stages: Sequence[Stage]


@dataclass
class History:
    """The validation Spearman after each epoch of each stage, and the CPU time that they took."""

    spearman: list[list[float]] = field(default_factory=list)
    cpu_seconds: float = 0.0


def checkpoint_path(architecture: Architecture, course: Course, vectors: Vectors) -> Path:
    """Named after the data and the settings, so that only the same training resumes from it."""
    described = [
        FORMAT.version,
        asdict(architecture),
        vectors.identity,
        [text.text for text in course.texts],
        course.validate.tolist(),
        list(course.values),
        [(stage.spans.tolist(), asdict(stage.schedule)) for stage in course.stages],
    ]
    digest = hashlib.sha256(json.dumps(described).encode()).hexdigest()
    return cache_folder("networks") / f"{architecture.kind}-{digest[:20]}.checkpoint"


def train_network(
    architecture: Architecture, course: Course, vectors: Vectors, title: str
) -> tuple[Network, History]:
    """Go on from the checkpoint, if there is one. The result is that of an unbroken run."""
    path = checkpoint_path(architecture, course, vectors)
    saved = FORMAT.read(path) if path.exists() else _untrained(architecture, course, vectors)
    training = _Training(saved, course)
    for number, stage in enumerate(course.stages):
        while not training.has_finished(number):
            training.epoch(number, stage, title)
            training.save(path)
    training.network.set_weights(training.best)
    return training.network.eval(), training.history


def _untrained(architecture: Architecture, course: Course, vectors: Vectors) -> Contents:
    taught = np.flatnonzero(~course.validate)
    vocabulary = Vocabulary.of((course.texts[row] for row in taught.tolist()), vectors)
    torch.manual_seed(course.stages[0].schedule.seed)
    network = Network(architecture, vocabulary, course.values)
    counts = np.ones(len(course.values))
    for lowest, highest in course.stages[-1].spans[taught]:
        counts[lowest : highest + 1] += 1 / (highest + 1 - lowest)
    network.odds.start_from((counts / counts.sum()).tolist())
    stored = network.stored()
    history = History([[] for _ in course.stages])
    return Contents({**stored.meta, "history": asdict(history)}, stored.arrays)


class _Training:
    def __init__(self, saved: Contents, course: Course) -> None:
        self.course, self.history = course, History(**saved.meta["history"])
        self.network = Network.restore(saved).to("cuda" if torch.cuda.is_available() else "cpu")
        self.best = _part(saved, "best/")
        self.optimiser = torch.optim.Adam(self.network.parameters())
        for name, parameter in self.network.named_parameters():
            for key, array in _part(saved, f"adam/{name}/").items():
                device = "cpu" if key == "step" else parameter.device
                self.optimiser.state[parameter][key] = torch.tensor(array, device=device)
        cut = [self.network.vocabulary.windows(t.tokens, t.sentences) for t in course.texts]
        taught = np.flatnonzero(~course.validate)
        self.windows = [window for row in taught for window in cut[row]]
        self.owners = np.repeat(taught, [len(cut[row]) for row in taught])
        self.validation = [cut[row] for row in np.flatnonzero(course.validate)]

    def has_finished(self, number: int) -> bool:
        found, schedule = self.history.spearman[number], self.course.stages[number].schedule
        waited = len(found) - 1 - int(np.argmax(found)) if found else 0
        return len(found) >= schedule.epochs or waited >= schedule.patience

    def epoch(self, number: int, stage: Stage, title: str) -> None:
        started, found = time.process_time(), self.history.spearman[number]
        if number and not found:
            self.network.set_weights(self.best)
            self.optimiser.state.clear()
        random = np.random.default_rng([stage.schedule.seed, number, len(found)])
        done = sum(map(len, self.history.spearman))
        candidate = self._descend(stage, random, f"{title}, epoch {done + 1}")
        spearman = self._validated(candidate, stage)
        if spearman >= max(found, default=-np.inf):
            self.best = candidate.weights()
        found.append(spearman)
        self.history.cpu_seconds += time.process_time() - started

    def _descend(self, stage: Stage, random: np.random.Generator, title: str) -> Network:
        """One pass. Returns the mean of the weights over its second half, which is steadier."""
        torch.manual_seed(int(random.integers(2**31)))
        self.network.train()
        self.optimiser.param_groups[0]["lr"] = stage.schedule.learning_rate
        mean = AveragedModel(self.network)
        batches = buckets(self.windows, stage.schedule.batch, random)
        for step, rows in enumerate(track(batches, title)):
            windows = [self._hiding_rare_words(self.windows[row], random) for row in rows]
            self.optimiser.zero_grad()
            _losses(self.network, windows, stage.spans[self.owners[rows]]).mean().backward()
            torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
            self.optimiser.step()
            if step >= len(batches) // 2:
                mean.update_parameters(self.network)
        return cast(Network, mean.module).eval()

    def _hiding_rare_words(self, window: Window, random: np.random.Generator) -> Window:
        is_rare = window.words > self.network.vocabulary.common
        hidden = is_rare & (random.random(len(is_rare)) < _HIDDEN)
        return Window(np.where(hidden, UNKNOWN, window.words), window.lengths)

    def _validated(self, network: Network, stage: Stage) -> float:
        """Spearman, not the loss, which over-confidence raises while the order still improves."""
        scores = [score for score, _ in network.read(self.validation)]
        if not np.isfinite(scores).all():
            raise DifficultyError("Training diverged. Try another --seed.")
        levels = stage.spans[self.course.validate].mean(axis=1)
        return float(spearmanr(scores, levels)[0]) if np.ptp(scores) and np.ptp(levels) else 0.0

    def save(self, path: Path) -> None:
        stored = self.network.stored()
        arrays = {**stored.arrays, **{f"best/{name}": array for name, array in self.best.items()}}
        if not self.has_finished(-1):
            for name, parameter in self.network.named_parameters():
                for key, moment in self.optimiser.state[parameter].items():
                    arrays[f"adam/{name}/{key}"] = moment.cpu().numpy()
        FORMAT.write(path, {**stored.meta, "history": asdict(self.history)}, arrays)


def _losses(network: Network, windows: Sequence[Window], spans: np.ndarray) -> Tensor:
    return network.odds.losses(network(windows)[0], *torch.tensor(spans.T, device=network.device))


def _part(saved: Contents, prefix: str) -> dict[str, np.ndarray]:
    return {
        name.removeprefix(prefix): array.copy()
        for name, array in saved.arrays.items()
        if name.startswith(prefix)
    }
