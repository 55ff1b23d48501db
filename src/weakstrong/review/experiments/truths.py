"""Each kind of interval that a review gives, held against what the gold labels say."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix

from weakstrong.review.experiments.task import PoolTask
from weakstrong.review.formula import design
from weakstrong.review.model.votes import NO_LABEL
from weakstrong.review.snapshot import Snapshot

SIZE, THIRD = "size", "third"  # two columns that every task can have


def with_sizes(task: PoolTask) -> pd.DataFrame:
    """The log of each row's number of features, and its third of the file by that."""
    views = task.views
    counts = np.diff(views.terms.indptr) + np.abs(views.vectors).sum(axis=1)
    size = pd.Series(np.log1p(counts)[task.votes.items], dtype=float)
    return pd.DataFrame({SIZE: size, THIRD: 3 * (size.rank(method="first") - 1) // len(size)})


def holds(table: pd.DataFrame | pd.Series, truth: Iterable[float] | float) -> np.ndarray:
    """For each interval whose truth exists."""
    truth = np.ravel(np.array(truth, float))
    inside = (np.ravel(table.low) <= truth + 1e-9) & (truth - 1e-9 <= np.ravel(table.high))
    return inside[~np.isnan(truth)]


def coefficients(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Of the logit on every row that has all columns."""
    used = X.any(axis=1)
    fit = LogisticRegression(C=np.inf, fit_intercept=False, solver="newton-cholesky", tol=1e-10)
    return fit.fit(X[used], y[used]).coef_[0]


class Truths:
    def __init__(self, task: PoolTask) -> None:
        self._task = task
        gold = task.gold
        self.shares = np.bincount(gold, minlength=task.classes) / len(gold)
        thirds = task.items.column(THIRD).to_numpy()
        self._within = np.array([np.eye(task.classes)[gold[thirds == k]].mean(0) for k in range(3)])
        self._formula = f"{task.items.classes.names[1]} ~ {SIZE}"
        self._fit = coefficients(design(SIZE, task.items).X, gold == 1)

    def covered(self, snapshot: Snapshot) -> dict[str, float]:
        """For each kind, the part of its intervals that hold."""
        shares = holds(snapshot.shares(), self.shares)
        pairs = self._within[[0, 0, 1]] - self._within[[1, 2, 2]]
        found = {
            "covered": shares,
            "rarest_covered": shares[self.shares <= np.quantile(self.shares, 0.25)],
            "group_covered": holds(snapshot.shares(THIRD), self._within),
            "between_covered": holds(snapshot.group_differences(THIRD), pairs),
            "regression_covered": holds(
                snapshot.regression(self._formula, False, None).file, self._fit
            ),
        }
        if snapshot.history.classes.ratings is not None:
            found["mean_covered"] = holds(snapshot.means(), self._task.gold.mean())
        found |= self._of_annotators(snapshot)
        return {kind: float(np.mean(inside)) for kind, inside in found.items()}

    def _of_annotators(self, snapshot: Snapshot) -> dict[str, np.ndarray]:
        """The first one's scores, and its difference from the last one."""
        gold, columns = self._task.gold, snapshot.items.annotators
        first, last = next(iter(columns)), next(reversed(columns))
        rates = {name: np.mean((weak != gold)[weak != NO_LABEL]) for name, weak in columns.items()}
        counts = confusion_matrix(columns[first], gold, labels=range(self._task.classes))
        hits, said, were = np.diag(counts), counts.sum(axis=1), counts.sum(axis=0)
        with np.errstate(invalid="ignore"):
            scores = np.column_stack([hits / said, hits / were, 2 * hits / (said + were)])
        scored, table = snapshot.class_scores(first), snapshot.annotators()
        found = {
            "error_rate_covered": holds(table, [rates[name] for name in table.index]),
            "confusion_covered": holds(
                snapshot.confusions(first), counts[said > 0] / said[said > 0, None]
            ),
        }
        for name, truth in zip(("precision", "recall", "f1"), scores.T, strict=True):
            found[f"{name}_covered"] = holds(scored.xs(name, level="score"), truth)
        if first != last:
            both = (columns[first] != NO_LABEL) & (columns[last] != NO_LABEL)
            lead = np.mean((1 * (columns[first] != gold) - (columns[last] != gold))[both])
            found["paired_covered"] = holds(snapshot.difference(first, last), lead)
        return found


def scored(method: str, low: float, high: float, truth: float) -> dict[str, Any]:
    width = high - low if np.isfinite(high - low) else np.nan
    return {"method": method, "width": width, "covered": float(low <= truth <= high)}


def scored_difference(method: str, low: float, high: float, truth: float) -> dict[str, Any]:
    """Also whether the whole interval is on the truth's side of 0."""
    return scored(method, low, high, truth) | {"decided": float(min(low * truth, high * truth) > 0)}
