"""The inverse of a Cholesky factor, grown by rows and never copied."""

import numpy as np
from scipy.linalg.blas import dgemm

from weakstrong.online.memory import require_room

# OpenBLAS multiplies without repacking its operands up to this many multiplications, which is a
# fifth faster at our sizes. So a small factor has low panels and takes a few columns at a time.
SMALL_PRODUCT = 1_000_000
LOW_PANEL, TALL_PANEL = 32, 192
SMALL_FACTOR = SMALL_PRODUCT // (LOW_PANEL * 8)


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
        width = 8 * min(SMALL_FACTOR // self._capacity, 8) or columns.shape[1]
        parts = []
        for start in range(0, columns.shape[1], width):
            given = np.zeros((self._capacity, min(width, columns.shape[1] - start)))
            given[: self.size] = columns[:, start : start + width]
            parts.append((given, np.zeros_like(given)))
        for panel in self._panels:
            end, transposed = panel.shape[1], panel.T
            for given, solved in parts:
                # Adds into `solved` in place; the transposes are BLAS's column-major views.
                half = (panel @ given[:end]).T
                dgemm(1.0, half, transposed, 1.0, solved[:end].T, trans_b=True, overwrite_c=True)
        return np.hstack([solved[: self.size] for _, solved in parts])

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
