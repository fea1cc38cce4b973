"""What the networks of the `science` run must beat: linear models, fitted on the same rows."""

from collections.abc import Mapping

import numpy as np
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from difficulty.corpora.science import Fold
from difficulty.evaluation.gains import rank_correlation
from difficulty.experiments.graded_corpora import COLUMNS
from difficulty.features.catalogue import names_of
from difficulty.features.formulas import FORMULAS

INPUTS = {
    "LINEAR": COLUMNS,
    **{name: (name,) for name in names_of(FORMULAS)},
    "LEN": ("words",),
    "PUBLISHER": ("publisher",),
}
_PENALTIES = (1, 10, 100, 1000, 10_000)


def inputs(name: str, columns: Mapping[str, np.ndarray]) -> np.ndarray:
    return np.column_stack([columns[column] for column in INPUTS[name]])


def fit_linear(values: np.ndarray, grades: np.ndarray, fold: Fold) -> Pipeline:
    """Ridge regression, with the penalty that does best on the validation chapters."""
    taught = np.setdiff1d(fold.train, fold.validation)

    def fitted(penalty: float) -> Pipeline:
        steps = SimpleImputer(keep_empty_features=True), StandardScaler(), Ridge(penalty)
        return make_pipeline(*steps).fit(values[taught], grades[taught])

    def validated(model: Pipeline) -> float:
        return rank_correlation(model.predict(values[fold.validation]), grades[fold.validation])

    return max(map(fitted, _PENALTIES), key=validated)
