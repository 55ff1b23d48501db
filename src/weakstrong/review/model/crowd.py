"""Votes by many annotators, weighed as in the model of Dawid and Skene (1979).

Each annotator has a confusion matrix, fitted by expectation-maximization. It is shrunk towards the
whole crowd's, so that a few votes make nobody an authority.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import log_softmax

from weakstrong.review.model.votes import NO_LABEL, Votes

TRUST = 0.5  # in the model's log-odds, which take annotators who err together for independent ones


@dataclass(frozen=True, eq=False)
class Crowd:
    """The arrays are by vote, and count from 0."""

    # The crowd's matrix counts as so many votes on each class, by each annotator.
    shrinkage: ClassVar[float] = 5.0
    steps: ClassVar[int] = 30

    items: np.ndarray
    annotators: np.ndarray
    labels: np.ndarray
    item_count: int
    classes: int

    @cached_property
    def kinds(self) -> tuple[np.ndarray, np.ndarray]:
        """The annotator and the label of each kind of vote that was cast."""
        return np.divmod(np.unique(self._codes), self.classes)

    @cached_property
    def cast(self) -> sparse.csr_array:
        """Items × kinds of vote."""
        kinds = np.unique(self._codes, return_inverse=True)[1]
        return _counts(self.items, kinds, (self.item_count, len(self.kinds[0])))

    @cached_property
    def counts(self) -> np.ndarray:
        """Items × classes: the votes for each."""
        return _counts(self.items, self.labels, (self.item_count, self.classes)).toarray()

    @cached_property
    def log_posterior(self) -> np.ndarray:
        """Items × classes, from the votes alone."""
        annotators, labels = self.kinds
        kinds, cast = np.arange(len(labels)), self.cast.T.tocsr()
        of_label = _counts(labels, kinds, (self.classes, len(kinds)))
        of_annotator = _counts(annotators, kinds, (annotators.max() + 1, len(kinds)))
        # As if the crowd had been right once on each class, and had guessed once.
        prior = np.eye(self.classes) + 1 / self.classes
        sizes = self.counts.sum(axis=1, keepdims=True)
        posterior = self.counts / np.maximum(sizes, 1)
        for _ in range(self.steps):
            seen = cast @ posterior  # kinds of vote × true classes
            pooled = of_label @ seen + prior
            pooled /= pooled.sum(axis=0)
            own = (of_annotator @ seen)[annotators]
            confusion = (seen + self.shrinkage * pooled[labels]) / (own + self.shrinkage)
            shares = posterior.sum(axis=0) + 1
            logs = log_softmax(np.log(shares) + self.cast @ np.log(confusion), axis=1)
            posterior = np.exp(logs) * (sizes > 0)
        return logs

    @cached_property
    def consensus(self) -> np.ndarray:
        """Each item's likeliest class, among those that somebody voted for."""
        shares = np.exp(self.log_posterior).mean(axis=0)
        logs = TRUST * self.log_posterior + (1 - TRUST) * np.log(shares)
        # Rounded, so that the order of the rows decides no tie.
        logs = np.where(self.counts > 0, logs.round(9), -np.inf)
        return np.where(self.counts.any(axis=1), logs.argmax(axis=1), NO_LABEL)

    def take(self, items: np.ndarray) -> "Crowd":
        """The votes on these items, which are numbered in this order."""
        places = pd.Index(items).get_indexer(self.items)
        kept = places >= 0
        return Crowd(
            places[kept], self.annotators[kept], self.labels[kept], len(items), self.classes
        )

    @property
    def _codes(self) -> np.ndarray:
        return self.annotators * self.classes + self.labels


def crowd_of(votes: Votes) -> Crowd | None:
    """Every vote, whether it came in a row or in a weak column. None for a lone annotator."""
    poll = votes.poll
    if votes.weak.shape[1] == 1 and (not poll or poll.classes == votes.classes):
        return poll  # which its consensus has fitted already
    columns = votes.weak[:, 1:] if poll else votes.weak
    rows, annotators = np.nonzero(columns != NO_LABEL)
    cast = np.column_stack([votes.items[rows], annotators, columns[rows, annotators]])
    if votes.copies.max() > 1:  # copies of an item are no further opinions
        cast = pd.DataFrame(cast).drop_duplicates().to_numpy()
    if poll:
        polled = [poll.items, columns.shape[1] + poll.annotators, poll.labels]
        cast = np.vstack([cast, np.column_stack(polled)])
    return Crowd(cast[:, 0], cast[:, 1], cast[:, 2], len(votes.copies), votes.classes)


def _counts(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    places = rows.astype(np.int32), columns.astype(np.int32)
    return sparse.csr_array((np.ones(len(rows)), places), shape)
