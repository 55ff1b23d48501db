"""Estimates from the questions that were drawn with a known chance. They hold for any model.

Rows fall into cells, such as a group or an annotator's label. Each draw gives an unbiased table of
the share of all rows that are in each cell and of each class: what is known, plus the model's guess
for the rest, plus the drawn item's error over its chance. The tables are averaged. The model is one
that had seen only earlier questions, so it can make an estimate noisy, but never biased.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import stdtrit

from weakstrong.pool.fits import SPREAD_FROM, Fit, Lessons, refits
from weakstrong.pool.goals import UNIFORM_PART
from weakstrong.pool.questions import DRAWS, OLD_DRAW, WAITING, WEIGHTED
from weakstrong.pool.reviewer import Reviewer
from weakstrong.pool.votes import NO_LABEL


class Draw(NamedTuple):
    place: int  # among the questions
    item: int
    label: int
    chance: float
    reach: float  # the most that one row's error can move this draw's estimate of a share
    weight: float
    learned: int  # how many earlier answers its model has learned


class Estimates(NamedTuple):
    value: np.ndarray
    low: np.ndarray
    high: np.ndarray


def draws(method: Reviewer) -> list[Draw]:
    """Up to the first that still waits. Past it, the expert may have chosen which to answer."""
    votes, found = method.votes, []
    labelled = np.bincount(votes.items, votes.weak[:, 0] != NO_LABEL)
    left, labelled_left, answers, seen = len(votes.items), labelled.sum(), 0, set()
    points = _fits_used(len(method.lessons))
    for place, question in enumerate(method.questions):
        row, reason, chance, label = question
        if (item := int(votes.items[row])) not in seen:
            if reason in DRAWS:
                if label == WAITING:
                    break
                chance = labelled[item] / labelled_left if reason == OLD_DRAW else chance
                share = left / len(votes.items)
                reach = share / (UNIFORM_PART if reason == WEIGHTED else 1)
                # A draw tells more once the model has learned a little, and once few rows are left.
                weight = min((answers + 20) / 60, 1) / share
                learned = max(n for n in points if n <= answers)
                found.append(Draw(place, item, label, chance, reach, weight, learned))
            seen.add(item)
            left, labelled_left = left - votes.copies[item], labelled_left - labelled[item]
        answers += question.teaches
    return found


def _fits_used(answers: int) -> list[int]:
    """Late in a review the model changes slowly, and on resuming each fit must be made again."""
    return [n for place, n in enumerate(refits(answers)) if n < SPREAD_FROM or place % 6 == 0]


class Sampler:
    """`cells` is cells × items: the share of all rows that each item has in each cell."""

    def __init__(self, method: Reviewer, cells: sparse.csc_array) -> None:
        self._method, self._cells = method, cells
        votes = method.votes
        self._never_in_old_draws = np.bincount(votes.items, votes.weak[:, 0] != NO_LABEL) == 0
        self._outside_cells = cells[:, self._never_in_old_draws]
        self._past: dict[Lessons, tuple[Fit, np.ndarray, np.ndarray]] = {}
        self._asked_chances: dict[Lessons, tuple[list[int], np.ndarray]] = {}
        method.fits.listeners.append(self._note)

    def past_fit(self, learned: int) -> tuple[Fit, np.ndarray, np.ndarray]:
        """A fit, its table over all items, and its table over those with no weak label."""
        lessons = self._method.lessons[:learned]
        if lessons not in self._past:
            self._note(lessons, *self._method.fits.after(lessons))
        return self._past[lessons]

    def _note(self, lessons: Lessons, fit: Fit, chances: np.ndarray) -> None:
        if len(lessons) in _fits_used(len(lessons)) and lessons not in self._past:
            outside = self._outside_cells @ chances[self._never_in_old_draws]
            self._past[lessons] = fit, self._cells @ chances, outside

    def estimate(self, quantities: sparse.csr_array) -> Estimates:
        """Each quantity is a row of weights on the flattened table, with one class in each cell."""
        cells = self._cells.shape[0]
        classes = quantities.shape[1] // cells
        by_cell = sparse.kron(sparse.eye_array(cells), np.ones((classes, 1)), format="csr")
        most, least = quantities.maximum(0) @ by_cell, quantities.minimum(0) @ by_cell
        known, unknown = self._known(classes)
        floor, ceiling = (quantities @ known.ravel() + side @ unknown for side in (least, most))
        sample = draws(self._method)
        if sum(draw.label >= 0 for draw in sample) < 2:
            return Estimates(np.where(ceiling - floor < 1e-9, floor, np.nan), floor, ceiling)

        weights = np.array([draw.weight for draw in sample])
        weights /= weights.sum()
        mean, first, second, doubt = np.zeros((4, quantities.shape[0]))
        guessed = np.zeros((cells, classes))
        for weight, draw, (table, guess) in zip(
            weights, sample, self._tables(sample, classes), strict=True
        ):
            value = quantities @ table.ravel()
            mean += weight * value
            first += weight**2 * value
            second += weight**2 * value**2
            guessed += weight * guess
            if draw.label < 0:
                doubt += (weight / draw.chance * ((most - least) @ self._column(draw.item))) ** 2
        variance = np.maximum(second - 2 * mean * first + mean**2 * (weights @ weights), 0) + doubt
        # One more error, as large as any could be, stands for those too rare to have been drawn.
        unseen = (
            weights**2
            @ [draw.reach for draw in sample]
            * (most - least).max(axis=1).toarray().ravel()
        )
        half = unseen + stdtrit(len(sample) - 1, 0.975) * np.sqrt(variance + unseen**2)
        # A skipped item may be of any class, whatever the model guessed.
        certain = mean - quantities @ guessed.ravel()
        low, high = (certain + side @ guessed.sum(axis=1) for side in (least, most))
        return Estimates(*np.clip([mean, low - half, high + half], floor, ceiling))

    def _known(self, classes: int) -> tuple[np.ndarray, np.ndarray]:
        """The table of the answered items, and each cell's share that is not answered."""
        answers = self._method.answers
        known = self._cells[:, list(answers)] @ np.eye(classes)[list(answers.values())]
        return known, np.maximum(self._cells.sum(axis=1) - known.sum(axis=1), 0)

    def _tables(self, sample: list[Draw], classes: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Each draw's table, and the part of it that is a guess which no draw can correct."""
        method, questions = self._method, self._method.questions
        first_places: dict[int, int] = {}
        for place, question in enumerate(questions):
            first_places.setdefault(int(method.votes.items[question.row]), place)
        items, places = list(first_places), np.array(list(first_places.values()))
        labels = np.array([questions[place].label for place in places])
        columns = self._cells[:, items]

        def wide(table: np.ndarray) -> np.ndarray:
            return np.pad(table.astype(float), [(0, 0), (0, classes - table.shape[1])])

        for learned, group in groupby(sample, lambda draw: draw.learned):
            same_model = list(group)
            fit, totals, outside = self.past_fit(learned)
            start, end = places.searchsorted([same_model[0].place, same_model[-1].place + 1])
            chances = wide(self._chances_of(items[:end], fit))
            answered = labels[:end, None] >= 0
            errors = answered * ((labels[:end, None] == np.arange(classes)) - chances)
            guesses = ~answered * chances
            table = wide(totals) + columns[:, :start] @ errors[:start]
            guess = columns[:, :start] @ guesses[:start]
            due = {draw.place: draw for draw in same_model}
            for at in range(start, end):
                column = self._column(items[at])[:, None]
                if draw := due.get(places[at]):
                    beyond = wide(outside) if questions[draw.place].reason == OLD_DRAW else 0
                    scaled = column / draw.chance
                    yield table + scaled * errors[at], guess + scaled * guesses[at] + beyond
                table, guess = table + column * errors[at], guess + column * guesses[at]

    def _chances_of(self, items: list[int], fit: Fit) -> np.ndarray:
        """Remembered, since every table of estimates needs the same."""
        lessons = self._method.lessons[: fit.answers]
        if self._asked_chances.get(lessons, (None,))[0] != items:
            self._asked_chances[lessons] = items, self._method.fits.chances(fit, items)
        return self._asked_chances[lessons][1]

    def _column(self, item: int) -> np.ndarray:
        cells, column = self._cells, np.zeros(self._cells.shape[0])
        part = slice(*cells.indptr[item : item + 2])
        column[cells.indices[part]] = cells.data[part]
        return column
