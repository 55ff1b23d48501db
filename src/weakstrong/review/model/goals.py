"""What a review is for. A new goal is a function and a line in GOALS."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from weakstrong.errors import InputError
from weakstrong.review.model.overruling import Overruling
from weakstrong.review.model.votes import Votes

UNIFORM_PART = 0.5  # of a weighted draw's probability. It bounds the harm that a bad model can do
DEFAULT_GOAL = "both"


class Belief(NamedTuple):
    """What the model thinks of each item."""

    probabilities: np.ndarray  # items × classes
    rule: Overruling
    votes: Votes

    @property
    def weak(self) -> np.ndarray:
        return self.votes.given[self.votes.first_rows]


class Goal(NamedTuple):
    priority: Callable[[Belief], np.ndarray]  # of each item as a question, were it one row
    picks: bool  # the item of highest priority. Or else questions are drawn in proportion to it
    jitter: float = 0.0  # keeps a batch of picks from being near copies of one item


def worth_checking(belief: Belief) -> np.ndarray:
    """An answer near the threshold teaches most, and one on a wrong label mends an error."""
    nearness = 1 - belief.rule.guarded(belief.probabilities, belief.weak).max(axis=1)
    return nearness + np.sqrt(corrected_label_wrong(belief))


def weak_label_wrong(belief: Belief) -> np.ndarray:
    """An item with no weak label has no error to find, and comes last."""
    votes = belief.votes.shares(belief.votes.given).toarray()
    return votes.sum(axis=1) - (votes * belief.probabilities[:, : votes.shape[1]]).sum(axis=1)


def corrected_label_wrong(belief: Belief) -> np.ndarray:
    """Such an item has an error to mend, and adds most to an estimate's variance."""
    labels = belief.rule._replace(lead=0).labels(belief.probabilities, belief.weak)
    return (1 - belief.probabilities[np.arange(len(labels)), labels]) ** 2


def spread(belief: Belief) -> np.ndarray:
    """If the model is right, drawing in proportion to this gives the least variance."""
    return np.sqrt(np.maximum(1 - np.square(belief.probabilities).sum(axis=1), 0))


GOALS = {
    DEFAULT_GOAL: Goal(corrected_label_wrong, picks=False),
    "labels": Goal(worth_checking, picks=True, jitter=0.3),
    "errors": Goal(weak_label_wrong, picks=True),
    "estimate": Goal(spread, picks=False),
    "annotators": Goal(spread, picks=False),  # with an emphasis on where they differ
}


def require_goal(goal: str) -> None:
    if not isinstance(goal, str) or goal not in GOALS:
        raise InputError(f"The goal must be one of {', '.join(GOALS)}, not {goal!r}.")
