"""How `--model accurate` is fitted: the default's features and the encoder's vector, together."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from difficulty.core.atomic import replacing
from difficulty.core.locations import cache_folder
from difficulty.core.parallel import in_parallel
from difficulty.experiments import default_recipe as default
from difficulty.experiments.default_recipe import FEATURES, Fitted
from difficulty.experiments.graded_corpora import Graded
from difficulty.models import encoder
from difficulty.models.additive import Additive
from difficulty.models.additive_fitting import AdditiveFit, Sample
from difficulty.models.encoder_head import EncoderHead, blend
from difficulty.text.analysis import analyse

# The head has weights for a sentence and for a paragraph or more, and blends them in between.
LENGTHS = [20, 50]
# The correlation that the two sets of weights are expected to have, and the penalty on their size.
SHARED, RIDGE = 0.4, 0.001
WEIGHTS = {"CLEAR": 1, "OneStopEnglish": 0.15, "CEFR-SP": 0.2, "textbooks": 0.1}


def vectors_of(texts: Sequence[str]) -> np.ndarray:
    """Cached with the features, under a digest of the texts and of the encoder's code."""
    digest = hashlib.sha256(Path(encoder.__file__).read_bytes() + "\0".join(texts).encode())
    path = cache_folder("features") / f"vectors-{digest.hexdigest()[:16]}.npy"
    if not path.exists():
        vectors = in_parallel(_vector, [[text] for text in texts], -1, "Encoding")
        with replacing(path) as scratch, scratch.open("wb") as file:
            np.save(file, vectors)
    return np.load(path)


def _vector(text: str) -> np.ndarray:
    return encoder.encoder().text_vector(analyse(text))


@dataclass(frozen=True)
class Encoded(Graded):
    vectors: np.ndarray

    @classmethod
    def of(cls, corpus: Graded) -> "Encoded":
        return cls(**vars(corpus), vectors=vectors_of(corpus.texts.tolist()))


@dataclass(frozen=True)
class Grader:
    additive: Additive
    head: EncoderHead

    def __call__(self, corpus: Encoded) -> np.ndarray:
        other = self.head.effects(corpus.vectors, corpus.words)
        return self.additive.scores(corpus.columns(FEATURES)) + other


def grader(corpora: Mapping[str, Encoded]) -> Grader:
    """The encoder's effect averages zero at each length, so the features set the scale's place."""
    shares = blend(np.concatenate([corpus.words for corpus in corpora.values()]), LENGTHS)
    vectors = np.vstack([corpus.vectors for corpus in corpora.values()])
    centres = shares.T @ vectors / shares.sum(axis=0)[:, None]
    mixing = np.linalg.cholesky((SHARED + (1 - SHARED) * np.eye(len(LENGTHS))) / RIDGE)

    def sample(name: str, corpus: Encoded) -> Sample:
        by_length = blend(corpus.words, LENGTHS)[:, :, None] * (corpus.vectors[:, None] - centres)
        linear = (mixing.T @ by_length).reshape(len(by_length), -1)
        targets = corpus.labels * default.STEPS[name]
        return Sample(corpus.columns(FEATURES), targets, corpus.blocks, WEIGHTS[name], linear)

    problem = AdditiveFit([sample(*pair) for pair in corpora.items()])
    additive = problem.solve(default.PENALTY, default.SIGNS)
    weights = mixing @ problem.linear_weights(additive).reshape(len(LENGTHS), -1)
    found = Grader(additive, EncoderHead(LENGTHS, weights, -(weights * centres).sum(axis=1)))
    gaps = [corpus.grades.mean() - found(corpus).mean() for corpus in corpora.values()]
    return replace(found, additive=additive.shifted(float(np.nanmean(gaps))))


def fit_accurate(corpora: Mapping[str, Encoded], name: str = "accurate") -> Fitted:
    found, unseen = grader(corpora), default.out_of_fold(corpora, grader)
    return default.calibrated(name, corpora, unseen, found.additive, found.head)
