"""Data sets as a review takes them: any number of classes and of weak annotators."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import pandas as pd

from weakstrong.linalg.rows import Rows
from weakstrong.sources.items import Items
from weakstrong.sources.parsing import parsing, read_labelled

LONGEST_TEXT = 100_000  # characters. All texts are in memory at once


@dataclass(frozen=True)
class Pool:
    """Labels are numbers of classes, from 0, or -1 for none. The annotators' classes come first."""

    texts: list[str] | None
    features: Rows | None
    weak: np.ndarray  # rows × annotators, the main one first
    gold: np.ndarray
    confidence: np.ndarray | None = None
    items: np.ndarray | None = None  # where something other than the content tells copies apart
    data: pd.DataFrame = field(default_factory=pd.DataFrame)  # columns to group or regress by
    # A line for each vote: `row`, `annotator` and `label`. Their consensus then replaces `weak`.
    votes: pd.DataFrame | None = None


def from_items(items: Items) -> Pool:
    weak, gold = np.asarray(items.weak, int)[:, None], np.asarray(items.strong, int)
    sure = None if items.confidence is None else np.asarray(items.confidence, float)
    if hasattr(items.content, "ndim") and items.content.ndim == 2:
        return Pool(None, items.content, weak, gold, sure)
    return Pool([text[:LONGEST_TEXT] for text in items.content], None, weak, gold, sure)


def with_votes(items: Items, ids: pd.Series, annotators: pd.Series, labels: pd.Series) -> Pool:
    """The columns are by vote. A vote on no item is left out."""
    rows = pd.Index(items.ids).get_indexer(ids)
    votes = pd.DataFrame({"row": rows, "annotator": annotators, "label": labels.astype(int)})
    return replace(from_items(items), votes=votes[rows >= 0].reset_index(drop=True))


def read(
    path: Path,
    text: str,
    gold: str,
    weak: Sequence[str],
    confidence: str | None = None,
    spellings: dict[str, str] | None = None,
    first_of_each_text: bool = False,
    others: Sequence[str] = (),
) -> Pool:
    """A weak label that is no gold class is no label. `spellings` are the gold classes' others."""
    table = read_labelled(path, [text, gold, *weak, *others, *filter(None, [confidence])], {})
    table = table.drop_duplicates(text) if first_of_each_text else table
    numbers, classes = pd.factorize(table[gold].replace(spellings or {}), sort=True)
    votes = np.column_stack([classes.get_indexer(table[name]) for name in weak])
    with parsing(path):
        sure = table[confidence].astype(float).to_numpy() if confidence else None
    return Pool(table[text].tolist(), None, votes, numbers, sure, data=table[list(others)])
