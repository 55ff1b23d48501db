"""Multinomial logistic regression with a standard normal prior on every weight.

Newton's method is given step by step, so that a caller can spread a long fit over short waits.
"""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

MOST_STEPS, MOST_PRODUCTS_IN_A_STEP = 10, 15
SMALLEST_GAIN = 1e-4  # of the loss
FEW_CLASSES = 4


class Design(NamedTuple):
    """Each class has its own weights on the first two. Those on `shared` serve all classes."""

    terms: sparse.csr_array  # rows × columns
    dense: np.ndarray  # rows × columns
    shared: np.ndarray  # rows × classes × columns
    offset: np.ndarray  # rows × classes


class Weights(NamedTuple):
    used: np.ndarray  # the columns of `terms` that were seen. The others' weights are 0
    terms: np.ndarray
    dense: np.ndarray
    shared: np.ndarray

    def own_part(self, terms: sparse.csr_array, dense: np.ndarray) -> np.ndarray:
        """Of the logits: all but the shared columns and the offset."""
        spread = np.zeros((terms.shape[1], self.terms.shape[1]))
        spread[self.used] = self.terms
        return _times(terms, spread) + _times(dense, self.dense)


def softmax(logits: np.ndarray) -> np.ndarray:
    # NumPy is slow along a short last axis, so the classes go first.
    powers = np.array(logits.T, order="C")
    powers -= powers.max(axis=0)
    np.exp(powers, out=powers)
    powers /= powers.sum(axis=0)
    return powers.T


def fit_softmax(design: Design, targets: np.ndarray) -> Weights:
    return deque(newton_steps(design, targets), maxlen=1)[0]


def newton_steps(design: Design, targets: np.ndarray) -> Iterator[Weights]:
    """Better and better weights, from zeros on. A row of `targets` sums to 1."""
    linear = _Linear(design)
    point, logits = np.zeros(linear.size), design.offset
    loss = _loss(point, logits, targets)
    yield linear.weights(point)
    for _ in range(MOST_STEPS if len(targets) else 0):
        chances = softmax(logits)
        downhill = -(point + linear.back(chances - targets))
        step, _ = cg(linear.hessian(chances), downhill, rtol=0.14, maxiter=MOST_PRODUCTS_IN_A_STEP)
        change, before = linear.forth(step), loss
        for length in (0.5**halvings for halvings in range(12)):
            if (loss := _loss(point + length * step, logits + length * change, targets)) <= before:
                break
        point, logits = point + length * step, logits + length * change
        yield linear.weights(point)
        if before - loss < SMALLEST_GAIN * before:
            return


def _loss(point: np.ndarray, logits: np.ndarray, targets: np.ndarray) -> float:
    surprise = -targets * np.log(softmax(logits) + 1e-30)
    return float(point @ point) / 2 + float(surprise.sum())


def _times(matrix: sparse.sparray | np.ndarray, by_class: np.ndarray) -> np.ndarray:
    """The product. Each row of `by_class` sums to 0, as weights and residuals do here.

    So one class follows from the others. SciPy is quicker on a few columns one at a time, and
    BLAS with the narrow factor first.
    """
    if not 1 < by_class.shape[1] <= FEW_CLASSES:
        return matrix @ by_class
    rest = np.ascontiguousarray(by_class.T[1:])
    others = [matrix @ one for one in rest] if sparse.issparse(matrix) else rest @ matrix.T
    return np.column_stack([-sum(others), *others])


class _Linear:
    """From all the weights, as one vector, to the logits, and back."""

    def __init__(self, design: Design) -> None:
        rows, self._classes, shared = design.shared.shape
        self._used = np.flatnonzero(np.bincount(design.terms.indices))
        self._terms, self._dense = design.terms[:, self._used], design.dense
        self._transposed = self._terms.T
        self._shared = design.shared.reshape(rows * self._classes, shared)
        self._own = (len(self._used) + self._dense.shape[1]) * self._classes
        self.size = self._own + shared

    def weights(self, point: np.ndarray) -> Weights:
        own, split = point[: self._own].reshape(-1, self._classes), len(self._used)
        return Weights(self._used, own[:split], own[split:], point[self._own :])

    def forth(self, point: np.ndarray) -> np.ndarray:
        _, terms, dense, shared = self.weights(point)
        common = (self._shared @ shared).reshape(-1, self._classes)
        return _times(self._terms, terms) + _times(self._dense, dense) + common

    def back(self, residuals: np.ndarray) -> np.ndarray:
        own = _times(self._transposed, residuals), _times(self._dense.T, residuals)
        return np.concatenate([*map(np.ravel, own), residuals.ravel() @ self._shared])

    def hessian(self, chances: np.ndarray) -> LinearOperator:
        chances, ones = np.ascontiguousarray(chances), np.ones((self._classes, 1))

        def times(direction: np.ndarray) -> np.ndarray:
            moved = chances * self.forth(direction)
            return direction + self.back(moved - chances * (moved @ ones))

        return LinearOperator((self.size, self.size), times, dtype=float)
