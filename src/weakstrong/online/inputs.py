"""Checks on the rows, labels and numbers that callers hand to the learners."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from scipy import sparse

from weakstrong.errors import InputError


@dataclass(frozen=True)
class Gram:
    """A stream given as inner products: its item i is row `order[i]` of `matrix`."""

    matrix: np.ndarray  # may be a memory map that many runs share
    order: np.ndarray
    start: int = 0  # a slice keeps the whole order, and marks its own part of it
    stop: int | None = None

    @property
    def items(self) -> np.ndarray:
        return self.order[self.start : self.stop]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.items), len(self.matrix)

    def __getitem__(self, part: slice) -> "Gram":
        start, stop, _ = part.indices(len(self.items))
        return Gram(self.matrix, self.order, self.start + start, self.start + stop)


Rows = Any  # a CSR array, a dense matrix or a Gram


def as_rows(X: Any) -> Rows:
    if isinstance(X, Gram):
        return X
    try:
        rows = (sparse.csr_array if sparse.issparse(X) else np.asarray)(X, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(f"The features must be a matrix of numbers: {error}") from None
    if rows.ndim != 2:
        raise InputError(f"The features need a row for each item, but have shape {rows.shape}.")
    if not np.isfinite(rows.data if sparse.issparse(rows) else rows).all():
        raise InputError("The features hold NaN or infinite values.")
    return rows


def as_sign(label: Any) -> int:
    """A label given as 0/1, -1/+1 or a boolean, as -1 or +1."""
    if label == 1:
        return 1
    if label in (0, -1):
        return -1
    raise InputError(f"A label must be 0/1, -1/+1 or a boolean, not {label!r}.")


def as_signs(labels: Any, count: int) -> np.ndarray:
    given = np.asarray(labels)
    if given.shape != (count,):
        raise InputError(f"There are {count} rows, but the labels have shape {given.shape}.")
    values = set(given.tolist())
    for value in values:
        as_sign(value)
    if {0, -1} <= values:
        raise InputError("The labels mix 0 and -1. Use 0/1, -1/+1 or booleans, one kind only.")
    return np.where(given == 1, 1, -1)


def check_number(name: str, value: Any, high: float = math.inf, zero: bool = True) -> float:
    """`value` as a float, if it is finite and between 0 and `high`."""
    if isinstance(value, Real):
        number = float(value)
        if math.isfinite(number) and 0 <= number <= high and (zero or number > 0):
            return number
    limits = ("at least 0" if zero else "above 0") + (f" and at most {high:g}" * (high < math.inf))
    raise InputError(f"{name} must be a number {limits}, not {value!r}.")
