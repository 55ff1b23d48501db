"""Linear inner products of sparse rows, without ever forming a block-by-support matrix."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse

from weakstrong.linalg.spaces import Columns

# With more terms in a block than this, a dense table of them no longer stays in the cache.
FEW_TERMS = 8000
# Compiled loops give the same sums sooner, but Numba takes longer to load than one short pass.
FEW_ENTRIES = 1_000_000


class SparseLinearSpace:
    """Works in the block's own terms, which are few even where the dictionary is huge."""

    _entries_seen = 0  # by this process

    def __init__(self, terms: int) -> None:
        self._support = sparse.csr_array((0, terms))

    def open(self, block: sparse.csr_array) -> None:
        self._rows = block
        used = np.zeros(block.shape[1], dtype=bool)
        used[block.indices] = True
        terms = np.flatnonzero(used)
        SparseLinearSpace._entries_seen += block.nnz
        kind: Callable[..., Any] = _SparseTimesDense
        if len(terms) > FEW_TERMS or self._entries_seen > FEW_ENTRIES:
            from weakstrong.linalg.inverted_index import InvertedIndex

            kind = InvertedIndex
        self._products = kind(self._support, block, terms)

    def columns(self, positions: list[int]) -> tuple[Columns, Columns]:
        dots = self._products.dots(positions)
        return dots, dots

    def spread(self, weights: np.ndarray, start: int = 0) -> np.ndarray:
        return self._products.spread(weights)[start:]

    def predict(self, rows: sparse.csr_array, weights: np.ndarray) -> np.ndarray:
        return rows @ (self._support.T @ weights)

    def plain_rows(self) -> None:
        return None

    def keep(self, positions: list[int]) -> None:
        old, new = self._support, self._rows
        entries, lengths = _entries(new, positions)
        parts = (
            np.concatenate([old.data, new.data[entries]]),
            np.concatenate([old.indices, new.indices[entries]], dtype=np.int32),
            np.concatenate([old.indptr, old.nnz + lengths.cumsum()], dtype=np.int32),
        )
        self._support = sparse.csr_array(parts, shape=(len(parts[2]) - 1, old.shape[1]))


class _SparseTimesDense:
    def __init__(
        self, support: sparse.csr_array, block: sparse.csr_array, terms: np.ndarray
    ) -> None:
        self._support, self._block = support[:, terms], block[:, terms]
        self._support_by_term = self._support.T

    def dots(self, positions: list[int]) -> Columns:
        entries, lengths = _entries(self._block, positions)
        chosen = np.zeros((self._block.shape[1], len(positions)))
        slots = np.arange(len(positions)).repeat(lengths)
        np.add.at(chosen, (self._block.indices[entries], slots), self._block.data[entries])
        return Columns(self._support @ chosen, self._block @ chosen)

    def spread(self, weights: np.ndarray) -> np.ndarray:
        return self._block @ (self._support_by_term @ weights)


def _entries(rows: sparse.csr_array, positions: list[int]) -> tuple[np.ndarray, np.ndarray]:
    """Where these rows' values lie, and how many each has. Quicker than SciPy's indexing."""
    starts = rows.indptr[:-1][positions]
    lengths = rows.indptr[1:][positions] - starts
    return np.arange(lengths.sum()) + (starts + lengths - lengths.cumsum()).repeat(lengths), lengths
