"""ENSEMBLE on all the features, in nested grouped folds, whole and cut to equal length."""

from collections import defaultdict

import numpy as np

from difficulty import extract_features
from difficulty.core.dataset import Dataset
from difficulty.core.splits import grouped_folds
from difficulty.corpora import bio, onestop
from difficulty.corpora.corpus import Example
from difficulty.evaluation.bootstrap import interval, resampled_scores
from difficulty.evaluation.procedure import build_workflow
from difficulty.features.catalogue import names_of
from difficulty.features.formulas import FORMULAS
from difficulty.models.classifiers import Recipe
from difficulty.models.ensemble import fit_recipe
from difficulty.models.selection import Selector

# A run has ten inner folds; three keep twenty whole selections affordable.
OUTER, INNER = 5, 3


def equal_lengths(examples: list[Example]) -> list[str]:
    """Each text cut to as many words as the shortest in its group."""
    lengths = defaultdict(list)
    for example in examples:
        lengths[example.group].append(len(example.document.text.split(" ")))
    return [" ".join(e.document.text.split(" ")[: min(lengths[e.group])]) for e in examples]


def accuracy_alone(data: Dataset, folds: list) -> float:
    right = 0
    for train, test in folds:
        model = fit_recipe(Recipe("Logistic Regression"), data.rows(train), 0)
        right += (model.predict(data.values[test]) == data.labels[test]).sum()
    return right / len(data)


def nested_accuracy() -> None:
    for corpus in (onestop.load(), bio.load()):
        labels = np.array([example.label for example in corpus.examples])
        groups = np.unique([example.group for example in corpus.examples], return_inverse=True)[1]
        folds = grouped_folds(labels, groups, OUTER, 0)
        whole = [example.document.text for example in corpus.examples]
        for title, texts in {"whole": whole, "cut": equal_lengths(corpus.examples)}.items():
            table = extract_features(texts, features="all", jobs=-1)
            names = tuple(table)
            table["words"] = [len(text.split()) for text in texts]
            data = Dataset(tuple(table), table.to_numpy(), labels, groups, len(corpus.levels))
            predicted = np.empty_like(labels)
            for train, test in folds:
                part = data.columns(names).rows(train)
                inner = grouped_folds(part.labels, part.groups, INNER, 0)
                ensemble = build_workflow(Selector(part, inner, 0, -1, "")).ensemble
                predicted[test] = ensemble.predict(data.columns(names).values[test])
            low, high = interval(resampled_scores(data, predicted, 0)["accuracy"])
            formula = max(
                accuracy_alone(data.columns([name]), folds) for name in names_of(FORMULAS)
            )
            print(
                f"{corpus.name}, {title}: {np.mean(predicted == labels):.3f} ({low:.3f} to {high:.3f}); "
                f"length {accuracy_alone(data.columns(['words']), folds):.3f}; best formula {formula:.3f}",
                flush=True,
            )
