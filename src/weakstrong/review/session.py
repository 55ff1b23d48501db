"""Which item the expert sees next. That depends on the file and the standing answers alone."""

from collections import deque
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from weakstrong.online.inputs import Rows
from weakstrong.review.audit import ErrorRate, audit_order, audits_due, error_rate
from weakstrong.review.doubts import Doubts
from weakstrong.review.state import Answer, State
from weakstrong.review.warm_start import out_of_fold_margins

FOLDS = 5
QUICK_UNDOS = 20  # further back, the model is rebuilt from the answers
SIGNS = {"yes": 1, "no": -1, "skip": 0}


class Question(NamedTuple):
    item: int
    reason: str


class Session:
    """Stored answers are learned, never re-asked, so they hold even if the choice of items changes.

    `weak` is -1, +1, or 0 for a row without a weak label, which is scored but not shown.
    """

    def __init__(self, X: Rows, weak: np.ndarray, state: State, budget: int) -> None:
        self.weak, self.budget, self._state = weak, budget, state
        order = audit_order(len(weak))
        self._audit_order = order[weak[order] != 0]
        self._untaught = Doubts(X, weak, out_of_fold_margins(X, weak, order.argsort() % FOLDS))
        self.reload()

    @property
    def spent(self) -> int:
        """Skips are free."""
        return int(np.count_nonzero(self.strong))

    def question(self) -> Question | None:
        """None once the budget is spent or no row is left."""
        if self.spent >= self.budget or len(self.answers) >= len(self._audit_order):
            return None
        due = self._audit_order[: audits_due(len(self.answers) + 1)]
        if len(waiting := due[~self._seen[due]]):
            return Question(int(waiting[0]), "audit")
        doubt = -self.weak * self._models[-1].log_odds()
        return Question(
            int(np.where(self._seen | (self.weak == 0), -np.inf, doubt).argmax()), "doubt"
        )

    def answer(self, question: Question, answer: str) -> None:
        entry = Answer(question.item, answer, question.reason)
        self._state.append(entry)
        self._learn(entry)

    def undo(self) -> Answer | None:
        """Withdraw the last standing answer, and return it."""
        if not self.answers:
            return None
        last = self.answers[-1]
        self._state.append(last._replace(answer="undo"))
        if len(self._models) > 1:
            self._models.pop()
            self.answers.pop()
            self._seen[last.item], self.strong[last.item] = False, 0
        else:
            self.reload()
        return last

    def scores(self) -> np.ndarray:
        """The model's estimate of the chance that the expert would say yes, for each row."""
        return expit(self._models[-1].log_odds())

    def error_rate(self) -> ErrorRate | None:
        labelled = self._audit_order
        due = self._seen[labelled[: audits_due(len(self.answers))]]
        # Only an unbroken start of the order is a random sample.
        sample = np.flatnonzero(np.logical_and.accumulate(due))
        return error_rate((self.weak * self.strong)[labelled], sample)

    def reload(self) -> None:
        """Learn the stored answers afresh."""
        self.answers: list[Answer] = []
        self.strong = np.zeros_like(self.weak)
        self._seen = np.zeros(len(self.weak), dtype=bool)
        self._models = deque([self._untaught], maxlen=QUICK_UNDOS + 1)
        for entry in self._state.answers():
            self._learn(entry)

    def _learn(self, entry: Answer) -> None:
        sign, model = SIGNS[entry.answer], self._models[-1]
        self._models.append(model.after(entry.item, sign) if sign else model)
        self.answers.append(entry)
        self._seen[entry.item], self.strong[entry.item] = True, sign
