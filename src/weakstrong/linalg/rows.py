"""The matrices that least squares takes."""

from typing import Any

import numpy as np
from scipy import sparse

from weakstrong.errors import InputError

Rows = Any  # a CSR array or a dense matrix

# Least squares adds 1 to sums of squares, and a float holds 16 digits.
LARGEST_SAFE = 3e6
DROWNING = 1000  # times a typical column's size
SCALE_THEM = "Scale the columns to a similar size, or leave out one such as a time or an id."


def as_matrix(X: Any) -> Rows:
    try:
        rows = (sparse.csr_array if sparse.issparse(X) else np.asarray)(X, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(f"The features must be a matrix of numbers: {error}") from None
    if rows.ndim != 2:
        raise InputError(f"The features need a row for each item, but have shape {rows.shape}.")
    if not np.isfinite(rows.data if sparse.issparse(rows) else rows).all():
        raise InputError("The features hold NaN or infinite values.")
    return rows


def as_rows(X: Any) -> Rows:
    """The matrix, unless it is on a scale at which least squares loses its digits."""
    rows = as_matrix(X)
    values = rows.data if sparse.issparse(rows) else rows
    if max(values.max(initial=0), -values.min(initial=0)) > LARGEST_SAFE:
        message = f"The features exceed {LARGEST_SAFE:,.0f}, a scale where the arithmetic fails."
        raise InputError(f"{message} {SCALE_THEM}")
    return rows


def drowning_column(rows: Rows) -> str | None:
    """A message, if one column is so large that distances between rows ignore the others."""
    ends = [rows.max(axis=0), -rows.min(axis=0)]
    sizes = np.max([end.toarray().ravel() if sparse.issparse(end) else end for end in ends], axis=0)
    if sizes.any() and sizes.max() > DROWNING * np.quantile(sizes[sizes > 0], 0.5, method="lower"):
        return (
            f"Column {sizes.argmax()} of the features (from 0) reaches {sizes.max():.3g}, a scale "
            f"that drowns the others. {SCALE_THEM}"
        )
    return None
