"""Least squares in the dual: a coefficient for each label. A label costs the count squared."""

import numpy as np

from weakstrong.linalg.factor import InverseFactor
from weakstrong.linalg.primal import PrimalForm
from weakstrong.linalg.rows import Rows
from weakstrong.linalg.spaces import Batch, Columns, Space, covariance_rows


class DualForm:
    def __init__(self, space: Space, targets: int) -> None:
        self._space = space
        self._factor = InverseFactor()
        self._coefficients = [np.empty(0)] * targets

    def open(self, block: Rows) -> list[np.ndarray]:
        """Bring a block into view, and return its margins for each target."""
        self._space.open(block)
        return [self._space.spread(fit) for fit in self._coefficients]

    def predict(self, rows: Rows) -> list[np.ndarray]:
        return [self._space.predict(rows, fit) for fit in self._coefficients]

    def batch(self, positions: list[int]) -> Batch:
        first = positions[0]
        dots, values = self._space.columns(positions)
        solved = self._factor.solve(values.support)
        covariance = values.block[first:] - self._space.spread(solved, first)
        return Batch(positions, solved, covariance_rows(covariance, first), dots)

    def dots(self, batch: Batch) -> Columns:
        assert batch.dots is not None
        return batch.dots

    def absorb(
        self, positions: list[int], whitening: np.ndarray, solved: np.ndarray, surprises: np.ndarray
    ) -> None:
        """Learn these items of the block. `whitening` inverts the factor of their covariance.

        `surprises` has a row for each target.
        """
        rows = np.hstack([-whitening @ solved, whitening])
        self._factor.append(rows)
        self._coefficients = [
            np.concatenate([fit, np.zeros(len(positions))]) + own @ rows
            for fit, own in zip(self._coefficients, surprises, strict=True)
        ]
        self._space.keep(positions)

    def cheapest(self) -> "DualForm | PrimalForm":
        """The primal form costs less from about as many labels as there are columns."""
        rows = self._space.plain_rows()
        if rows is None or len(rows) < rows.shape[1]:
            return self
        inverse = np.eye(rows.shape[1]) - rows.T @ self._factor.solve(rows)
        weights = [fit @ rows for fit in self._coefficients]
        return PrimalForm(rows, weights, (inverse + inverse.T) / 2)
