"""Compiled products of sparse rows, term by term through an inverted index.

SciPy would build a dense table with a row for each term. For long documents that leaves the cache,
and costs more than the linear algebra that it serves.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import njit
from scipy import sparse

from weakstrong.linalg.spaces import Columns

Parts = tuple[np.ndarray, np.ndarray, np.ndarray]  # of a CSR matrix: indptr, indices, data


class InvertedIndex:
    """Of the `terms` that the block has."""

    def __init__(
        self, support: sparse.csr_array, block: sparse.csr_array, terms: np.ndarray
    ) -> None:
        self._sizes = support.shape[0], block.shape[0]
        place_of = np.full(block.shape[1], len(terms), np.uint32)  # the last is for all others
        place_of[terms] = np.arange(len(terms))
        known, own = (_parts(rows, place_of) for rows in (support, block))
        self._block, self._by_term = own, (_by_term(known, len(terms)), _by_term(own, len(terms)))

    def dots(self, positions: list[int]) -> Columns:
        products = [np.zeros((len(positions), size)) for size in self._sizes]
        for by_term, out in zip(self._by_term, products, strict=True):
            _add_dots(self._block, np.array(positions), by_term, out)
        return Columns(products[0].T, products[1].T)

    def spread(self, weights: np.ndarray) -> np.ndarray:
        out = np.zeros((self._sizes[1], *weights.shape[1:]))
        if weights.ndim == 1 or weights.shape[1] == 1:
            _add_one_spread(*self._by_term, weights.ravel(), out.ravel())
        else:
            _add_spread(*self._by_term, np.ascontiguousarray(weights), out)
        return out


def _compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    try:
        return njit(cache=True)(function)
    except RuntimeError:  # the install and the home folder are both read-only
        return njit(function)


def _parts(rows: sparse.csr_array, place_of: np.ndarray) -> Parts:
    # Unsigned, so that the compiled loops need not allow for negative indices.
    return rows.indptr.astype(np.uint32), place_of.take(rows.indices), rows.data


@_compiled
def _by_term(rows: Parts, count: int) -> Parts:
    """The transpose of the first `count` columns. One more column is left out."""
    starts, terms, values = rows
    free = np.zeros(count + 2, np.uint32)
    for term in terms:
        free[term + 1] += 1
    for term in range(count + 1):
        free[term + 1] += free[term]
    term_starts = free[:-1].copy()
    items, term_values = np.empty(len(terms), np.uint32), np.empty(len(terms))
    for row in range(len(starts) - 1):
        for entry in range(starts[row], starts[row + 1]):
            posting = free[terms[entry]]
            items[posting], term_values[posting] = row, values[entry]
            free[terms[entry]] = posting + 1
    return term_starts, items, term_values


@_compiled
def _add_dots(rows: Parts, chosen: np.ndarray, by_term: Parts, out: np.ndarray) -> None:
    (starts, terms, values), (term_starts, items, term_values) = rows, by_term
    for slot, row in enumerate(chosen):
        target = out[slot]
        for entry in range(starts[row], starts[row + 1]):
            term, value = terms[entry], values[entry]
            for posting in range(term_starts[term], term_starts[term + 1]):
                target[items[posting]] += value * term_values[posting]


@_compiled
def _add_spread(support: Parts, block: Parts, weights: np.ndarray, out: np.ndarray) -> None:
    """out += block · supportᵀ · weights, holding one term's row of the inner product at a time."""
    (starts, items, values), (block_starts, block_items, block_values) = support, block
    width = weights.shape[1]
    total = np.empty(width)
    for term in range(len(starts) - 1):
        if starts[term] == starts[term + 1]:
            continue
        total[:] = 0.0
        for posting in range(starts[term], starts[term + 1]):
            item, value = items[posting], values[posting]
            for column in range(width):
                total[column] += value * weights[item, column]
        for posting in range(block_starts[term], block_starts[term + 1]):
            item, value = block_items[posting], block_values[posting]
            for column in range(width):
                out[item, column] += value * total[column]


@_compiled
def _add_one_spread(support: Parts, block: Parts, weights: np.ndarray, out: np.ndarray) -> None:
    """The same for one column, where a loop over the columns would be most of the cost."""
    (starts, items, values), (block_starts, block_items, block_values) = support, block
    for term in range(len(starts) - 1):
        total = 0.0
        for posting in range(starts[term], starts[term + 1]):
            total += values[posting] * weights[items[posting]]
        for posting in range(block_starts[term], block_starts[term + 1]):
            out[block_items[posting]] += block_values[posting] * total
