"""All that can be done to a review. Each action goes into its log before it returns."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import asdict
from math import inf
from pathlib import Path
from threading import RLock
from typing import Any, Self

import numpy as np

from weakstrong.errors import InputError
from weakstrong.plain_text import quoted
from weakstrong.review import pickling
from weakstrong.review.asking import Asking
from weakstrong.review.checks import Bound, CheckPlan, Current, check_record, objection
from weakstrong.review.estimators.closing import draw_check
from weakstrong.review.learning import aims, chooser_for, learned
from weakstrong.review.model import Model
from weakstrong.review.opening import Request, take_up
from weakstrong.review.snapshot import Snapshot
from weakstrong.review.state.dealing import Offer, offer
from weakstrong.review.state.history import History
from weakstrong.review.state.items import Items
from weakstrong.review.state.log import Log
from weakstrong.review.state.records import (
    LABEL,
    SETTLED,
    SKIP,
    UNDO,
    Answer,
    Batch,
    Edition,
    Frozen,
    Hold,
    Note,
    Output,
    Record,
    Seen,
)
from weakstrong.review.state.settings import Settings, seen_from
from weakstrong.seeds import rng_for


class AlreadyAnswered(InputError):
    """The same expert has answered the item elsewhere."""


class Actions:
    """The part of `Review` that the screens call. An item is its number, and a class its name.

    Other commands may be at work on the same state, so each action first catches up with them.
    """

    items: Items
    settings: Settings
    history: History
    model: Model
    news: list[str]  # how the file differed from the last time
    _asking: Asking
    _positions: np.ndarray | None = None  # the items of the rows, for a caller who counts those
    _taken: tuple[int, Snapshot] | None  # with the log's version

    @classmethod
    def of_file(
        cls, state: Path, file: Path | None = None, features: Path | None = None, **flags: Any
    ) -> Self:
        """`flags` are settings, and the `vet` and `end_check` of a `Request`."""
        asked = {name: flags.pop(name) for name in ("vet", "end_check") if name in flags}
        flags |= {"file_path": seen_from(state, file), "features_path": seen_from(state, features)}
        review = cls.__new__(cls)
        review._begin(Log(state), Request(flags, **asked))
        return review

    @classmethod
    def of_items(cls, items: Items, model: Model | None = None, **settings: Any) -> Self:
        """In memory. A `model` of these items saves the slow start."""
        review = cls.__new__(cls)
        review._begin(Log(), Request(settings, lambda _: items), model)
        return review

    def follow(self, items: Items, model: Model | None = None) -> None:
        """Go on with other rows, as after a change of the file."""
        self._take_up(Request({}, lambda _: items), model)

    @property
    def state(self) -> Path | None:
        return self._log.file.path if self._log.file else None

    @property
    def current_check(self) -> Current | None:
        return self._asking.check

    def logged(self, kind: type[Record]) -> list[Record]:
        return self._log[kind]

    def refresh(self) -> None:
        """Catch up with what other commands have stored."""
        with self._lock, self._explaining():
            self._catch_up()

    def snapshot(self) -> Snapshot:
        with self._lock, self._explaining():
            self._catch_up()
            if not self._taken or self._taken[0] != self._log.version:
                now = self._log.so_far(), self.settings, self.model, self._asking.chooser
                self._taken = self._log.version, Snapshot(self.items, *now)
            return self._taken[1]

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Inside, it is up to date and nobody else changes it. All is stored, or nothing."""
        with self._lock, self._explaining():
            self._catch_up()  # first outside, since a changed file is slow to read
            with self._log.writing():
                self._catch_up()
                yield

    def configure(self, **given: Any) -> None:
        """For settings that do not change how the file is read."""
        with self.acting():
            self._log.store_settings(asdict(self.settings.updated(given, is_begun=True)))
        self.refresh()

    def offer(self, expert: str | None, within_budget: bool = True) -> Offer:
        check, budget = self.current_check, self.settings.budget
        limit = budget if within_budget and not check else inf
        found = offer(self.history, expert, limit, self.settings.overlap, check and check.items)
        return found._replace(room=found.room if self._asking.has_more(self.history) else 0)

    def deal(
        self,
        expert: str | None,
        count: int = 1,
        batch: str | None = None,
        within_budget: bool = True,
    ) -> list[int]:
        """They are stored before they are shown, so that quitting cannot trade a hard draw."""
        with self.acting():
            items, room, _ = self.offer(expert, within_budget)
            if batch:  # what is out in one sheet does not go into the same expert's next
                out = {hold[:2] for hold in self.history.holds.values() if hold.batch}
                items = [item for item in items if (item, expert) not in out]
            del items[count:]
            while len(items) < count and room > 0 and self._asking.has_more(self.history):
                items.append(self._asking.ask(self.history, self._model_probabilities))
                room -= 1
            for item in items:
                held = self.history.holds.get((item, expert))
                self._add(Hold(item, expert, batch or (held.batch if held else None)))
        return items

    def send_batch(self, expert: str | None, count: int) -> Batch | None:
        with self.acting():
            items = self.deal(expert, count, code := f"b{secrets.token_hex(5)}")
            return self._add(Batch(code, expert, items)) if items else None

    def enter(self, item: int, label: str | None, expert: str | None, settles: bool) -> Answer:
        """One more entry, whatever the log has. It is for a caller who knows that it is new."""
        with self.acting():
            return self._enter(item, self._class(label), expert, settles)

    def answer(self, item: int, label: str | None, expert: str | None) -> Answer:
        """An expert's first word on an item, or None to skip it. A repeat changes nothing."""
        with self.acting():
            name = self._class(label)
            if not (own := self.history.ledger.opinions(item).get(expert)):
                return self._enter(item, name, expert)
            if own.answer == SKIP and name:
                return self._enter(item, name, expert)
            if own.said != (name or SKIP):
                raise AlreadyAnswered(
                    f"That item already has your answer {quoted([own.said])}, perhaps from another "
                    "window. You can change it in the history."
                )
            return own

    def change(
        self,
        item: int,
        label: str | None,
        expert: str | None,
        seen: int | None = None,
        settles: bool = False,
        batch: str | None = None,
    ) -> Answer:
        """Replace one's own answer, or settle the item. `seen` is its last entry that was shown."""
        with self.acting():
            name, ledger = self._class(label), self.history.ledger
            own = ledger.settlement(item) if settles else ledger.opinions(item).get(expert)
            if own and (own.expert, own.said) == (expert, name or SKIP) and not batch:
                return own
            if seen is not None and seen != ledger.latest.get(item, 0):
                raise InputError("Someone has answered that item since you opened it. Look again.")
            return self._enter(item, name, expert, settles, batch)

    def undo(self, expert: str | None, entry: int | None = None) -> Answer | None:
        """Take back this expert's last entry, and return it. `entry` is the one that they mean."""
        with self.acting():
            last = self.history.ledger.last_of(expert)
            if entry and any(logged.undoes == entry for logged in self._log[Answer]):
                return next(logged for logged in self._log[Answer] if logged.id == entry)
            if entry and (not last or last.id != entry):
                raise InputError("That is no longer your last answer, so nothing was undone.")
            if last:
                self._add(Answer(last.item, UNDO, last.reason, expert=expert, undoes=last.id))
                if last.reason != SETTLED and expert not in self.history.ledger.opinions(last.item):
                    self.take_back(expert)
                    self._add(Hold(last.item, expert, None))
            return last

    def withdraw(self, item: int, expert: str | None, batch: str | None = None) -> None:
        """All that this expert has said of an item."""
        with self.acting():
            self._add(Answer(item, UNDO, self.history.questions[item].reason, None, expert, batch))

    def note(self, item: int, text: str, expert: str | None, batch: str | None = None) -> None:
        """An expert has one note on each item. An empty one takes it back."""
        with self.acting():
            if text != self.history.notes.get(item, {}).get(expert, ""):
                self._add(Note(item, text, expert, batch))

    def take_back(self, expert: str | None, batch: str | None = None) -> int:
        """The items on this expert's screen, or in that batch, can go to anyone. How many?"""
        with self.acting():
            held = [hold for hold in self.history.holds.values() if hold[1:3] == (expert, batch)]
            for hold in held:
                self._add(Hold(hold.item, expert, None, held=False))
            return len(held)

    def reveal(self, expert: str | None, unanswered: Iterable[int] = ()) -> None:
        """This expert is shown others' answers, so later changes do not count as agreement.

        Nor does any answer to the `unanswered` items, which await a second opinion.
        """
        with self.acting():
            ledger, sealed = self.history.ledger, {record[:2] for record in self._log[Seen]}
            for item in ledger.shared():
                for entry in ledger.given(item):
                    if entry.expert == expert and (item, expert) not in sealed:
                        self._add(Seen(item, expert, entry.said))
            for item in unanswered:
                if (item, expert) not in sealed:
                    self._add(Seen(item, expert, ""))

    def begin_check(self, wanted: Bound) -> CheckPlan:
        """Asking again for the check that has begun changes nothing."""
        plan = self.snapshot().check_plan(wanted)  # slow, so before others have to wait
        with self.acting():
            snapshot, begun = self.snapshot(), self.current_check
            if begun and begun.wanted == wanted:
                return CheckPlan(len(begun.check.sample))
            if begun and snapshot.verdicts[-1].waiting:
                raise InputError(
                    "Another closing check is under way. Finish it, or give it up with --check off."
                )
            if refusal := objection(plan, wanted, snapshot.unanswered):
                raise InputError(refusal)
            rng = rng_for(self.settings.seed, "check", len(snapshot.verdicts))
            drawn = draw_check(
                snapshot.corrections.labels, snapshot.strong, plan.size, rng, plan.tilt
            )
            self._add(check_record(drawn, wanted, self._log[Edition][-1].id, self.history))
        return plan

    def end_check(self) -> None:
        with self.acting():
            if self.current_check:
                self._add(Frozen({}))

    def wrote(self, sha256: str) -> None:
        with self.acting():
            if all(output.sha256 != sha256 for output in self._log[Output]):
                self._add(Output(sha256))

    def close(self) -> None:
        """Let go of the state file. Any later call opens it again."""
        if self._log.file:
            self._log.file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __getstate__(self) -> pickling.Saved:
        with self._lock:
            return pickling.saved(self._log, self.items, self.model)

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._log, items, model = pickling.restored(state)
        self._lock, self.news = RLock(), []
        self.settings = Settings.stored(self._log.settings)
        self._use(items, self._log[Edition][-1].id, model, aims(items, self.settings))
        self._hold_positions()

    def _hold_positions(self) -> None:
        """From now on, rows may only join at the end."""
        self._positions = self.items.numbers

    def _begin(self, log: Log, request: Request, model: Model | None = None) -> None:
        self._log, self._lock = log, RLock()
        try:
            self._take_up(request, model)
        except BaseException:
            self.close()
            raise

    def _take_up(self, request: Request, model: Model | None = None) -> None:
        with self._explaining():
            items, aimed, encoder, news, edition, settings = take_up(self._log, request, not model)
            held = self._positions
            if held is not None and not np.array_equal(items.numbers[: len(held)], held):
                raise InputError(
                    "The review's rows have been reordered or changed since this object was made, "
                    "so its positions no longer hold. Every answer is stored. Read the rows "
                    "again, and make a new Review."
                )
            if held is not None:
                self._positions = items.numbers
            if encoder:
                model = learned(items, settings, encoder)
            assert model
            self.settings, self.news = settings, news
            self._use(items, edition, model, aimed)
            if pilot := self._asking.new_pilot(self.history):
                with self.acting():
                    self._asking.enrol(pilot, self.history)

    def _use(self, items: Items, edition: int, model: Model, aimed: np.ndarray | float) -> None:
        self.items, self._edition, self.model, self._taken = items, edition, model, None
        chooser = chooser_for(model, self.settings, aimed)
        self._asking = Asking(self._log, edition, chooser, model, self.settings)
        self._reread()

    def _reread(self) -> None:
        self.history = History(self.items, self._log.records)
        self._asking.reread(self.history)
        self._surprises = self._log.surprises

    def _catch_up(self) -> None:
        """With what other commands have written, or with a write that failed."""
        self._log.refresh()
        if self._log.surprises == self._surprises:
            return
        before, now = self.settings, Settings.stored(self._log.settings)
        is_same = (before.reading, before.embed, before.seed) == (now.reading, now.embed, now.seed)
        if not is_same or self._edition != self._log[Edition][-1].id:
            self._take_up(Request({}))
            return
        self.settings = now
        if before.aim == now.aim:
            self._reread()
        else:
            self._use(self.items, self._edition, self.model, aims(self.items, now))

    def _add(self, record: Any) -> Any:
        record = self._log.add(record)
        if isinstance(record, Frozen) or (isinstance(record, Answer) and record.answer == UNDO):
            self._reread()
        else:
            self.history.enter(record)
        return record

    def _enter(
        self,
        item: int,
        name: str | None,
        expert: str | None,
        settles: bool = False,
        batch: str | None = None,
    ) -> Answer:
        if not (asked := self.history.questions.get(item)):
            raise InputError("The review has no such item.")
        word = SKIP if name is None else name if self.history.classes.yes_or_no else LABEL
        reason = SETTLED if settles else asked.reason
        entry = self._add(
            Answer(item, word, reason, name if word == LABEL else None, expert, batch)
        )
        if (item, expert) in self.history.holds:
            self._add(Hold(item, expert, None, held=False))
        return entry

    def _class(self, label: str | None) -> str | None:
        return None if label is None else self.history.classes.choose(label, may_add=True)

    def _model_probabilities(self) -> np.ndarray:
        return self.snapshot().corrections.model

    def _explaining(self) -> Any:
        return self._log.file.explaining() if self._log.file else nullcontext()
