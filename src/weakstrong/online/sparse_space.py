"""Linear inner products of sparse rows, without ever forming a block-by-support matrix."""

import numpy as np
from scipy import sparse

from weakstrong.online.spaces import Columns

# A dense terms-by-items table with more entries than this no longer stays in the cache.
CACHED_ENTRIES = 500_000


class SparseLinearSpace:
    """Works in the block's own terms, which are few even where the dictionary is huge."""

    def __init__(self, terms: int) -> None:
        self._support = sparse.csr_array((0, terms))
        self._column_of = np.zeros(terms, dtype=np.int32)

    def open(self, block: sparse.csr_array) -> None:
        self._rows = block
        used = np.zeros(block.shape[1], dtype=bool)
        used[block.indices] = True
        terms = np.flatnonzero(used)
        self._column_of[terms] = np.arange(len(terms))
        parts = (block.data, self._column_of[block.indices], block.indptr)
        self._block = sparse.csr_array(parts, shape=(block.shape[0], len(terms)))
        self._shared = self._support[:, terms]
        self._spread_factors = self._block, self._shared.T
        self._many_terms = 64 * len(terms) > CACHED_ENTRIES
        if self._many_terms:
            # Term by term, memory is read in sequence, and terms new to the support drop out.
            self._by_term = self._shared.T.tocsr(), self._block.T.tocsr()
            known = np.flatnonzero(np.diff(self._by_term[0].indptr))
            self._spread_factors = self._by_term[1][known].T, self._by_term[0][known]

    def columns(self, positions: list[int]) -> tuple[Columns, Columns]:
        if self._many_terms:
            rows = self._block[positions]
            dots = Columns(*((rows @ others).toarray().T for others in self._by_term))
            return dots, dots
        entries, lengths = self._entries(positions)
        chosen = np.zeros((self._block.shape[1], len(positions)))
        slots = np.arange(len(positions)).repeat(lengths)
        np.add.at(chosen, (self._block.indices[entries], slots), self._block.data[entries])
        dots = Columns(self._shared @ chosen, self._block @ chosen)
        return dots, dots

    def spread(self, weights: np.ndarray, start: int = 0) -> np.ndarray:
        block, support_by_term = self._spread_factors
        return (block @ (support_by_term @ weights))[start:]

    def keep(self, positions: list[int]) -> None:
        old, new = self._support, self._rows
        entries, lengths = self._entries(positions)
        parts = (
            np.concatenate([old.data, new.data[entries]]),
            np.concatenate([old.indices, new.indices[entries]], dtype=np.int32),
            np.concatenate([old.indptr, old.nnz + lengths.cumsum()], dtype=np.int32),
        )
        self._support = sparse.csr_array(parts, shape=(len(parts[2]) - 1, old.shape[1]))

    def _entries(self, positions: list[int]) -> tuple[np.ndarray, np.ndarray]:
        """Where these rows' values lie, and how many each has. Quicker than SciPy's indexing."""
        starts = self._rows.indptr[:-1][positions]
        lengths = self._rows.indptr[1:][positions] - starts
        return np.arange(lengths.sum()) + (starts + lengths - lengths.cumsum()).repeat(
            lengths
        ), lengths
