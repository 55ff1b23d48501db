"""Which row the expert sees next, and the best label for every row."""

from collections.abc import Iterable
from math import ceil, inf
from typing import NamedTuple

import numpy as np

from weakstrong.errors import check_number
from weakstrong.pool.evidence import Evidence
from weakstrong.pool.fits import Fit, Fits, Lessons, in_use, refits
from weakstrong.pool.goals import GOALS, UNIFORM_PART, require_goal, spread
from weakstrong.pool.overruling import Overruling
from weakstrong.pool.questions import (
    GIVEN,
    PICKED,
    UNIFORM,
    WAITING,
    WEIGHTED,
    Question,
)
from weakstrong.pool.votes import NO_LABEL
from weakstrong.seeds import rng_for

RANDOM_SHARE = 0.125
# After so many equal answers, ask about an item that leans another way, and then about a sure one.
LONG_RUN, TOO_LONG_RUN = 5, 7


class Corrected(NamedTuple):
    """For each row."""

    labels: np.ndarray
    chances: np.ndarray  # that the expert would give that label


class Reviewer:
    """All that it does follows from `questions`, so any list of them can be taken up again.

    Copies are asked about once, and share the answer. Any row can be told, and told again. With
    `fewest_errors`, a correction need not spare a rare class.
    """

    def __init__(
        self,
        evidence: Evidence,
        goal: str = "labels",
        seed: int = 0,
        random_share: float = RANDOM_SHARE,
        fewest_errors: bool = False,
    ) -> None:
        require_goal(goal)
        self.votes, self.fits, self.goal = evidence.votes, Fits(evidence), goal
        self._caution, self.seed = evidence.recipe.caution, seed
        self.random_share = check_number("random_share", random_share, 1)
        self.fewest_errors = fewest_errors
        self._weak_votes = self.votes.shares(self.votes.given).toarray()
        self._ranked: tuple[Fit | None, np.ndarray] = None, np.empty(0)
        self.restart([])

    def restart(self, questions: Iterable[Question]) -> None:
        self.questions: list[Question] = []
        self.open = np.ones(len(self.votes.copies), dtype=bool)  # items that were never asked about
        self._places: dict[int, int] = {}  # by row
        self._lessons: Lessons | None = None
        self._asked = self._drawn = 0
        for question in questions:
            self.put(question)

    def propose(self) -> Question | None:
        """A new question, or None once no item is left. It changes nothing until it is `put`."""
        if not self.open.any():
            return None
        lessons = self.lessons
        fit, chances = self.fits.after(lessons[: in_use(len(lessons))])
        self.fits.work_on(lessons[: refits(len(lessons))[-1]])
        worth = self._worth(fit, chances)
        if GOALS[self.goal].worth is None:
            return self._draw(WEIGHTED, worth, UNIFORM_PART)
        if self._drawn < ceil(round(self.random_share * (self._asked + 1), 9)):
            return self._draw(UNIFORM, worth, 1)
        item = np.where(self.open, self._varied(worth, chances), -inf).argmax()
        return Question(int(self.votes.first_rows[item]), PICKED)

    def put(self, question: Question) -> None:
        self._places[question.row] = len(self.questions)
        self.questions.append(question)
        self.open[self.votes.items[question.row]] = False
        self._asked += question.reason in (PICKED, UNIFORM)
        self._drawn += question.reason == UNIFORM
        if question.label >= 0:
            self._lessons = None

    def question(self) -> Question | None:
        """The first that waits for its answer, or else a new one, which is put."""
        found = next((one for one in self.questions if one.label == WAITING), None)
        if not found and (found := self.propose()):
            self.put(found)
        return found

    def tell(self, row: int, label: int) -> None:
        """`label` may also be SKIPPED, or WAITING to take an answer back."""
        if row not in self._places and not self.open[item := self.votes.items[row]]:
            unanswered = (one.row for one in self.questions if one.label < 0)
            row = next((other for other in unanswered if self.votes.items[other] == item), row)
        if row not in self._places:
            self.put(Question(row, GIVEN))
        place = self._places[row]
        is_next = place == len(self.questions) - 1 and self.questions[place].label < 0
        self.questions[place] = told = self.questions[place]._replace(label=label)
        if (
            is_next and told.teaches and self._lessons is not None
        ):  # the usual case, and much quicker
            self._lessons += ((int(self.votes.items[row]), label),)
        else:
            self._lessons = None

    @property
    def answers(self) -> dict[int, int]:
        """The expert's label of each item that has one."""
        answered = [one for one in self.questions if one.label >= 0]
        items = self.votes.items[[one.row for one in answered]].tolist()
        return dict(zip(items, (one.label for one in answered), strict=True))

    @property
    def lessons(self) -> Lessons:
        """The answers from which the model learns."""
        if self._lessons is None:
            answered = [one for one in self.questions if one.teaches]
            items = self.votes.items[[one.row for one in answered]].tolist()
            self._lessons = tuple(zip(items, (one.label for one in answered), strict=True))
        return self._lessons

    def strong(self) -> np.ndarray:
        """Each row's label from the expert, or NO_LABEL. A copy with its own answer keeps it."""
        by_item = np.full(len(self.open), NO_LABEL)
        for item, label in self.answers.items():
            by_item[item] = label
        labels = by_item[self.votes.items]
        for question in self.questions:
            if question.label >= 0:
                labels[question.row] = question.label
        return labels

    def final(self) -> np.ndarray:
        """The expert's label, else the weak one. It is never the model's guess."""
        strong = self.strong()
        return np.where(strong == NO_LABEL, self.votes.given, strong)

    def chances(self) -> np.ndarray:
        """Items × classes, from the model that has learned every lesson."""
        return self.fits.after(self.lessons)[1]

    def corrected(self) -> Corrected:
        chances, strong = self.chances()[self.votes.items], self.strong()
        labels = self.overruling().labels(chances, self.votes.given)
        sure = chances[np.arange(len(labels)), labels].astype(float)
        answered = strong != NO_LABEL
        return Corrected(np.where(answered, strong, labels), np.where(answered, 1.0, sure))

    def overruling(self, chances: np.ndarray | None = None) -> Overruling:
        """The rule for today's model, or for one that gives these chances for all items."""
        chances, copies = self.chances() if chances is None else chances, self.votes.copies
        shares = None if self.fewest_errors else copies @ chances / copies.sum()
        return Overruling.after(len(self.lessons), self._caution, shares)

    def worth(self, chances: np.ndarray) -> np.ndarray:
        """Of each item as a question, were it one row."""
        goal = GOALS[self.goal]
        if goal.at_the_threshold:
            weak = self.votes.given[self.votes.first_rows]
            chances = self.overruling(chances).guarded(chances, weak)
        return goal.worth(chances, self._weak_votes) if goal.worth else spread(chances)

    def _worth(self, fit: Fit, chances: np.ndarray) -> np.ndarray:
        if self._ranked[0] is not fit:
            luck = rng_for(self.seed, "jitter", fit.answers).random(len(chances))
            jittered = 1 + GOALS[self.goal].jitter * luck
            self._ranked = fit, self.worth(chances) * self.votes.copies * jittered
        return self._ranked[1]

    def _varied(self, worth: np.ndarray, chances: np.ndarray) -> np.ndarray:
        """A long run of one answer invites rubber-stamping."""
        if sum(one.label == WAITING for one in self.questions[-LONG_RUN:]) > 2:
            return worth  # or a whole batch would be chosen to break one run
        last = [label for _, label in self.lessons[-TOO_LONG_RUN:]]
        if last[-LONG_RUN:] != last[-1:] * LONG_RUN or not last or last[-1] >= chances.shape[1]:
            return worth
        again = chances[:, last[-1]]
        if last == last[-1:] * TOO_LONG_RUN:
            return -again
        return np.where(again < 0.5, worth, -again)

    def _draw(self, reason: str, worth: np.ndarray, uniform_part: float) -> Question:
        rows = self.votes.copies * self.open
        chances = uniform_part * rows / rows.sum()
        if uniform_part < 1:
            chances += (1 - uniform_part) * worth * self.open / (worth @ self.open)
        steps = chances.cumsum()
        luck = rng_for(self.seed, "draw", len(self.questions)).random()
        item = steps.searchsorted(luck * steps[-1], side="right")
        return Question(int(self.votes.first_rows[item]), reason, float(chances[item]))
