"""Exact empirical risk minimization, so that Theorem 2 can be tested as it is stated."""

from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin


class ThresholdERM(ClassifierMixin, BaseEstimator):
    """The rule "label 1 when x₁ ≥ t" with the fewest training mistakes, for labels 0 and 1."""

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        values, place = np.unique(X[:, 0], return_inverse=True)
        # Moving t past a value gains a mistake for each positive there, and loses one a negative.
        mistakes = np.cumsum([0, *np.bincount(place, np.where(y == 1, 1, -1))])
        cuts = np.concatenate([[-np.inf], (values[:-1] + values[1:]) / 2, [np.inf]])
        self.threshold_ = float(cuts[mistakes.argmin()])
        self.classes_ = np.array([0, 1])
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return (X[:, 0] >= self.threshold_).astype(int)
