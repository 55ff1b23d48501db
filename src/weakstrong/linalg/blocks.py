"""Exact weighted least squares, one block of the stream at a time.

A weight w on an item is noise 1/w in Gaussian-process regression. Learning a label moves every
margin of the block by that item's posterior covariance with it. Those covariances are the whole
cost, so they are computed together for the items likely to be queried. That guess changes the
speed only: every margin in `margins` is exact after every label.

Postponing more of that work would mean asking for labels on speculation, which a live annotator
cannot allow. Compiled loops saved a quarter of the time at most, and are not worth a dependency.
"""

from collections.abc import Iterable
from math import sqrt

import numpy as np
from scipy import sparse
from scipy.linalg.lapack import dtrtri

from weakstrong.linalg.dual import DualForm
from weakstrong.linalg.kernels import Kernel
from weakstrong.linalg.primal import PrimalForm
from weakstrong.linalg.rows import Rows
from weakstrong.linalg.spaces import Batch, KernelSpace
from weakstrong.linalg.sparse_space import SparseLinearSpace

BATCH = 128


class LeastSquares:
    """`form` holds what the earlier blocks taught."""

    def __init__(self, form: DualForm | PrimalForm) -> None:
        self.form = form
        self.margins = np.empty(0)
        self._learned: list[int] = []

    def open(self, block: Rows) -> None:
        """Bring a block into view. Its items are then visited in order."""
        self.close()
        self._fits = self.form.open(block)
        self.margins = self._fits[0]
        size = len(self.margins)
        self._prepared: dict[int, tuple[Batch, int]] = {}
        self._updates = np.empty((min(size, 2 * BATCH), size))  # the block's Cholesky columns
        self._pivots: list[float] = []
        self._surprises: list[list[float]] = [[] for _ in self._fits]

    def predict(self, rows: Rows) -> np.ndarray:
        """The margins of any rows, as of the last `close`. It changes nothing."""
        return self.form.predict(rows)[0]

    def is_prepared(self, position: int) -> bool:
        return position in self._prepared

    def prepare(self, position: int, likely: Iterable[int] = ()) -> None:
        """Get ready to learn this item, and the later ones that are `likely` to be learned."""
        if position in self._prepared:
            return
        waiting = [other for other in likely if other not in self._prepared]
        batch = self.form.batch([position, *waiting[: BATCH - 1]])
        self._prepared.update((item, (batch, slot)) for slot, item in enumerate(batch.positions))

    def variance(self, position: int) -> float:
        """xᵀA⁻¹x for a prepared item."""
        batch, slot = self._prepared[position]
        explained = self._updates[: len(self._learned), position]
        return max(batch.covariance.item(slot, position) - float(explained @ explained), 0.0)

    def inner_products(self, position: int) -> tuple[np.ndarray, float]:
        """A prepared item's inner products with the labelled items, and with itself."""
        batch, slot = self._prepared[position]
        dots = self.form.dots(batch)
        in_block = dots.block[:, slot]
        labelled = np.concatenate([dots.support[:, slot], in_block.take(self._learned)])
        return labelled, in_block.item(position)

    def learn(self, position: int, label: float, weight: float) -> None:
        """Take a prepared item's label. The margins after `position` are then current."""
        self._move(0, position, label, *self._extend_factor(position, weight))

    def _move(
        self, target: int, position: int, label: float, update: np.ndarray, pivot: float
    ) -> float:
        """Correct one target's margins, and return how surprising its label was."""
        margins = self._fits[target][position:]
        surprise = (label - margins.item(0)) / pivot
        margins += surprise * update
        self._surprises[target].append(surprise)
        return surprise

    def _extend_factor(self, position: int, weight: float) -> tuple[np.ndarray, float]:
        """The item's column of the block's Cholesky factor, from itself on, and its pivot."""
        batch, slot = self._prepared[position]
        count = len(self._learned)
        if count == len(self._updates):
            self._updates = np.vstack([self._updates, self._updates])
        earlier, update = self._updates[:count, position:], self._updates[count, position:]
        np.subtract(batch.covariance[slot, position:], earlier[:, 0] @ earlier, out=update)
        pivot = sqrt(max(update.item(0), 0.0) + 1 / weight)
        update /= pivot
        self._learned.append(position)
        self._pivots.append(pivot)
        return update, pivot

    def close(self) -> None:
        """Hand the block's labels to the form, and change to the other one if it is now cheaper."""
        learned, self._learned = self._learned, []
        if not learned:
            return
        corner = np.tril(self._updates[: len(learned), learned].T)
        np.fill_diagonal(corner, self._pivots)
        whitening, _ = dtrtri(corner, lower=True)
        prepared = (self._prepared[position] for position in learned)
        solved = np.array([batch.solved[:, slot] for batch, slot in prepared])
        self.form.absorb(learned, whitening, solved, np.array(self._surprises))
        self.form = self.form.cheapest()


# Wider dense rows start in the dual, and change to the primal once they have enough labels.
PRIMAL_FROM_THE_START = 128


def form_for(rows: Rows, kernel: Kernel, targets: int = 1) -> DualForm | PrimalForm:
    """Each of the `targets` gets a fit of its own, on the same rows with the same weights."""
    width = rows.shape[1]
    if kernel.name == "linear" and sparse.issparse(rows):
        return DualForm(SparseLinearSpace(width), targets)
    if kernel.name == "linear" and width <= PRIMAL_FROM_THE_START:
        return PrimalForm(np.empty((0, width)), [np.zeros(width)] * targets, np.eye(width))
    return DualForm(KernelSpace(kernel), targets)
