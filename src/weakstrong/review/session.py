"""A review's questions and answers. Each is stored before the expert is told of it."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from math import isnan, nan

import numpy as np

from weakstrong.errors import InputError
from weakstrong.plain_text import printable
from weakstrong.pool.closing import Check, draw_check
from weakstrong.pool.questions import CHECK, SKIPPED, WAITING, Question
from weakstrong.pool.reviewer import Corrected, Reviewer
from weakstrong.pool.votes import MOST_CLASSES, NO_LABEL
from weakstrong.review.coverage import coverage
from weakstrong.review.formats import Damaged
from weakstrong.review.ledger import Ledger
from weakstrong.review.roster import Roster
from weakstrong.review.state import (
    LABEL,
    NO,
    SETTLED,
    SKIP,
    UNDO,
    YES,
    Answer,
    Asked,
    Frozen,
    Hold,
    Note,
    State,
    now,
    parsed,
)
from weakstrong.seeds import rng_for
from weakstrong.tables.cells import fold
from weakstrong.tables.classes import Classes


class Session:
    """It speaks of rows, by their places in the file. `brought` are the file's own answers."""

    def __init__(
        self,
        method: Reviewer,
        state: State,
        budget: int,
        classes: Classes,
        brought: Sequence[Question] = (),
        roster: Roster | None = None,
    ) -> None:
        self.method, self.budget, self.classes, self.state = method, budget, classes, state
        self.roster = roster or Roster.fixed(len(method.votes.items))
        self.brought = brought
        self.reload()

    @property
    def answers(self) -> list[Answer]:
        """The one that stands for each row that has any."""
        return list(self.ledger.standing.values())

    @property
    def spent(self) -> int:
        """Skips are free, as are copies, second opinions, brought labels and a closing check."""
        standing = self.ledger.standing.items()
        return sum(one.answer != SKIP and self.reasons[row] != CHECK for row, one in standing)

    @property
    def skipped(self) -> int:
        return sum(one.answer == SKIP for one in self.ledger.standing.values())

    @property
    def experts(self) -> list[str]:
        given = {name for each in self.ledger.opinions.values() for name in each}
        return sorted(filter(None, given | {name for _, name in self.holds}))

    def known_as(self, expert: str | None) -> str | None:
        """The spelling that this name had before, so that ann and Ann are one expert."""
        name = " ".join(printable(expert or "").split())
        return next((one for one in self.experts if fold(one) == fold(name)), name or None)

    @contextmanager
    def saving(self) -> Iterator[None]:
        """All that is done inside is stored, or none of it."""
        try:
            with self.state.transaction():
                yield
        except BaseException:
            self.reload()
            raise

    def put(self, question: Question) -> None:
        """Stored before it is shown, so that quitting cannot trade a hard draw for another."""
        row, reason, chance, _ = question
        known = None if isnan(chance) else chance
        self.state.add(Asked(self.roster.number(row), reason, known, self.roster.edition))
        self.reasons[row] = reason
        self.method.put(question)

    def answer(
        self, row: int, label: int, expert: str | None = None, batch: str | None = None
    ) -> Answer:
        """An expert's own answer, in place of any earlier one. `label` may be SKIPPED."""
        return self._enter(row, self._entry(row, label, expert)._replace(batch=batch))

    def revise(self, row: int, label: int, expert: str | None = None) -> Answer:
        """Make this the label that stands. What other experts said stays, for their agreement."""
        entry, old = self._entry(row, label, expert), self.ledger.standing.get(row)
        if row in self.ledger.settled or any(
            one.expert != expert for one in self.ledger.given(row)
        ):
            entry = entry._replace(reason=SETTLED)
        same = old and (old.said, old.reason) == (entry.said, entry.reason)
        return old if old and same and not self.roster.outdated(old) else self._enter(row, entry)

    def undo(self, expert: str | None = None) -> Answer | None:
        """Withdraw this expert's last answer, and return it. Its question is theirs again."""
        if not (found := self.ledger.last_of(expert)) or self.is_frozen(found[0]):
            return None
        row, last = found
        with self.saving():
            self._enter(row, Answer(last.item, UNDO, last.reason, expert=expert))
            if last.reason != SETTLED:
                self.hold(row, expert)
        return last

    def note(self, row: int, text: str, expert: str | None, batch: str | None = None) -> None:
        """An expert has one note on each item. An empty one takes it back."""
        if text != self.notes.get(row, {}).get(expert, ""):
            self.state.add(Note(self.roster.number(row), text, expert, batch))
            self.notes.setdefault(row, {})[expert] = text

    def hold(self, row: int, expert: str | None, batch: str | None = None) -> None:
        hold = Hold(self.roster.number(row), expert, batch, now())
        with self.state.transaction():
            self.release(row, expert)
            self.state.add(hold)
        self.holds[row, expert] = hold

    def release(self, row: int, expert: str | None) -> None:
        if self.holds.pop((row, expert), None):
            self.state.release(self.roster.number(row), expert)

    def is_frozen(self, row: int) -> bool:
        """Whether the row's answer is among those that a closing check takes as given."""
        return bool(self.check and self.check.answered[row])

    def corrected(self) -> Corrected:
        """From a closing check on, only the expert changes a label."""
        labels, chances = self.method.corrected()
        if self.check:
            strong = self.method.strong()
            labels = np.where(strong == NO_LABEL, self.check.labels, strong)
            model = self.method.chances()
            met = np.minimum(labels, model.shape[1] - 1)
            chances = np.where(strong == NO_LABEL, model[self.method.votes.items, met], 1.0)
        return Corrected(labels, chances)

    def freeze(self, size: int, wanted: float) -> None:
        """Begin a closing check of `size` rows."""
        rng = rng_for(self.method.seed, "check", self.checks_begun)
        labels, answered, sample = draw_check(
            self.corrected().labels, self.method.strong(), size, rng
        )
        frozen = {"wanted": wanted, "classes": self.classes.names, "labels": labels.tolist()}
        rows = {"answered": np.flatnonzero(answered).tolist(), "sample": sample.tolist()}
        self.state.add(Frozen(json.dumps(frozen | rows, separators=(",", ":"))))
        self._load_check()

    def reload(self) -> None:
        """Learn what is stored afresh."""
        state, row_of = self.state, self.roster.row
        asked, log = state.read(Asked), state.read(Answer)
        self.coverage = coverage(asked, self.roster, {one.row for one in self.brought})
        self.reasons = {row: one.reason for one in asked if (row := row_of(one.item)) is not None}
        self.ledger = Ledger()
        for entry in log:
            if (row := row_of(entry.item)) is not None:
                self.ledger.enter(row, entry)
        items = [one.item for one in log] + [one.item for one in asked]
        lost = self.roster.rows is None and None in map(row_of, items)
        if lost or not self.ledger.standing.keys() <= self.reasons.keys():
            raise Damaged("it has a question with no row, or an answer with no question")
        self.notes: dict[int, dict[str | None, str]] = {}
        for note in state.read(Note):
            if (row := row_of(note.item)) is not None:
                self.notes.setdefault(row, {})[note.expert] = note.note
        held = ((row_of(one.item), one) for one in state.read(Hold))
        self.holds = {(row, one.expert): one for row, one in held if row is not None}
        number = cache(self._class)
        labels = {
            row: SKIPPED if one.answer == SKIP else number(one.said)
            for row, one in self.ledger.standing.items()
        }
        stored = [
            Question(row, one.reason, one.chance or nan, labels.get(row, WAITING))
            for one in self.coverage.questions
            if (row := row_of(one.item)) is not None
        ]
        self.method.restart([*self.brought, *stored])
        self._load_check()

    def _entry(self, row: int, label: int, expert: str | None) -> Answer:
        if label >= MOST_CLASSES:
            del self.classes.names[MOST_CLASSES:]
            raise InputError(f"A review has at most {MOST_CLASSES} classes.")
        if self.is_frozen(row):
            raise InputError("The closing check has frozen this answer. --check off ends that.")
        word = SKIP if label == SKIPPED else (NO, YES)[label] if self.classes.yes_or_no else LABEL
        name = self.classes.names[label] if word == LABEL else None
        return Answer(self.roster.number(row), word, self.reasons[row], name, expert)

    def _enter(self, row: int, entry: Answer) -> Answer:
        with self.saving():
            entry = entry._replace(id=self.state.add(entry))
            self.release(row, entry.expert)
            self.ledger.enter(row, entry)
            if not (stands := self.ledger.standing.get(row)):
                self.method.tell(row, WAITING)
            else:
                self.method.tell(
                    row, SKIPPED if stands.answer == SKIP else self._class(stands.said)
                )
        return entry

    def _load_check(self) -> None:
        checks = [parsed(one.frozen) for one in self.state.read(Frozen)]
        self.checks_begun, self.check, self.wanted = sum(map(bool, checks)), None, nan
        if checks and (frozen := checks[-1]):
            if len(frozen) < 5 or len(frozen["labels"]) != len(self.roster.numbers):
                raise Damaged("its closing check is not whole")
            numbers = np.array([self._class(name) for name in frozen["classes"]])
            answered = np.isin(np.arange(len(frozen["labels"])), frozen["answered"])
            self.check = Check(numbers[frozen["labels"]], answered, np.array(frozen["sample"], int))
            self.wanted = frozen["wanted"]

    def _class(self, name: str) -> int:
        """A stored answer always counts, even if `--classes` has since left its class out."""
        if (number := self.classes.find(name)) is None:
            self.classes.names.append(name)
        return len(self.classes.names) - 1 if number is None else number
