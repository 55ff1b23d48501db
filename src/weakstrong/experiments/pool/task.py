"""A task for the review, its file, and how its labels are scored."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import joblib
import numpy as np
import pandas as pd

from weakstrong.files import replacing, write_table
from weakstrong.linalg.views import Views
from weakstrong.pool.reviewer import Reviewer
from weakstrong.pool.votes import Votes
from weakstrong.seeds import seed_for

MAIN_SHARE = 0.05


@dataclass(frozen=True)
class PoolTask:
    about: dict[str, Any]  # the first columns of its tables
    views: Views
    votes: Votes
    gold: np.ndarray  # for each row. Only the simulated expert and the scores see it

    @property
    def classes(self) -> int:
        return max(self.votes.classes, int(self.gold.max()) + 1)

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

    def by_class(self, labels: np.ndarray) -> tuple[pd.Series, pd.Series]:
        """The recall and the F1 of each class that any row has."""
        hits, were, said = (
            pd.Series(np.bincount(one, minlength=self.classes))
            for one in (labels[labels == self.gold], self.gold, labels[labels >= 0])
        )
        return (hits / were)[were > 0], (2 * hits / (were + said))[were > 0]

    def scores(self, labels: np.ndarray) -> dict[str, float]:
        recall, f1 = self.by_class(labels)
        removed = self.errors_removed(labels)
        return {"errors_removed": removed, "mean_recall": recall.mean(), "macro_f1": f1.mean()}

    def part(self, items: np.ndarray) -> "PoolTask":
        """These items alone, which must be sorted."""
        votes, rows = self.votes, np.isin(self.votes.items, items)
        sure = None if votes.confidence is None else votes.confidence[rows]
        kept = Votes(votes.weak[rows], votes.classes, items.searchsorted(votes.items[rows]), sure)
        return PoolTask(self.about, self.views.take(items), kept, self.gold[rows])

    def write(self, rows: Iterable[dict[str, Any]], out: Path) -> None:
        table = pd.DataFrame([self.about | row for row in rows])
        write_table(table if len(table) else pd.DataFrame(columns=["dataset"]), out)

    def save(self, path: Path) -> None:
        with replacing(path) as scratch:
            joblib.dump(self, scratch)

    @staticmethod
    def load(path: Path) -> "PoolTask":
        return joblib.load(path)


def answer_until(method: Reviewer, expert: np.ndarray, answers: int) -> Reviewer:
    """The expert's label of a row is given only when that row is asked about."""
    while len(method.questions) < answers and (question := method.question()):
        method.tell(question.row, int(expert[question.row]))
    return method
