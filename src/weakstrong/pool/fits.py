"""The model after a number of answers. It depends on those answers alone, so a review resumes."""

from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from weakstrong.linalg.softmax import MOST_STEPS, Design, Weights, fit_softmax, newton_steps
from weakstrong.pool.evidence import Evidence

Lessons = tuple[tuple[int, int], ...]  # each: an item, and the expert's label
# From this many answers on, a fit is spread over the next ones, so that no wait is long.
SPREAD_FROM, SPREAD_OVER = 200, MOST_STEPS + 2


class Fit(NamedTuple):
    weights: Weights
    classes: (
        np.ndarray
    )  # of the weights' columns: the annotators', then those that the expert added
    answers: int


@cache
def refits(count: int) -> list[int]:
    """The numbers of answers, up to `count`, after which the model is fitted anew.

    >>> refits(45), refits(400)[-3:]
    ([0, 5, 10, 20, 30, 40], [346, 367, 389])
    """
    points = [0]
    while (later := points[-1] + max(5 if points[-1] < 10 else 10, points[-1] // 16)) <= count:
        points.append(later)
    return points


@cache
def in_use(count: int) -> int:
    """How many of `count` answers the model that chooses the next question has learned."""
    return max(n for n in refits(count) if n < SPREAD_FROM or n + SPREAD_OVER <= count)


class Fits:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._recent: OrderedDict[Lessons, tuple[Fit, np.ndarray]] = OrderedDict()
        self._under_way: tuple[Lessons, Iterator[None]] | None = None
        self.listeners: list[Callable[[Lessons, Fit, np.ndarray], None]] = []  # hear of each fit

    def after(self, lessons: Lessons) -> tuple[Fit, np.ndarray]:
        """The fit, and its chances for every item."""
        while lessons not in self._recent:
            self.work_on(lessons)
        self._recent.move_to_end(lessons)
        return self._recent[lessons]

    def work_on(self, lessons: Lessons) -> None:
        """Take one step towards that fit."""
        if lessons not in self._recent:
            steps = (
                self._under_way[1] if self._under_way and self._under_way[0] == lessons else None
            )
            # Forgotten during the step, since Ctrl-C would leave it broken.
            self._under_way, steps = None, steps or self._steps(lessons)
            next(steps)
            self._under_way = None if lessons in self._recent else (lessons, steps)

    def chances(self, fit: Fit, items: Sequence[int] | None = None) -> np.ndarray:
        """A column for each class up to the fit's last, with 0 for one that it has not met."""
        known = self._evidence.chances(fit.weights, None if items is None else np.array(items, int))
        if fit.classes[-1] < len(fit.classes):
            return known
        chances = np.zeros((len(known), fit.classes[-1] + 1), np.float32)
        chances[:, fit.classes] = known
        return chances

    def aside(self, lessons: Lessons) -> Fit:
        """A fit that is not remembered, and of which no listener hears."""
        design, targets, classes = self._problem(lessons)
        return Fit(fit_softmax(design, targets), classes, len(lessons))

    def _problem(self, lessons: Lessons) -> tuple[Design, np.ndarray, np.ndarray]:
        items, labels = np.array(lessons, int).reshape(-1, 2).T
        classes = np.union1d(np.arange(self._evidence.votes.classes), labels)
        targets = (labels[:, None] == classes).astype(np.float32)
        return self._evidence.design(items, len(classes)), targets, classes

    def _steps(self, lessons: Lessons) -> Iterator[None]:
        design, targets, classes = self._problem(lessons)
        for weights in newton_steps(design, targets):
            fit = Fit(weights, classes, len(lessons))
            yield
        chances = self.chances(fit)
        for listener in self.listeners:
            listener(lessons, fit, chances)
        self._recent[lessons] = fit, chances
        if len(self._recent) > 3:
            self._recent.popitem(last=False)
        yield
