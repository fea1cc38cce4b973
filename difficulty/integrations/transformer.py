"""The features as a scikit-learn transformer."""

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from difficulty.api.features import extract_features
from difficulty.features.catalogue import feature_set


class FeatureExtractor(TransformerMixin, BaseEstimator):
    """Texts in, a row of features for each out. It learns nothing, so it cannot leak.

    An undefined feature is NaN: follow it with an imputer.

    >>> FeatureExtractor().fit_transform(["Plants need light."]).shape
    (1, 20)
    """

    def __init__(self, features: str = "thesis", kb: str = "wordnet", jobs: int = 1) -> None:
        self.features = features
        self.kb = kb
        self.jobs = jobs

    def fit(self, X: Any, y: Any = None) -> "FeatureExtractor":
        feature_set(self.features)
        return self

    def transform(self, X: Any) -> np.ndarray:
        """`X` is a list of texts, or a table with one column of them."""
        texts = np.asarray(X, object)
        if texts.ndim == 0 or texts.size != len(texts):
            raise ValueError("Pass a list of texts, or a table with one column of them.")
        table = extract_features(
            list(texts.ravel()), features=self.features, kb=self.kb, jobs=self.jobs
        )
        return table.to_numpy()

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        return np.array(feature_set(self.features), object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.input_tags.string = True
        return tags
