"""Least squares in the primal, for dense rows. A label costs the number of columns squared."""

import numpy as np

from weakstrong.linalg.spaces import Batch, Columns, covariance_rows


class PrimalForm:
    """Holds w and A⁻¹, as in Algorithm 2. Its methods are those of `DualForm`."""

    def __init__(
        self, labelled: np.ndarray, weights: list[np.ndarray], inverse: np.ndarray
    ) -> None:
        self._weights, self._inverse = weights, inverse
        self._labelled, self._count = labelled, len(labelled)  # with room to grow

    def open(self, block: np.ndarray) -> list[np.ndarray]:
        self._block = block
        return self.predict(block)

    def predict(self, rows: np.ndarray) -> list[np.ndarray]:
        return [rows @ fit for fit in self._weights]

    def batch(self, positions: list[int]) -> Batch:
        first = positions[0]
        solved = self._inverse @ self._block[positions].T
        return Batch(positions, solved, covariance_rows(self._block[first:] @ solved, first))

    def dots(self, batch: Batch) -> Columns:
        """Only some routers ask for these, so they are not computed ahead."""
        if batch.dots is None:
            chosen = self._block[batch.positions].T
            batch.dots = Columns(self._labelled[: self._count] @ chosen, self._block @ chosen)
        return batch.dots

    def absorb(
        self, positions: list[int], whitening: np.ndarray, solved: np.ndarray, surprises: np.ndarray
    ) -> None:
        directions = whitening @ solved
        self._inverse -= directions.T @ directions
        self._weights = [
            fit + own @ directions for fit, own in zip(self._weights, surprises, strict=True)
        ]
        start, self._count = self._count, self._count + len(positions)
        if self._count > len(self._labelled):
            self._labelled = np.pad(self._labelled[:start], [(0, self._count), (0, 0)])
        self._labelled[start : self._count] = self._block[positions]

    def cheapest(self) -> "PrimalForm":
        return self
