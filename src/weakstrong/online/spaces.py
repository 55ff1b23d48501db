"""Inner products between the labelled items (the support) and the block of items in view."""

from typing import NamedTuple, Protocol

import numpy as np
from scipy import sparse

from weakstrong.online.inputs import Gram, Rows
from weakstrong.online.kernels import Kernel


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


class SparseLinearSpace:
    """Goes through the block's own terms, so no block-by-support matrix is ever formed."""

    def __init__(self, terms: int) -> None:
        self._support = sparse.csr_array((0, terms))
        self._column_of = np.zeros(terms, dtype=np.int32)

    def open(self, block: sparse.csr_array) -> None:
        self._rows = block
        # Number the block's distinct terms without sorting: the last write to each term wins.
        places = np.arange(block.nnz, dtype=np.int32)
        self._column_of[block.indices] = places
        terms = block.indices[self._column_of[block.indices] == places]
        self._column_of[terms] = places[: len(terms)]
        parts = (block.data, self._column_of[block.indices], block.indptr)
        self._block = sparse.csr_array(parts, shape=(block.shape[0], len(terms)))
        self._shared = self._support[:, terms]
        self._shared_by_term = self._shared.T

    def columns(self, positions: list[int]) -> tuple[Columns, Columns]:
        chosen = self._block[positions].T.toarray(order="C")
        dots = Columns(self._shared @ chosen, self._block @ chosen)
        return dots, dots

    def spread(self, weights: np.ndarray, start: int = 0) -> np.ndarray:
        return (self._block @ (self._shared_by_term @ weights))[start:]

    def keep(self, positions: list[int]) -> None:
        self._support = sparse.vstack([self._support, self._rows[positions]], format="csr")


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
        dots = Columns(self._dots[:, positions], self._own_dots.take(positions, 1))
        if self._kernel.name == "linear":
            return dots, dots
        return dots, Columns(self._values.take(positions, 1), self._own_values.take(positions, 1))

    def spread(self, weights: np.ndarray, start: int = 0) -> np.ndarray:
        return self._values[:, start:].T @ weights

    def keep(self, positions: list[int]) -> None:
        self._support_squares = np.concatenate([self._support_squares, self._squares[positions]])
        self._extend(positions)

    def _extend(self, positions: list[int]) -> None:
        rows = self._block[positions]
        stack = sparse.vstack if sparse.issparse(rows) else np.vstack
        self._support = rows if self._support is None else stack([self._support, rows])

    def _inner_products(self, block: Rows) -> tuple[np.ndarray, np.ndarray]:
        support = block[:0] if self._support is None else self._support
        if sparse.issparse(block):
            return (support @ block.T).toarray(), (block @ block.T).toarray()
        return support @ block.T, block @ block.T


class GramSpace(KernelSpace):
    """Looks the inner products up. A labelled item's row is read once, into stream order."""

    def __init__(self, kernel: Kernel, stream: Gram) -> None:
        super().__init__(kernel)
        # Only the pages that get written take memory.
        self._ahead = np.empty((len(stream.order), len(stream.order)))
        self._count = 0

    def _extend(self, positions: list[int]) -> None:
        block = self._block
        coming = block.order[block.stop :]
        for item in block.items[positions]:
            block.matrix[item].take(coming, out=self._ahead[self._count, block.stop :], mode="wrap")
            self._count += 1

    def _inner_products(self, block: Gram) -> tuple[np.ndarray, np.ndarray]:
        own = block.matrix[np.ix_(block.items, block.items)]
        return self._ahead[: self._count, block.start : block.stop], own
