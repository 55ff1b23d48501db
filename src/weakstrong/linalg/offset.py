"""Least squares in which the targets of some rows are all off by one unknown amount.

That amount b is the weight of one more column, which is 1 in those rows and 0 in any row that is
predicted. A second fit, of that column itself, gives it exactly: the prediction is f − b·g, where
f and g are the fits of the targets and of the column. The two share all that is costly.
"""

import numpy as np

from weakstrong.linalg.blocks import LeastSquares, form_for
from weakstrong.linalg.kernels import Kernel
from weakstrong.linalg.rows import Rows


class OffsetLeastSquares(LeastSquares):
    """`variance` is the offset's before any row is seen."""

    def __init__(self, rows: Rows, kernel: Kernel, variance: float) -> None:
        super().__init__(form_for(rows, kernel, targets=2))
        self._evidence, self._precision, self._removed = 0.0, 1 / variance, 0.0

    @property
    def offset(self) -> float:
        return self._evidence / self._precision

    def remove(self, offset: float) -> None:
        """Take this much of an offset out of the margins, from now on."""
        self._removed = offset
        self.margins = self._without_offset(*self._fits)

    def open(self, block: Rows) -> None:
        super().open(block)
        self.remove(self._removed)

    def predict(self, rows: Rows) -> np.ndarray:
        return self._without_offset(*self.form.predict(rows))

    def learn(self, position: int, label: float, weight: float, is_off: bool = False) -> None:
        shared = self._extend_factor(position, weight)
        of_label = self._move(0, position, label, *shared)
        of_column = self._move(1, position, is_off, *shared)
        self._evidence += of_column * of_label
        self._precision += of_column**2
        self.remove(self._removed)

    def _without_offset(self, f: np.ndarray, g: np.ndarray) -> np.ndarray:
        return f - self._removed * g if self._removed else f
