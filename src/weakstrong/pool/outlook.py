"""How many corrected labels are still wrong, and what more answers would probably buy."""

from typing import NamedTuple

import numpy as np

from weakstrong.pool.goals import GOALS, UNIFORM_PART, spread
from weakstrong.pool.held_out import Errors, errors_unseen, folds, reachable
from weakstrong.pool.reviewer import Reviewer

STEADYING = 3
MORE = 100
LEARNING_RATE = 0.05


class Outlook(NamedTuple):
    """In rows. Only `left` rests on the draws alone."""

    left: Errors
    guess: float  # at the errors left in the whole file, which is steady enough to plan with
    next_hundred: float  # errors that so many more answers would remove


def outlook(method: Reviewer, covered: np.ndarray | bool = True) -> Outlook | None:
    """`covered` marks the rows that the draws could reach. None if there are too few draws."""
    wrong, foreseen = _held_out_errors(method)
    rows = reachable(method, covered)
    if (left := errors_unseen(method, wrong, rows)) is None:
        return None
    risks = np.bincount(method.votes.items, 1 - method.corrected().chances)
    # As if a few more errors had been foreseen and found, which steadies a small sample.
    factor = (wrong.sum() + STEADYING) / (foreseen + STEADYING)
    guess = float(np.clip(factor * risks.sum(), left.low, left.high if rows.all() else np.inf))
    gain = factor * _fixed_by_hand(method, risks) + _fixed_by_learning(method, guess)
    return Outlook(left, guess, min(gain, guess))


def _held_out_errors(method: Reviewer) -> tuple[np.ndarray, float]:
    """The rows that would be wrong but for their lessons, and how many the model foresees."""
    votes, strong, rule = method.votes, method.strong(), method.overruling()
    wrong, foreseen = np.zeros(len(strong), bool), 0.0
    taught = np.isin(votes.items, [item for item, _ in method.lessons])
    for held, fit in folds(method) if taught.any() else ():
        rows = np.flatnonzero(np.isin(votes.items, held) & taught)
        chances = method.fits.chances(fit, votes.items[rows].tolist())
        labels = rule.labels(chances, votes.given[rows])
        wrong[rows] = labels != strong[rows]
        foreseen += (1 - chances[np.arange(len(rows)), labels]).sum()
    return wrong, foreseen


def _fixed_by_hand(method: Reviewer, risks: np.ndarray) -> float:
    """The chances of error of the items that would be asked about, by today's model."""
    if len(risks := risks[method.open]) <= MORE:
        return float(risks.sum())
    chances, copies = method.chances(), method.votes.copies[method.open]
    at_random = np.average(risks, weights=copies)
    if GOALS[method.goal].worth is None:
        weighted = np.average(risks, weights=copies * spread(chances[method.open]))
        return float(MORE * (UNIFORM_PART * at_random + (1 - UNIFORM_PART) * weighted))
    top = np.argsort(-copies * method.worth(chances)[method.open])[:MORE]
    share = method.random_share
    return float(MORE * share * at_random + (1 - share) * risks[top].sum())


def _fixed_by_learning(method: Reviewer, errors: float) -> float:
    """The errors among unseen rows fall about as a small power of the answers."""
    answers = len(method.lessons)
    return errors * (1 - (answers / (answers + MORE)) ** LEARNING_RATE)
