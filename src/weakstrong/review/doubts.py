"""The informed router's model of the strong label, applied to every row of a file at once.

A stream must take each item as it comes. A file can be ranked, so that the expert always sees
the likeliest error that is left.
"""

from copy import copy

import numpy as np
from scipy import sparse
from scipy.special import expit

from weakstrong.online.inputs import Rows
from weakstrong.online.routers import strong_label_model as model
from weakstrong.online.routers.kernel_ridge import GrowingKernelRidge


class Doubts:
    """Holds only what the expert's labels taught, so it is cheap to keep earlier versions."""

    def __init__(self, X: Rows, weak: np.ndarray, margins: np.ndarray) -> None:
        self._X, self._weak, self._margins = X, weak, margins
        self._prior = model.WEAK_LOG_ODDS * weak + model.MARGIN_LOG_ODDS * margins
        self._rows = np.empty(0, dtype=int)
        self._ridge = GrowingKernelRidge()
        # Rows with one weak label (-1, +1, or 0 if missing) share a linear model.
        groups = {label: np.flatnonzero(weak == label) for label in np.unique(weak)}
        self._groups = [(label, rows, X[rows]) for label, rows in groups.items()]

    def after(self, row: int, strong: int) -> "Doubts":
        """The model after one Newton step on this label. It supersedes any other successor."""
        later = copy(self)
        later._rows, later._ridge = np.append(self._rows, row), copy(self._ridge)
        x = self._X[[row]]
        dots = self._X[later._rows] @ (x.toarray() if sparse.issparse(x) else x)[0]
        shared = model.TEXT_VARIANCE / 2 * dots
        shared += model.MARGIN_VARIANCE / 2 * self._margins[later._rows] * self._margins[row]
        same = self._weak[later._rows] == self._weak[row]
        values = shared + same * (shared + model.WEAK_VARIANCE)
        learned = self._ridge.predict(values[:-1])
        chance = expit(self._prior[row] + learned)
        curvature = max(chance * (1 - chance), model.LEAST_CURVATURE)
        target = learned + ((strong > 0) - chance) / curvature
        later._ridge.add(values[:-1], values[-1], target, curvature)
        return later

    def log_odds(self) -> np.ndarray:
        """That the expert would call each row positive. It costs one pass over the features."""
        coefficients, answered = self._ridge.coefficients, self._X[self._rows]
        odds = self._prior.astype(float)
        for label, rows, X in self._groups:
            same = self._weak[self._rows] == label
            weights = coefficients * (1 + same)
            text = model.TEXT_VARIANCE / 2 * (X @ (answered.T @ weights))
            slope = model.MARGIN_VARIANCE / 2 * (self._margins[self._rows] @ weights)
            offset = model.WEAK_VARIANCE * coefficients[same].sum()
            odds[rows] += text + slope * self._margins[rows] + offset
        return odds
