"""The inverse of a Cholesky factor, grown by rows and never copied."""

import numpy as np
from scipy.linalg.blas import dgemm

from weakstrong.online.memory import require_room

PANEL_ROWS = 64


class InverseFactor:
    """M = L⁻¹, where LLᵀ is the regularized kernel matrix of the labelled items.

    Holding the inverse turns triangular solves into matrix products, which BLAS does faster.
    Its condition number is at most that of L, which the regularization bounds.
    """

    def __init__(self) -> None:
        self.size = 0
        self._panels: list[np.ndarray] = []

    def solve(self, columns: np.ndarray) -> np.ndarray:
        """MᵀM·columns. Each panel is used twice while it is in the cache."""
        columns = np.ascontiguousarray(columns)
        solved = np.zeros_like(columns)
        for number, whole in enumerate(self._panels):
            end = min(whole.shape[1], self.size)
            panel = whole[: end - number * PANEL_ROWS, :end]
            half = panel @ columns[:end]
            if end == whole.shape[1] and columns.shape[1] > 1:
                # Adds into `solved` in place; the transposes are BLAS's column-major views.
                dgemm(1.0, half.T, panel.T, 1.0, solved[:end].T, trans_b=True, overwrite_c=True)
            else:
                solved[:end] += panel.T @ half
        return solved

    def append(self, rows: np.ndarray) -> None:
        """Add rows of M, padded with zeros to the new size."""
        while len(rows):
            filled = self.size % PANEL_ROWS
            if not filled:
                require_room(self.size + 1)
                self._panels.append(np.zeros((PANEL_ROWS, self.size + PANEL_ROWS)))
            count = min(len(rows), PANEL_ROWS - filled)
            self.size += count
            self._panels[-1][filled : filled + count, : self.size] = rows[:count, : self.size]
            rows = rows[count:]
