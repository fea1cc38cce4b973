"""The 14 classifiers of Table A.1, with the ranges that tuning draws from."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from scipy.stats import loguniform, randint, uniform
from sklearn import discriminant_analysis, ensemble, linear_model
from sklearn.dummy import DummyClassifier
from sklearn.impute import SimpleImputer
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from difficulty.core.errors import DifficultyError


@dataclass(frozen=True)
class Classifier:
    make: Callable[[], Any]
    space: dict[str, Any] = field(default_factory=dict)


def _lightgbm() -> Any:
    try:
        from lightgbm import LGBMClassifier
    except OSError as error:
        raise DifficultyError(
            "LightGBM needs OpenMP: `apt-get install libgomp1` or `brew install libomp`."
        ) from error
    return LGBMClassifier(n_jobs=1, verbose=-1, deterministic=True, force_col_wise=True)


_ROUNDS = {"n_estimators": randint(10, 301), "learning_rate": loguniform(0.01, 0.5)}
_TREE = {"max_depth": randint(1, 12), "min_samples_leaf": randint(2, 7)}
_FOREST = {**_TREE, "n_estimators": randint(10, 301), "max_features": ["sqrt", 0.5]}

CLASSIFIERS = {
    "Logistic Regression": Classifier(
        lambda: linear_model.LogisticRegression(max_iter=1000),
        {"C": loguniform(0.001, 10), "class_weight": [None, "balanced"]},
    ),
    "Ridge": Classifier(
        linear_model.RidgeClassifier,
        {"alpha": loguniform(0.01, 10), "fit_intercept": [True, False]},
    ),
    "Linear Discriminant Analysis": Classifier(
        discriminant_analysis.LinearDiscriminantAnalysis,
        {"solver": ["lsqr"], "shrinkage": loguniform(0.0001, 1)},
    ),
    "Quadratic Discriminant Analysis": Classifier(
        # Without some shrinkage it refuses collinear columns and classes of few rows.
        lambda: discriminant_analysis.QuadraticDiscriminantAnalysis(solver="eigen", shrinkage=0.01),
        {"shrinkage": uniform(0.01, 0.99)},
    ),
    "Naive Bayes": Classifier(GaussianNB, {"var_smoothing": loguniform(1e-9, 1)}),
    "K Neighbors": Classifier(
        KNeighborsClassifier,
        {"n_neighbors": randint(1, 51), "metric": ["euclidean", "manhattan"]},
    ),
    "SVM - Linear Kernel": Classifier(
        linear_model.SGDClassifier,
        {"penalty": ["l2", "l1", "elasticnet"], "alpha": loguniform(1e-5, 0.5)},
    ),
    "Decision Tree": Classifier(DecisionTreeClassifier, {**_TREE, "max_depth": randint(1, 17)}),
    "Random Forest": Classifier(ensemble.RandomForestClassifier, _FOREST),
    "Extra Trees": Classifier(ensemble.ExtraTreesClassifier, _FOREST),
    "Ada Boost": Classifier(ensemble.AdaBoostClassifier, _ROUNDS),
    "Gradient Boosting": Classifier(
        ensemble.GradientBoostingClassifier,
        {
            **_ROUNDS,
            **_TREE,
            "max_depth": randint(1, 7),
            "subsample": uniform(0.2, 0.8),
            "max_features": ["sqrt"],
        },
    ),
    "Light Gradient Boosting Machine": Classifier(
        _lightgbm,
        {
            **_ROUNDS,
            "num_leaves": [2, 4, 8, 16, 32, 64, 128, 256],
            "reg_alpha": loguniform(0.001, 10),
            "reg_lambda": loguniform(0.001, 10),
        },
    ),
    "Majority": Classifier(lambda: DummyClassifier(strategy="prior")),
}


@dataclass(frozen=True)
class Recipe:
    """A classifier and its settings, as plain data."""

    name: str
    settings: dict[str, Any] = field(default_factory=dict)

    def build(self, seed: int) -> Pipeline:
        """The imputer and scaler are part of the model, so they are fitted inside each fold."""
        model = CLASSIFIERS[self.name].make().set_params(**self.settings)
        if "random_state" in model.get_params():
            model.set_params(random_state=seed)
        imputer = SimpleImputer(keep_empty_features=True)
        return Pipeline([("impute", imputer), ("scale", StandardScaler()), ("model", model)])
