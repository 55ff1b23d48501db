"""How often something that has learned from the answers is wrong on the rows that have none.

Each answered item is scored by a model that has not seen its answer. The drawn ones among them
then stand for the rest.
"""

from collections.abc import Callable, Iterator
from math import nan
from typing import NamedTuple

import numpy as np
from scipy.special import betaincinv

from weakstrong.pool.fits import Fit
from weakstrong.pool.questions import OLD_DRAW
from weakstrong.pool.reviewer import Reviewer
from weakstrong.pool.sampling import draws
from weakstrong.pool.votes import NO_LABEL

FOLDS, FEWEST_DRAWS, DRAWS_FOR_ONE_FIGURE = 5, 10, 50
# From each item's label and weight, and the items not to learn from, to the labels of those.
Predict = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]


class Errors(NamedTuple):
    """Counts of rows, with a 95% range. `rows` are those that the draws could reach."""

    wrong: float
    low: float
    high: float
    rows: int
    draws: int  # that were answered
    skipped: int  # draws, which may hide an error each

    @property
    def is_rough(self) -> bool:
        """Whether `wrong` would mislead, and only the range should be shown."""
        hidden = self.skipped / max(self.draws, 1) * self.rows
        return self.draws < DRAWS_FOR_ONE_FIGURE or hidden > self.wrong / 4


def folds(method: Reviewer) -> Iterator[tuple[np.ndarray, Fit]]:
    """Some answered items, and the model that has learned every answer but theirs."""
    answered = np.array(list(method.answers), int)
    for fold in range(min(FOLDS, len(answered))):
        held = set(answered[fold::FOLDS].tolist())
        rest = tuple(lesson for lesson in method.lessons if lesson[0] not in held)
        yield answered[fold::FOLDS], method.fits.aside(rest)


def reachable(method: Reviewer, covered: np.ndarray | bool = True) -> np.ndarray:
    """For each row. `covered` leaves out those that joined the file after the draws."""
    votes = method.votes
    only_labelled = any(question.reason == OLD_DRAW for question in method.questions)
    return covered & ((votes.weak[:, 0] != NO_LABEL) | (not only_labelled))


def errors_unseen(method: Reviewer, wrong: np.ndarray, rows: np.ndarray) -> Errors | None:
    """Among those of `rows` that have no answer. `wrong` marks the answered rows that were missed.

    None if too few draws fell on these rows.
    """
    items, answered = method.votes.items, method.strong() != NO_LABEL
    size, missed = (np.bincount(items, marks) for marks in (rows, rows & answered & wrong))
    left = int((rows & ~answered).sum())
    sample = [draw for draw in draws(method) if size[draw.item]]
    skipped = np.array([draw.label < 0 for draw in sample], bool)
    counts = int(rows.sum()), int((~skipped).sum()), int(skipped.sum())
    if rows.any() and not left:
        return Errors(0, 0, 0, *counts)
    if (~skipped).sum() < FEWEST_DRAWS:
        return None

    places, drawn, _, chances, _, weights, _ = map(np.array, zip(*sample, strict=True))
    asked = items[[question.row for question in method.questions]]
    is_first = np.isin(np.arange(len(asked)), np.unique(asked, return_index=True)[1])

    def before_a_draw(by_item: np.ndarray) -> float:
        """The sum over the items that had been asked about, on average over the draws."""
        sums = np.append(0, np.cumsum(by_item[asked] * is_first))
        return float(np.average(sums[places], weights=weights))

    # A draw stands for the rows that were open then. Some of those have been answered since.
    population = size.sum() - before_a_draw(size)
    found_since = missed.sum() - before_a_draw(missed)
    passed_over = before_a_draw(np.bincount(items, rows & ~answered))

    rate, low, high = _rate(missed[drawn] / size[drawn], skipped, weights * size[drawn] / chances)
    ends = np.array([rate, low, high]) * population - found_since
    count, least, most = np.clip(ends + np.array([rate, 0, 1]) * passed_over, 0, left).tolist()
    return Errors(count, least, most, *counts)


def _rate(
    wrong: np.ndarray, skipped: np.ndarray, weights: np.ndarray
) -> tuple[float, float, float]:
    """Clopper and Pearson's interval, at the number of equal draws that these are worth.

    That is Kish's count, or fewer if the errors fell on heavy draws (Korn and Graubard, 1998).
    A skipped draw is right at the low end, and wrong at the high one.
    """
    weights = weights / weights.sum()
    errors, doubtful, count = weights @ wrong, weights @ skipped, 1 / (weights @ weights)
    if 0 < errors < 1 and (variance := weights**2 @ (wrong - errors) ** 2):
        count = min(count, errors * (1 - errors) / variance)
    right = 1 - errors - doubtful
    low = betaincinv(count * errors, count * (1 - errors) + 1, 0.025) if errors else 0.0
    high = betaincinv(count * (1 - right) + 1, count * right, 0.975) if right > 1e-9 else 1.0
    return errors / (1 - doubtful), low, high


def accuracy(
    method: Reviewer, predict: Predict, covered: np.ndarray | bool = True
) -> tuple[float, float, float]:
    """Of a classifier trained on the corrected labels, with a 95% interval. NaN if too early."""
    votes, strong, rows = method.votes, method.strong(), reachable(method, covered)
    wrong, first = np.zeros(len(strong), bool), votes.first_rows
    if errors_unseen(method, wrong, rows) is None or len(method.answers) < FEWEST_DRAWS:
        return nan, nan, nan
    for held, fit in folds(method):
        chances = method.fits.chances(fit)
        labels = method.overruling(chances).labels(chances, votes.given[first])
        sure, answered = chances[np.arange(len(labels)), labels], strong[first] != NO_LABEL
        labels, sure = np.where(answered, strong[first], labels), np.where(answered, 1, sure)
        labels[held] = predict(labels, sure, held)
        wrong |= np.isin(votes.items, held) & (labels[votes.items] != strong)
    unseen = errors_unseen(method, wrong, rows)
    assert unseen
    right = 1 - ((wrong & rows).sum() + np.array(unseen[:3])) / unseen.rows
    return right.item(0), right.item(2), right.item(1)
