"""A task for the review, its file, and how its labels are scored."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import joblib
import numpy as np
import pandas as pd

from weakstrong.files import replacing, write_table
from weakstrong.linalg.views import Views
from weakstrong.review.experiments.names import MAIN_SHARE
from weakstrong.review.model import Model
from weakstrong.review.model.evidence import Evidence
from weakstrong.review.model.votes import NO_LABEL, Votes
from weakstrong.review.review import Review
from weakstrong.review.state.items import Items
from weakstrong.seeds import seed_for
from weakstrong.tables.classes import Classes
from weakstrong.tables.table import Table
from weakstrong.tables.user_file import UserFile


@dataclass(frozen=True)
class PoolTask:
    about: dict[str, Any]  # the first columns of its tables
    views: Views
    votes: Votes
    gold: np.ndarray  # for each row. Only the simulated expert and the scores see it
    data: pd.DataFrame = field(default_factory=pd.DataFrame)  # other columns, if it has any
    whole: np.ndarray | None = None  # for a part of a task: which of its items these are

    @property
    def classes(self) -> int:
        return max(self.votes.classes, int(self.gold.max()) + 1, 2)

    @cached_property
    def items(self) -> Items:
        """As a review has a file's rows. The classes and the weak columns are named by number."""
        votes, rows = self.votes, len(self.gold)
        weak = {str(place): column for place, column in enumerate(votes.weak.T)}
        cells = {name: np.where(column < 0, None, column) for name, column in weak.items()}
        given: dict[Any, Any] = dict(self.data.items()) | cells
        columns = {name: column.tolist() for name, column in given.items()}
        table = Table(list(columns), list(columns.values()), list(range(rows)))
        named = Classes(list(map(str, range(self.classes))), votes.classes, yes_or_no=False)
        classes = Classes(voted=votes.classes) if self.classes == 2 else named
        return Items(
            UserFile(table, [], None, [], classes, votes.items),
            fields=[],
            weak=weak,
            strong=np.full(rows, NO_LABEL),
            pilot=np.full(rows, NO_LABEL),
            confidence=votes.confidence,
            ids=np.zeros(rows, int),
            texts=1 + (votes.items if self.whole is None else self.whole[votes.items]),
            numbers=votes.items,
        )

    def model(self, seed: int, **known: Any) -> Model:
        return Model(self.views, Evidence(self.views, self.votes, seed, **known))

    def review(self, model: Model, seed: int, **settings: Any) -> Review:
        """The `Review` that users run. `strong` and `pilot` are columns, as in Python."""
        brought = {name: settings.pop(name) for name in ("strong", "pilot") if name in settings}
        items = replace(self.items, **brought) if brought else self.items
        return Review.of_items(items, model, seed=seed, **settings)

    def budget(self, share: float = MAIN_SHARE) -> int:
        return round(share * len(self.gold))

    def seeds(self, seed: int, repeats: int) -> Iterator[tuple[int, int]]:
        """Each repeat, and the seed that all methods share in it."""
        for repeat in range(repeats):
            yield repeat, seed_for(seed, self.about["dataset"], "reported", repeat)

    def errors_removed(self, labels: np.ndarray) -> float:
        """Of the first weak column's. A row with no label is wrong."""
        before = np.sum(self.votes.weak[:, 0] != self.gold)
        return float(1 - np.sum(labels != self.gold) / before) if before else np.nan

    def gain(self, review: Review) -> float:
        """The errors that the model removes, beyond those that the expert did."""
        found = review.snapshot().corrections
        return self.errors_removed(found.labels) - self.errors_removed(found.final)

    def by_class(self, labels: np.ndarray) -> tuple[pd.Series, pd.Series]:
        """The recall and the F1 of each class that any row has."""
        hits, were, said = (
            pd.Series(np.bincount(counted, minlength=self.classes))
            for counted in (labels[labels == self.gold], self.gold, labels[labels >= 0])
        )
        return (hits / were)[were > 0], (2 * hits / (were + said))[were > 0]

    def scores(self, labels: np.ndarray) -> dict[str, float]:
        recall, f1 = self.by_class(labels)
        return {
            "errors_removed": self.errors_removed(labels),
            "errors": np.sum(labels != self.gold),
            "mean_recall": recall.mean(),
            "rarest_recall": recall[pd.Series(self.gold).value_counts().idxmin()],
            "macro_f1": f1.mean(),
        }

    def only(self, rows: np.ndarray) -> np.ndarray:
        """A column with the expert's labels of these rows."""
        column = np.full(len(self.gold), NO_LABEL)
        column[rows] = self.gold[rows]
        return column

    def take(self, rows: np.ndarray) -> "PoolTask":
        """These rows, in this order."""
        items = pd.unique(self.votes.items[rows])
        views, votes = self.views.take(items), self.votes.take(rows)
        return PoolTask(self.about, views, votes, self.gold[rows], whole=items)

    def write(self, rows: Iterable[dict[str, Any]], out: Path) -> None:
        table = pd.DataFrame([self.about | row for row in rows])
        write_table(table if len(table) else pd.DataFrame(columns=["dataset"]), out)

    def save(self, path: Path) -> None:
        with replacing(path) as scratch:
            joblib.dump(self, scratch)

    @staticmethod
    def load(path: Path) -> "PoolTask":
        return joblib.load(path)


def answer_until(review: Review, expert: np.ndarray, questions: float) -> Review:
    """The expert gives a row's label only when it is asked about, and skips one below 0."""
    while len(review.history.questions) < questions and (row := review.next()) is not None:
        review.tell(row, expert[row] if expert[row] >= 0 else None)
    return review
