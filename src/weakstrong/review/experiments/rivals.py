"""Other ways to spend the expert's answers. Each yields every item's label, budget by budget."""

from collections.abc import Callable, Iterator
from dataclasses import astuple
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.metrics import pairwise_distances_chunked

from weakstrong.features.words import unit_rows
from weakstrong.linalg.views import Views
from weakstrong.review.model.crowd import Crowd, crowd_of
from weakstrong.review.model.votes import NO_LABEL, Votes
from weakstrong.seeds import rng_for
from weakstrong.teachers.balls import BLOCK_MB, OPEN, WeakSample


class Setting(NamedTuple):
    views: Views
    votes: Votes
    budgets: list[int]  # rising
    ask: Callable[[np.ndarray], np.ndarray]  # from items to the expert's labels
    seed: int
    memory: dict  # what does not depend on the seed is kept here
    opinions: list[np.ndarray] | None = None  # those that our review has with this seed

    @property
    def weak(self) -> np.ndarray:
        return self.votes.given[self.votes.first_rows]

    @property
    def overlapping(self) -> Crowd | None:
        """The votes, if some item has several."""
        crowd = crowd_of(self.votes)
        return crowd if crowd and crowd.counts.sum(axis=1).max() > 1 else None

    @property
    def shuffled(self) -> np.ndarray:
        return rng_for(self.seed, "order").permutation(len(self.votes.copies))

    def checked(self, labels: np.ndarray, first: np.ndarray) -> Iterator[np.ndarray]:
        """The expert checks the items with the lowest `first`. Ties fall at random."""
        order = self.shuffled[np.argsort(first[self.shuffled], kind="stable")]
        for budget in self.budgets:
            mended = labels.copy()
            mended[order[:budget]] = self.ask(order[:budget])
            yield mended


def random(setting: Setting) -> Iterator[np.ndarray]:
    yield from setting.checked(setting.weak, np.zeros(len(setting.weak)))


def commonest_class(setting: Setting) -> Iterator[np.ndarray]:
    """Where one class is rare, never choosing it removes many errors, and is of no use."""
    weak = setting.weak
    always = np.full(len(weak), np.bincount(weak[weak != NO_LABEL]).argmax())
    yield from setting.checked(always, np.zeros(len(weak)))


def lowest_confidence(setting: Setting) -> Iterator[np.ndarray]:
    if (confidence := setting.votes.confidence) is not None:
        yield from setting.checked(setting.weak, confidence[setting.votes.first_rows])


def majority(setting: Setting) -> Iterator[np.ndarray]:
    """The closest votes are checked first. A tie goes to the main annotator."""
    if crowd := setting.overlapping:
        counts = crowd.counts + 0.01 * setting.votes.shares(setting.votes.given).toarray()
        yield from setting.checked(
            counts.argmax(axis=1), counts.max(axis=1) / (counts.sum(axis=1) + 1e-9)
        )


class Converged(Crowd):
    """Dawid and Skene's model as they gave it."""

    shrinkage, steps = 1e-6, 100


class StoppedEarly(Converged):
    """Where annotators err together, it is better near its start. crowd-kit stops about here."""

    steps = 2


def dawid_skene(setting: Setting, fit: type[Crowd] = Converged) -> Iterator[np.ndarray]:
    """The least sure items are checked first."""
    if crowd := setting.overlapping:
        logs = fit(*astuple(crowd)).log_posterior
        yield from setting.checked(logs.argmax(axis=1), logs.max(axis=1))


def urner(setting: Setting) -> Iterator[np.ndarray]:
    """Each item gets its ball's majority, and the most mixed balls are checked first.

    The paper has two classes. With more, the radius is chosen for the commonest against the rest.
    """
    if "balls" not in setting.memory:
        X, weak = unit_rows(setting.views.joined()), setting.weak
        # An empty row is at distance 1 from every text, and would vote in every ball.
        voters = np.flatnonzero((weak != NO_LABEL) & (abs(X).sum(axis=1) > 0))
        commonest = weak[voters] == np.bincount(weak[voters]).argmax()
        if sparse.issparse(X) and setting.views.vectors.shape[1]:
            X = _with_few_columns(setting.views)
        radius = OPEN * WeakSample(X[voters], commonest).choose_radius()
        cast = setting.votes.shares(setting.votes.given)[voters].toarray()
        blocks = pairwise_distances_chunked(X, X[voters], working_memory=4 * BLOCK_MB)
        setting.memory["balls"] = np.vstack([(block < radius) @ cast for block in blocks])
    counts = setting.memory["balls"]
    total = counts.sum(axis=1)
    labels = np.where(total > 0, counts.argmax(axis=1), setting.weak)
    yield from setting.checked(labels, counts.max(axis=1) / (total + 1e-3))


def _with_few_columns(views: Views) -> np.ndarray:
    """Balls need only near neighbours, which the topics and the embeddings find far sooner."""
    return unit_rows(np.hstack([views.topics, views.vectors]))
