"""Delgado-Chaves and others (2025): GPT-4o against reviewers, screening abstracts for a review."""

from pathlib import Path

import pandas as pd

from weakstrong.sources.items import Items, distinct
from weakstrong.sources.parsing import parsing, require_classes

WEAK, STRONG = "predicted_screening1", "screening1"


def read(path: Path) -> Items:
    """An id is the row's number, from 1."""
    with parsing(path):
        table = pd.read_excel(path, usecols=["Record", WEAK, STRONG], engine="openpyxl")
        require_classes(table, dict.fromkeys((WEAK, STRONG), (False, True)))
    return distinct(table.index + 1, table["Record"].fillna(""), table[WEAK], table[STRONG])
