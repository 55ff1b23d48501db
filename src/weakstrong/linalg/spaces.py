"""Inner products between the labelled items (the support) and the block of items in view."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from scipy import sparse

from weakstrong.linalg.kernels import Kernel
from weakstrong.linalg.rows import Rows


class Columns(NamedTuple):
    """A column for each of some items of the block."""

    support: np.ndarray
    block: np.ndarray


class Space(Protocol):
    def open(self, block: Rows) -> None:
        """Bring a new block into view."""

    def columns(self, positions: list[int]) -> tuple[Columns, Columns]:
        """These items' plain inner products, and their kernel values."""

    def spread(self, weights: np.ndarray, start: int = 0) -> np.ndarray:
        """The kernel between the block from `start` on and the support, times `weights`."""

    def keep(self, positions: list[int]) -> None:
        """Add these items of the block to the support."""

    def predict(self, rows: Rows, weights: np.ndarray) -> np.ndarray:
        """The kernel between any rows and the support, times `weights`."""

    def plain_rows(self) -> np.ndarray | None:
        """The support, if it is dense and the kernel is the plain inner product."""


class KernelSpace:
    """Holds the kernel between the support and the block, for any kernel and any rows."""

    def __init__(self, kernel: Kernel) -> None:
        self._kernel = kernel
        self._support: Rows = None
        self._support_squares = np.empty(0)

    def open(self, block: Rows) -> None:
        self._block = block
        self._dots, self._own_dots = self._inner_products(block)
        self._squares = self._own_dots.diagonal()
        self._values = self._kernel(self._dots, self._support_squares[:, None], self._squares)
        self._own_values = self._kernel(self._own_dots, self._squares[:, None], self._squares)

    def columns(self, positions: list[int]) -> tuple[Columns, Columns]:
        dots = Columns(self._dots.take(positions, 1), self._own_dots.take(positions, 1))
        if self._kernel.name == "linear":
            return dots, dots
        return dots, Columns(self._values.take(positions, 1), self._own_values.take(positions, 1))

    def spread(self, weights: np.ndarray, start: int = 0) -> np.ndarray:
        return self._values[:, start:].T @ weights

    def keep(self, positions: list[int]) -> None:
        self._support_squares = np.concatenate([self._support_squares, self._squares[positions]])
        rows = self._block[positions]
        stack = sparse.vstack if sparse.issparse(rows) else np.vstack
        self._support = rows if self._support is None else stack([self._support, rows])

    def predict(self, rows: Rows, weights: np.ndarray) -> np.ndarray:
        dots, own = self._inner_products(rows)
        return weights @ self._kernel(dots, self._support_squares[:, None], own.diagonal())

    def plain_rows(self) -> np.ndarray | None:
        is_plain = self._kernel.name == "linear" and not sparse.issparse(self._support)
        return self._support if is_plain else None

    def _inner_products(self, block: Rows) -> tuple[np.ndarray, np.ndarray]:
        support = block[:0] if self._support is None else self._support
        if sparse.issparse(block):
            return (support @ block.T).toarray(), (block @ block.T).toarray()
        return support @ block.T, block @ block.T


@dataclass
class Batch:
    positions: list[int]  # in the block, rising
    solved: np.ndarray  # the form's inverse matrix times each item's column
    covariance: np.ndarray  # with the block from the first item on, given the earlier blocks
    dots: Columns | None = None


def covariance_rows(from_first: np.ndarray, first: int) -> np.ndarray:
    """A row for each item of a batch, and a column for each of the whole block."""
    rows = np.zeros((from_first.shape[1], first + len(from_first)))
    rows[:, first:] = from_first.T
    return rows
