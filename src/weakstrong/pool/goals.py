"""What a review is for. A new goal is a function and a line in GOALS."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from weakstrong.errors import InputError

# From the chances and the weak votes, both items × classes, to each item's worth as a question.
Worth = Callable[[np.ndarray, np.ndarray], np.ndarray]
UNIFORM_PART = 0.4  # of a weighted draw's chance. It bounds the harm that a bad model can do


class Goal(NamedTuple):
    worth: Worth | None  # None: every question is a weighted draw
    jitter: float = 0.0  # keeps a batch from being near copies of one item
    at_the_threshold: bool = False  # whether `worth` gets the chances that decide a correction


def unsure(chances: np.ndarray, votes: np.ndarray) -> np.ndarray:
    return 1 - chances.max(axis=1)


def likely_wrong(chances: np.ndarray, votes: np.ndarray) -> np.ndarray:
    """An item with no weak label has no error to find, and comes last."""
    return votes.sum(axis=1) - (votes * chances[:, : votes.shape[1]]).sum(axis=1)


def spread(chances: np.ndarray) -> np.ndarray:
    """If the model is right, drawing in proportion to this gives the least variance."""
    return np.sqrt(np.maximum(1 - np.square(chances).sum(axis=1, dtype=float), 1e-9))


GOALS = {
    "labels": Goal(unsure, 0.3, at_the_threshold=True),
    "errors": Goal(likely_wrong),
    "estimate": Goal(None),
}


def require_goal(goal: str) -> None:
    if not isinstance(goal, str) or goal not in GOALS:
        raise InputError(f"The goal must be one of {', '.join(GOALS)}, not {goal!r}.")
