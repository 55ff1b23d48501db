"""What a user can measure on a pilot: a few hundred items that both annotators have labelled."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score

from weakstrong.sources.task import Task

PILOT_ITEMS, FOLDS = 500, 5


def measure_pilot(task: Task, rng: np.random.Generator) -> dict[str, float]:
    """`auc` is how well the text predicts a disagreement. The errors are counted per positive."""
    rows = rng.permutation(len(task))[:PILOT_ITEMS]
    X, weak, strong = task.X[rows], task.weak[rows], task.strong[rows]
    wrong, positives = weak != strong, max((strong > 0).sum(), 1)
    auc = 0.5
    if min(wrong.sum(), (~wrong).sum()) >= FOLDS:
        used = X[:, np.flatnonzero(abs(X).sum(axis=0))]  # most words are in no item of the pilot
        auc = cross_val_score(LogisticRegression(), used, wrong, cv=FOLDS, scoring="roc_auc").mean()
    return {
        "auc": float(auc),
        "missed": float((weak < strong).sum() / positives),
        "false_alarms": float((weak > strong).sum() / positives),
    }
