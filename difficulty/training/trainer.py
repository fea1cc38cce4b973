"""`difficulty train`: a model of a user's labels, measured beside length and the formulas."""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np

from difficulty.concepts.backends import ConceptSource
from difficulty.core.progress import track
from difficulty.corpora.own import Labelled
from difficulty.models.model_file import AdditivePredictor, Model
from difficulty.training import regression
from difficulty.training.material import BASELINES, Material, Trained


def train(
    items: Sequence[Labelled], name: str, order: str, features: Sequence[str],
    source: ConceptSource, seed: int, jobs: int,
) -> Trained:  # fmt: skip
    material = Material.of(items, order, features, source, jobs)
    unseen = {
        title: regression.cross_validate(material.rows(chosen, seed))
        for title, chosen in track({"model": features, **BASELINES}.items(), "Cross-validation")
    }
    fitted = regression.fit(material.rows(features, seed))
    everyone = np.arange(len(material.items))
    predictor = AdditivePredictor(fitted.additive, material.margins(everyone, unseen["model"][0]))
    identity, scale = asdict(source.open().knowledge_base.identity), material.scale(fitted.cuts)
    model = Model(name, tuple(features), identity, scale, predictor, source.keyphrases)
    return material.trained(model, "Grouped 5-fold cross-validation", everyone, unseen)
