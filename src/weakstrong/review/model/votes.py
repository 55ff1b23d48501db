"""The weak labels of a file: by row as they were given, and by item as votes."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from scipy import sparse

from weakstrong.errors import InputError

if TYPE_CHECKING:
    from weakstrong.review.model.crowd import Crowd

NO_LABEL = -1
MOST_CLASSES, MOST_ANNOTATORS = 250, 50
MOST_CELLS = 30_000_000  # rows × classes. The model keeps several such tables


@dataclass(frozen=True)
class Votes:
    """A label is a class's number, from 0. Rows with the same item are copies."""

    weak: np.ndarray  # rows × annotators, the main annotator first
    classes: int
    items: np.ndarray  # each row's item, from 0
    confidence: np.ndarray | None = None  # the main annotator's, on any scale; NaN for none
    poll: "Crowd | None" = None  # the votes whose consensus the main annotator is

    def __post_init__(self) -> None:
        rows, annotators = self.weak.shape
        for count, most, what in (
            (self.classes, MOST_CLASSES, "classes"),
            (annotators, MOST_ANNOTATORS, "weak annotators"),
            (rows * self.classes, MOST_CELLS, "rows times classes"),
        ):
            if count > most:
                raise InputError(f"There are {count:,} {what}, and the limit is {most:,}.")

    @cached_property
    def copies(self) -> np.ndarray:
        """How many rows each item has."""
        return np.bincount(self.items)

    @cached_property
    def first_rows(self) -> np.ndarray:
        return np.unique(self.items, return_index=True)[1]

    @cached_property
    def given(self) -> np.ndarray:
        """Each row's weak label: that of the first annotator who gave one."""
        return self.weak[np.arange(len(self.weak)), (self.weak != NO_LABEL).argmax(axis=1)]

    def shares(self, labels: np.ndarray, weights: np.ndarray | None = None) -> sparse.csr_array:
        """Items × classes: the part of an item's votes that each class has, or zeros."""
        rows = np.flatnonzero(labels != NO_LABEL)
        items = self.items[rows]
        values = (1 if weights is None else weights[rows]) / np.bincount(items)[items]
        places = items.astype(np.int32), labels[rows].astype(np.int32)
        return sparse.csr_array((values, places), (len(self.copies), self.classes))

    def take(self, rows: np.ndarray) -> "Votes":
        """These rows, in this order. Their items are numbered anew, by their first rows."""
        items, kept = pd.factorize(self.items[rows])
        sure = None if self.confidence is None else self.confidence[rows]
        return Votes(self.weak[rows], self.classes, items, sure, self.poll and self.poll.take(kept))

    def sureness(self) -> np.ndarray:
        """Each confidence's rank, from -1 to 1, among the rows with the same weak label.

        Only the order is trusted, and a number may mean one thing for each class.
        """
        groups = pd.Series(self.confidence, dtype=float).groupby(self.weak[:, 0])
        return ((2 * groups.rank() - 1) / groups.transform("count") - 1).fillna(0).to_numpy()
