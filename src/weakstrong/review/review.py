"""`Review`, the one owner of a review. The terminal, the page, sheets and Python all call it."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import asdict
from html import escape
from math import inf
from numbers import Integral
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from weakstrong.errors import InputError
from weakstrong.plain_text import quoted
from weakstrong.pool.closing import draw_check
from weakstrong.pool.questions import GIVEN
from weakstrong.review.asking import Asking
from weakstrong.review.checks import ERRORS, RECALL, Bound, CheckPlan, Current, check_record
from weakstrong.review.dealing import Offer, offer
from weakstrong.review.editions import as_asked
from weakstrong.review.history import History
from weakstrong.review.items import Items, items_of, with_column
from weakstrong.review.log import Log
from weakstrong.review.model import Model, aims, chooser_for, learned
from weakstrong.review.opening import Request, enter_edition, take_up
from weakstrong.review.records import (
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
from weakstrong.review.settings import MOST_BUDGET, Settings, seen_from
from weakstrong.review.snapshot import Snapshot
from weakstrong.seeds import rng_for
from weakstrong.tables.cells import as_text

if TYPE_CHECKING:
    from sklearn.pipeline import Pipeline

    from weakstrong.features.classifier import ReviewClassifier


class AlreadyAnswered(InputError):
    """The same expert has answered the item elsewhere."""


class Review:
    """Says which row the expert should see next, and corrects all rows from the answers.

    `texts` and `weak` are one column each, or a DataFrame of several, with the main annotator
    first. None and NaN mean no label. `data` holds the columns that `by` and `regress` name. With
    `state`, a path, every answer is stored at once, and the same call resumes the review. The
    other arguments mean what the command's flags do, and None keeps a stored value.

    >>> texts = ["cheap pills", "lunch at noon?", "cheap loans", "lunch is off"]
    >>> truth = ["spam", "ham", "spam", "ham"]
    >>> review = Review(texts, ["spam", "ham", "ham", None])
    >>> while (row := review.next()) is not None:
    ...     review.tell(row, truth[row])
    >>> review.corrected_labels().tolist() == truth
    True
    >>> review.classifier().predict(["cheap watches"]).tolist()
    ['spam']
    """

    items: Items
    settings: Settings
    history: History
    model: Model
    news: list[str]  # how the file differed from the last time
    _asking: Asking
    _taken: tuple[int, Snapshot] | None  # with the log's version

    def __init__(
        self,
        texts: Any,
        weak: Any,
        confidence: Any = None,
        features: Any = None,
        embed: bool | str | Path | None = None,
        goal: str | None = None,
        seed: int | None = None,
        *,
        state: str | Path | None = None,
        ids: Any = None,
        data: Any = None,
        strong: Any = None,
        pilot: Any = None,
        by: str | list[str] | None = None,
        regress: str | None = None,
        classes: Any = None,
        positive: Any = None,
        missing: Any = None,
        fewest_errors: bool | None = None,
    ) -> None:
        from weakstrong.review.arguments import as_given, as_names, in_pythons_words

        if not isinstance(seed, Integral | None):
            raise InputError(f"seed must be a whole number, not {seed!r}.")
        if texts is None and (features is None or embed):
            raise InputError("Give texts. Only a review of `features` alone can do without.")
        path, single = Path(state) if state else None, {"id": ids, "confidence": confidence}
        given = as_given(texts, weak, features, data, path, strong=strong, pilot=pilot, **single)
        lists = {"by": by, "classes": classes, "positive": positive, "missing": missing}
        flags = {name: as_names(value) for name, value in lists.items()} | {
            "source": given.source,
            "embed": str(embed) if isinstance(embed, str | Path) else embed and bool(embed),
            "seed": seed and int(seed),
            "goal": goal,
            "regress": regress,
            "fewest_errors": None if fewest_errors is None else bool(fewest_errors),
        }
        request = Request(
            flags,
            read=lambda settings: items_of(given.table, given.features, settings),
            keep=(lambda: given.save(path)) if path else None,
        )
        with in_pythons_words():
            self._begin(Log(path), request)

    @classmethod
    def open(cls, state: str | Path) -> Self:
        """A stored review, whether it was begun in Python or by the command."""
        return cls.of_file(Path(state))

    # In Python, a row is a position from 0, and a label is spelled as in `weak`.

    def next(self, *, expert: str | None = None) -> int | None:
        """A row, or None when none is left. It is the same until it is told."""
        dealt = self.deal(self.history.known_as(expert), within_budget=False)
        return self.items.row_of(dealt[0]) if dealt else None

    def tell(self, row: int, label: Any, *, expert: str | None = None) -> None:
        """The expert's label for any row, or None to skip it. It replaces an earlier one.

        Only the rows that `next` gave teach the model, since others may have been chosen for
        what they are.
        """
        rows = len(self.items)
        if isinstance(row, bool) or not isinstance(row, Integral) or not 0 <= int(row) < rows:
            raise InputError(f"row must be a position from 0 to {rows - 1:,}, not {row!r}.")
        item, word = int(self.items.numbers[row]), "" if pd.isna(label) is True else as_text(label)
        with self.acting():
            expert, ledger = self.history.known_as(expert), self.history.ledger
            name = self._pythons_class(word) if word.strip() else None
            if item not in self.history.questions:
                self._asking.put(item, GIVEN, self.history)
            is_dealt = (item, expert) in self.history.holds
            others = any(one.expert != expert for one in ledger.given(item)) and not is_dealt
            self._enter(
                item, name, expert, settles=bool(name and (others or ledger.settlement(item)))
            )

    def add_weak(self, name: str, labels: Any) -> None:
        """Another weak column, or a new version of one. It may have been tuned on the answers."""
        from weakstrong.review.arguments import in_pythons_words, one_column

        self.refresh()
        with in_pythons_words():
            items = with_column(self.items, name, one_column(labels, "labels"), self.settings)
        aimed = aims(items, self.settings)
        with self.acting():
            if not np.array_equal(items.numbers, self.items.numbers):
                raise InputError(
                    "The review's file has just changed. Give labels for its new rows."
                )
            enter_edition(self._log, items, self.settings)
            items, edition = as_asked(items, self._log.records), self._log[Edition][-1].id
        self._use(items, edition, learned(items, self.settings.seed, self.model), aimed)

    def corrected_labels(self) -> np.ndarray:
        """The best label for each row."""
        return self._spelled(snapshot := self.snapshot())[snapshot.corrections.labels]

    def corrected_chances(self) -> np.ndarray:
        """For each row, the chance that the expert would give its corrected label."""
        return self.snapshot().corrections.chances.copy()

    def shares(self, by: str | None = None) -> pd.DataFrame:
        """Each class's share as the expert would label the rows, in all or within groups."""
        return self._respelled(self.snapshot().shares(by))

    def group_differences(self, by: str) -> pd.DataFrame:
        """Each class's share in one group, minus that in another."""
        return self._respelled(self.snapshot().group_differences(by))

    def mean(self, by: str | None = None) -> pd.DataFrame:
        """Of classes that are a scale, such as ratings from 1 to 5."""
        return self.snapshot().means(by)

    def regression(
        self,
        formula: str | None = None,
        *,
        linear: bool | None = None,
        cluster: str | None = None,
        about: str = "population",
    ) -> pd.DataFrame:
        """Of the expert's label on other columns: logistic for a class, and linear for a scale.

        The intervals are `about` the "population" that the rows were sampled from, or this "file".
        """
        snapshot = self.snapshot()
        if not (formula := formula or self.settings.regress):
            raise InputError('Give a formula, such as "age + region", here or as `regress`.')
        if about not in ("population", "file"):
            raise InputError(f'about must be "population" or "file", not {about!r}.')
        linear = self.settings.linear if linear is None else linear
        return getattr(
            snapshot.regression(formula, linear, cluster or self.settings.cluster), about
        )

    def annotators(self) -> pd.DataFrame:
        """Each weak column's error rate, the best first."""
        return self.snapshot().annotators()

    def class_scores(self) -> pd.DataFrame:
        """Each weak column's precision, recall and F1 for each class, the best column first."""
        snapshot = self.snapshot()
        each = {name: snapshot.class_scores(name) for name in snapshot.annotators().index}
        return self._respelled(pd.concat(each, names=["annotator"]))

    def difference(self, first: str, second: str) -> pd.Series:
        """One weak column's error rate minus another's, on the rows that both have labelled."""
        return self.snapshot().difference(first, second)

    def answers_needed(self, width: float) -> int | None:
        """About how many more, for each share's interval to be so narrow. None if too early."""
        return self.snapshot().answers_needed(width)

    def check(self, *, errors: float | None = None, recall: float | None = None) -> int:
        """Freeze the labels and begin a closing check of one bound. Returns its number of rows."""
        if (errors is None) == (recall is None):
            raise InputError("Give one bound, as in errors=0.05 or recall=0.9.")
        wanted = Bound(ERRORS, errors) if errors is not None else Bound(RECALL, recall or 0)
        return self.begin_check(wanted).size

    def checks(self) -> pd.DataFrame:
        """Each closing check: the bound that was `wanted`, the one `found`, and if that is `met`."""
        rows = [
            (
                *one.wanted,
                one.found and getattr(one.found, one.wanted.measure),
                one.is_met,
                one.waiting,
            )
            for one in self.snapshot().verdicts
        ]
        return pd.DataFrame(rows, columns=["measure", "wanted", "found", "met", "waiting"])

    def classifier(self) -> "ReviewClassifier":
        """A fitted scikit-learn classifier for new rows, which need no weak label.

        Its `accuracy_` says how often it is right on those, beside the first weak annotator.
        """
        from weakstrong.review.classifier import accuracies, trained

        model = trained(snapshot := self.snapshot(), self._spelled(snapshot))
        model.accuracy_ = accuracies(snapshot)
        return model

    def pipeline(self) -> "Pipeline":
        """That classifier, on words, as a pipeline that loads without weakstrong."""
        from weakstrong.review.classifier import as_pipeline

        return as_pipeline(snapshot := self.snapshot(), self._spelled(snapshot))

    def __repr__(self) -> str:
        self.refresh()
        stored = f", stored in {self.state}" * bool(self.state)
        return (
            f"<Review of {len(self.items):,} rows: {self.history.spent:,} answered, "
            f"{self.history.skipped:,} skipped{stored}>"
        )

    def _repr_html_(self) -> str:
        tables = {
            "Share of each class": self.shares(),
            "Error rates": self.annotators().iloc[:, :3],
        }
        return f"<p><b>{escape(repr(self)[1:-1])}</b></p>" + "".join(
            f"<p>{title}, with 95% intervals</p>"
            + table.to_html(float_format="{:.1%}".format, na_rep="too early", max_rows=20)
            for title, table in tables.items()
        )

    # The screens know an item by its number in the log, and a class by its name.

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
        """Inside, the review is up to date and nobody else changes it. All is stored, or nothing."""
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
            del items[count:]
            while len(items) < count and room > 0 and self._asking.has_more(self.history):
                items.append(self._asking.ask(self.history, self._model_chances))
                room -= 1
            for item in items:
                held = self.history.holds.get((item, expert))
                self._add(Hold(item, expert, batch or (held.batch if held else None)))
        return items

    def send_batch(self, expert: str | None, count: int) -> Batch | None:
        with self.acting():
            items = self.deal(expert, count, code := f"b{secrets.token_hex(5)}")
            return self._add(Batch(code, expert, items)) if items else None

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
            if entry and any(one.undoes == entry for one in self._log[Answer]):
                return next(one for one in self._log[Answer] if one.id == entry)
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
            held = [one for one in self.history.holds.values() if one[1:3] == (expert, batch)]
            for one in held:
                self._add(Hold(one.item, expert, None, held=False))
            return len(held)

    def reveal(self, expert: str | None) -> None:
        """This expert is shown others' answers, so their later changes do not count as agreement."""
        with self.acting():
            ledger, sealed = self.history.ledger, {one[:2] for one in self._log[Seen]}
            for item in ledger.shared():
                for one in ledger.given(item):
                    if one.expert == expert and (item, expert) not in sealed:
                        self._add(Seen(item, expert, one.said))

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
            if plan.size > MOST_BUDGET or (
                100 < plan.size == snapshot.unanswered and wanted.measure == ERRORS
            ):
                raise InputError(
                    f"That bound cannot be certified as the labels are: a check would take "
                    f"{plan.size:,} of the {snapshot.unanswered:,} rows that are left. Review more "
                    "first, or ask for a looser bound."
                )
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
            if all(one.sha256 != sha256 for one in self._log[Output]):
                self._add(Output(sha256))

    def close(self) -> None:
        """Let go of the state file. Any later call opens it again."""
        if self._log.file:
            self._log.file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_lock": None, "_taken": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=RLock())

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
            if encoder:
                model = learned(items, settings.seed, encoder)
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

    def _pythons_class(self, word: str) -> str:
        if (number := self.history.classes.find(word)) is not None:
            return self.history.classes.names[number]
        from weakstrong.review.arguments import in_pythons_words

        with in_pythons_words():
            return self.history.classes.choose(word, may_add=False)

    def _model_chances(self) -> np.ndarray:
        return self.snapshot().corrections.model

    def _spelled(self, snapshot: Snapshot) -> np.ndarray:
        from weakstrong.review.arguments import spellings

        return spellings(snapshot.items, snapshot.settings, snapshot.classes)

    def _respelled(self, table: pd.DataFrame) -> pd.DataFrame:
        snapshot = self.snapshot()
        names = dict(zip(snapshot.classes, self._spelled(snapshot).tolist(), strict=True))
        return table.rename(index=names, level="class")

    def _explaining(self) -> Any:
        return self._log.file.explaining() if self._log.file else nullcontext()
