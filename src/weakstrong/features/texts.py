"""A caller's texts, checked."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from weakstrong.errors import InputError


def as_texts(given: Any) -> list[str]:
    """None and NaN are empty texts."""
    flat = getattr(given, "ndim", 1) == 1 and isinstance(given, Iterable)
    if isinstance(given, str | bytes) or not flat:
        raise InputError(f"The texts must be a list of strings, not {type(given).__name__}.")
    texts = list(given)
    for row, text in enumerate(texts):
        if not isinstance(text, str):
            if pd.isna(text) is not True:
                raise InputError(f"Text {row} is no string, but {type(text).__name__}.")
            texts[row] = ""
    return texts
