"""`Review`, the one owner of a review. The terminal, the page, sheets and Python all call it."""

import warnings
from html import escape
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from weakstrong.errors import InputError
from weakstrong.review.actions import Actions
from weakstrong.review.arguments import (
    as_given,
    as_names,
    as_weights,
    in_pythons_words,
    one_column,
    require_index_of,
    spellings,
    with_arguments,
)
from weakstrong.review.caveats import caveats, late_annotators
from weakstrong.review.checks import ERRORS, RECALL, Bound
from weakstrong.review.learning import aims, learned
from weakstrong.review.model.questions import GIVEN
from weakstrong.review.opening import Request, as_used, enter_edition
from weakstrong.review.snapshot import Snapshot
from weakstrong.review.state.items import items_of, with_column
from weakstrong.review.state.log import Log
from weakstrong.review.state.records import (
    SKIP,
    Edition,
)
from weakstrong.review.weights import weights_in
from weakstrong.tables.cells import as_text

if TYPE_CHECKING:
    from sklearn.pipeline import Pipeline

    from weakstrong.features.classifier import ReviewClassifier


class Review(Actions):
    """Says which row the expert should see next, and corrects all rows from the answers.

    A row is a position from 0, and a label is spelled as in `weak`. None and NaN mean no label.
    All pandas arguments must have the same index.
    For a stored review, an argument that is None keeps its stored value.

    Parameters
    ----------
    texts : column or DataFrame
        What the expert reads. A DataFrame has a column for each field.
    weak : column or DataFrame
        The cheap labels. A DataFrame has a column for each annotator, the best first.
    confidence : column, optional
        The first annotator's, on any scale.
    features : matrix, optional
        Numbers to learn from, in place of the words.
    embed : bool, str or Path, optional
        Also use sentence embeddings: the default model's, or those of a model or a folder.
    goal : {"both", "labels", "errors", "estimate", "annotators"}, default "both"
        What the questions are for. The default serves both the corrections and the intervals.
    seed : int, default 0
        For the draws.
    state : str or Path, optional
        A file that stores every answer at once. The same call resumes the review.
    ids : column, optional
        One for each row. Without them, rows with the same text are copies of one item.
    annotator : column, optional
        Who gave each weak label. A row is then a vote, and an item counts once.
    data : DataFrame, optional
        The columns that `by` and `regress` name.
    strong : column, optional
        Expert labels that exist already, however they were chosen.
    pilot : column, optional
        The same, for a uniform random sample. Only these count for the estimates.
    by : str or list of str, optional
        Aim the questions at the shares within these columns' groups.
    regress : str, optional
        Aim them at a regression, such as "age + region".
    aim : column or DataFrame, optional
        Aim them at the totals with these weights.
    classes : list, optional
        All the classes, in order. By default, those that the columns have.
    positive : label or list, optional
        Makes the task yes/no, with every other label negative.
    missing : label or list, optional
        Values that mean no label.
    fewest_errors : bool, default False
        Correct for the fewest wrong labels, even where that loses rows of a rare class.

    Examples
    --------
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
        annotator: Any = None,
        data: Any = None,
        strong: Any = None,
        pilot: Any = None,
        by: str | list[str] | None = None,
        regress: str | None = None,
        aim: Any = None,
        classes: Any = None,
        positive: Any = None,
        missing: Any = None,
        fewest_errors: bool | None = None,
    ) -> None:
        if not isinstance(seed, Integral | None):
            raise InputError(f"seed must be a whole number, not {seed!r}.")
        if texts is None and (features is None or embed):
            raise InputError("Give texts. Only a review of `features` alone can do without.")
        path = Path(state) if state else None
        single = {"id": ids, "annotator": annotator, "confidence": confidence}
        given = as_given(
            texts, weak, features, data, aim, path, strong=strong, pilot=pilot, **single
        )
        lists = {"by": by, "classes": classes, "positive": positive, "missing": missing}
        flags = {name: as_names(value) for name, value in lists.items()} | {
            "source": given.source,
            "embed": str(embed) if isinstance(embed, str | Path) else embed and bool(embed),
            "seed": seed and int(seed),
            "goal": goal,
            "regress": regress,
            "total": given.total,
            "fewest_errors": None if fewest_errors is None else bool(fewest_errors),
        }
        request = Request(
            flags,
            read=lambda settings: items_of(given.table, given.features, settings),
            keep=(lambda: given.save(path)) if path else None,
        )
        with in_pythons_words():
            self._begin(Log(path), request)
        self._hold_positions()
        _warn(*self.items.file.cautions, *self.news)

    @classmethod
    def open(cls, state: str | Path) -> Self:
        """A stored review, whether it was begun in Python or by the command."""
        review = cls.of_file(Path(state))
        review._hold_positions()
        _warn(*review.items.file.cautions, *review.news)
        return review

    def next(self, *, expert: str | None = None) -> int | None:
        """A row, or None when none is left. It is the same until it is told."""
        self._require_positions()
        dealt = self.deal(self.history.known_as(expert), within_budget=False)
        return self.items.position_of(dealt[0]) if dealt else None

    def tell(self, row: int, label: Any, *, expert: str | None = None) -> None:
        """The expert's label for any row, or None to skip it. It replaces an earlier one.

        Only the rows that `next` gave teach the model, since others may have been chosen for
        what they are.
        """
        self._require_positions()
        rows = len(self.items.given.numbers)
        if isinstance(row, bool) or not isinstance(row, Integral) or not 0 <= int(row) < rows:
            raise InputError(f"row must be a position from 0 to {rows - 1:,}, not {row!r}.")
        item = int(self.items.as_given(self.items.numbers)[row])
        word = "" if pd.isna(label) is True else as_text(label)
        with self.acting():
            expert, ledger = self.history.known_as(expert), self.history.ledger
            name = self._pythons_class(word) if word.strip() else None
            if item not in self.history.questions:
                self._asking.put(item, GIVEN, self.history)
            is_dealt = (item, expert) in self.history.holds
            others = any(entry.expert != expert for entry in ledger.given(item)) and not is_dealt
            self._enter(
                item, name, expert, settles=bool(name and (others or ledger.settlement(item)))
            )

    def add_weak(self, name: str, labels: Any) -> None:
        """Another weak column, or a new version of one. It may have been tuned on the answers."""
        self.refresh()
        with in_pythons_words():
            require_index_of(self.items.given, labels, "labels")
            items = with_column(self.items, name, one_column(labels, "labels"), self.settings)
        aimed = aims(items, self.settings)
        with self.acting():
            if not np.array_equal(items.numbers, self.items.numbers):
                raise InputError(
                    "The review's file has just changed. Give labels for its new rows."
                )
            enter_edition(self._log, items, self.settings)
            items, edition = as_used(items, self._log.records), self._log[Edition][-1].id
        model = learned(items, self.settings, self.model.encoder, self.model.views)
        self._use(items, edition, model, aimed)

    def corrected_labels(self) -> np.ndarray:
        """The best label for each row."""
        snapshot = self.snapshot()
        return self._spelled(snapshot)[snapshot.items.as_given(snapshot.corrections.labels)]

    def corrected_chances(self) -> np.ndarray:
        """For each row, the probability that the expert would give its corrected label."""
        snapshot = self.snapshot()
        return snapshot.items.as_given(snapshot.corrections.probabilities).copy()

    def shares(self, by: str | None = None) -> pd.DataFrame:
        """Each class's share as the expert would label the rows, in all or within groups."""
        return self._respelled(self._estimating().shares(by))

    def group_differences(self, by: str) -> pd.DataFrame:
        """Each class's share in one group, minus that in another."""
        return self._respelled(self._estimating().group_differences(by))

    def mean(self, by: str | None = None) -> pd.DataFrame:
        """Of classes that are a scale, such as ratings from 1 to 5."""
        return self._estimating().means(by)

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
        The table's `attrs["baselines"]` names each category's reference level.
        """
        snapshot = self._estimating()
        if not (formula := formula or self.settings.regress):
            raise InputError('Give a formula, such as "age + region", here or as `regress`.')
        if about not in ("population", "file"):
            raise InputError(f'about must be "population" or "file", not {about!r}.')
        linear = self.settings.linear if linear is None else linear
        found = snapshot.regression(formula, linear, cluster or self.settings.cluster)
        _warn(*found.notes)
        table = getattr(found, about)
        table.attrs["baselines"] = found.baselines
        return table

    def total(self, weights: Any) -> pd.Series | pd.DataFrame:
        """The sum of the weight times the expert's label: 1 for yes, or the number on a scale.

        A DataFrame of weights gives a row for each of its columns.
        """
        snapshot = self._estimating()
        with in_pythons_words():
            table = as_weights(snapshot.items, weights)
            found = snapshot.totals(weights_in(table, table.header), table.header)
        return found if np.ndim(weights) == 2 else found.iloc[0]

    def answers(self) -> pd.DataFrame:
        """Each expert's last answer on each item, in order. The label of a skip is missing."""
        self._require_positions()
        snapshot = self.snapshot()
        history, spelled = snapshot.history, self._spelled(snapshot)
        rows = [
            (
                snapshot.items.position_of(entry.item),
                None if entry.answer == SKIP else spelled[history.classes.find(entry.said)],
                entry.expert,
                history.notes.get(entry.item, {}).get(entry.expert) or None,
                entry.time,
            )
            for entry in history.ledger.last_words()
            if entry.item in snapshot.items.places
        ]
        table = pd.DataFrame(rows, columns=["row", "label", "expert", "note", "time"])
        return table.assign(time=pd.to_datetime(table.time, format="ISO8601", utc=True))

    def annotators(self) -> pd.DataFrame:
        """Each weak column's error rate, the best first. A crowd's follow their consensus.

        `draws` are the answers that a rate rests on.
        """
        snapshot = self._estimating(annotators=True)
        voters = [snapshot.voters()] if snapshot.items.poll else []
        return pd.concat([snapshot.annotators(), *voters])

    def class_scores(self) -> pd.DataFrame:
        """Each weak column's precision, recall and F1 for each class, the best column first."""
        snapshot = self._estimating(annotators=True)
        each = {name: snapshot.class_scores(name) for name in snapshot.annotators().index}
        return self._respelled(pd.concat(each, names=["annotator"]))

    def difference(self, first: str, second: str) -> pd.Series:
        """One weak column's error rate minus another's, on the rows that both have labelled."""
        return self._estimating(annotators=True).difference(first, second)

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
        """Each closing check: the bound that was `wanted`, the one `found`, and if it is `met`."""
        rows = [
            (
                *verdict.wanted,
                verdict.found and getattr(verdict.found, verdict.wanted.measure),
                verdict.is_met,
                verdict.waiting,
            )
            for verdict in self.snapshot().verdicts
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
        stored = f", stored in {self.state}" if self.state else ""
        return (
            f"<Review of {len(self.items.given.numbers):,} rows: {self.history.spent:,} answered, "
            f"{self.history.skipped:,} skipped{stored}>"
        )

    def _repr_html_(self) -> str:
        if withheld := self.snapshot().withheld:
            return (
                f"<p><b>{escape(repr(self)[1:-1])}</b></p><p>{escape(with_arguments(withheld))}</p>"
            )
        tables = {
            "Share of each class": self.shares(),
            "Error rates": self.annotators().iloc[:, :3],
        }
        return f"<p><b>{escape(repr(self)[1:-1])}</b></p>" + "".join(
            f"<p>{title}, with 95% intervals</p>"
            + table.to_html(float_format="{:.1%}".format, na_rep="too early", max_rows=20)
            for title, table in tables.items()
        )

    def _require_positions(self) -> None:
        """pandas may count a row that the review leaves out, and all later ones would be off."""
        numbers = self.items.given.numbers
        if self.items.whole or numbers[-1] - numbers[0] >= len(numbers):
            raise InputError(
                "The review's file has blank rows, or others that are no items, so a position "
                "could mean two rows. Take those rows out of the file, and open it again."
            )

    def _estimating(self, annotators: bool = False) -> Snapshot:
        """With the warnings that the command prints beside the same numbers."""
        with in_pythons_words():
            snapshot = self.snapshot()
            _warn(*caveats(snapshot), *(late_annotators(snapshot) if annotators else []), depth=4)
        return snapshot

    def _pythons_class(self, word: str) -> str:
        if (number := self.history.classes.find(word)) is not None:
            return self.history.classes.names[number]
        with in_pythons_words():
            return self.history.classes.choose(word, may_add=False)

    def _spelled(self, snapshot: Snapshot) -> np.ndarray:
        return spellings(snapshot.items, snapshot.settings, snapshot.classes)

    def _respelled(self, table: pd.DataFrame) -> pd.DataFrame:
        snapshot = self.snapshot()
        names = dict(zip(snapshot.classes, self._spelled(snapshot).tolist(), strict=True))
        return table.rename(index=names, level="class")


def _warn(*messages: str, depth: int = 3) -> None:
    for message in messages:
        warnings.warn(with_arguments(message), stacklevel=depth)
