"""Delgado-Chaves and others (2025): GPT-4o against reviewers, screening abstracts for a review."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from weakstrong.sources.items import Items, distinct
from weakstrong.sources.parsing import parsing, require_classes
from weakstrong.sources.pools import Pool, from_items

WEAK, STRONG = "predicted_screening1", "screening1"
# The model says yes where it finds all of these met.
CRITERIA = [f"{name}_scr1" for name in ("Disease", "Treatment", "Human", "Genetic", "Results")]


def read(path: Path) -> Items:
    """An id is the row's number, from 1. The confidence is the criteria's distance from the cut."""
    table = _table(path)
    confidence = (table[CRITERIA].sum(axis=1) - (len(CRITERIA) - 0.5)).abs()
    texts = table["Record"].fillna("")
    return distinct(table.index + 1, texts, table[WEAK], table[STRONG], confidence)


def read_pool(path: Path) -> Pool:
    """Each criterion is one more weak column."""
    items = read(path)
    weak = _table(path)[[WEAK, *CRITERIA]].loc[pd.Index(items.ids) - 1].to_numpy(int)
    return replace(from_items(items), weak=weak, confidence=None)


def _table(path: Path) -> pd.DataFrame:
    labels = [WEAK, STRONG, *CRITERIA]
    with parsing(path):
        table = pd.read_excel(path, usecols=["Record", *labels], engine="openpyxl")
        require_classes(table, dict.fromkeys(labels, (False, True)))
    return table
