"""Two classes, however the caller writes them."""

from typing import Any

import numpy as np
from sklearn.utils.validation import column_or_1d

from weakstrong.errors import InputError

CODINGS = ({0, 1}, {-1, 1})  # False and True equal 0 and 1


def read_labels(labels: Any, count: int, source: str) -> np.ndarray:
    """One label for each of `count` rows, with none missing and at most two classes."""
    values = np.asarray(labels)
    if values.shape not in ((count,), (count, 1)):
        raise InputError(f"{source} must give {count} labels, one a row, not shape {values.shape}.")
    values = column_or_1d(values)
    if values.dtype == object:
        if not all(isinstance(value, str | int | float | np.generic) for value in values):
            raise InputError(f"{source} has a missing label.")
        if any(value != value for value in values):
            raise InputError(f"{source} has a missing label (NaN).")
        values = np.array(values.tolist())
    if values.dtype.kind == "f" and not np.isfinite(values).all():
        raise InputError(f"{source} has a missing label (NaN or infinity).")
    found = np.unique(values)
    if len(found) > 2 or (values.dtype.kind == "f" and (found % 1).any()):
        raise InputError(f"{source} must hold two classes at most, not {found[:5].tolist()}.")
    return values


def recode(answers: np.ndarray, weak: np.ndarray) -> np.ndarray:
    """The strong teacher's answers, written as the weak labels are."""
    given, known = set(np.unique(answers).tolist()), set(np.unique(weak).tolist())
    if all(any(found <= coding for coding in CODINGS) for found in (given, known)):
        (negative,) = known - {1} or given - {1} or {0}
        signed = weak.dtype.kind in "if" or negative == 0
        return np.where(answers == 1, 1, negative).astype(weak.dtype if signed else int)
    same_kind = (answers.dtype.kind in "US") == (weak.dtype.kind in "US")
    if len(given | known) > 2 or not same_kind:
        raise InputError(
            f"The strong teacher answered {sorted(given)}, but y_weak holds {sorted(known)}."
        )
    return answers
