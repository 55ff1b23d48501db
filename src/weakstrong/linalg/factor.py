"""The inverse of a Cholesky factor, grown by rows and never copied."""

import numpy as np

from weakstrong.linalg.memory import require_room

# Low panels waste little on the zeros above the diagonal; tall ones suit BLAS once it is large.
LOW_PANEL, TALL_PANEL = 64, 192
SMALL_FACTOR = 4000


class InverseFactor:
    """M = L⁻¹, where LLᵀ is the regularized kernel matrix of the labelled items.

    Holding the inverse turns triangular solves into matrix products, which BLAS does faster.
    Its condition number is that of L, which the regularization bounds.
    """

    def __init__(self) -> None:
        self.size = 0
        self._capacity = 0  # the last panel's rows are zero from `size` to here
        self._panels: list[np.ndarray] = []

    def solve(self, columns: np.ndarray) -> np.ndarray:
        """MᵀM·columns. Each panel is used twice while it is in the cache."""
        if not self.size:
            return columns
        given = np.zeros((columns.shape[1], self._capacity))  # BLAS is faster on them as rows
        given[:, : self.size] = columns.T
        solved = np.zeros_like(given)
        # NumPy's BLAS only: SciPy has its own, and the two sets of threads would starve each other.
        for panel in self._panels:
            end = panel.shape[1]
            solved[:, :end] += (given[:, :end] @ panel.T) @ panel
        return solved[:, : self.size].T

    def append(self, rows: np.ndarray) -> None:
        """Add rows of M, padded with zeros to the new size."""
        while len(rows):
            if self.size == self._capacity:
                require_room(self.size + 1)
                height = LOW_PANEL if self.size < SMALL_FACTOR else TALL_PANEL
                self._capacity += height
                self._panels.append(np.zeros((height, self._capacity)))
            free = self._panels[-1][self.size - self._capacity :]
            count = min(len(rows), len(free))
            self.size += count
            free[:count, : self.size] = rows[:count, : self.size]
            rows = rows[count:]
