"""The part of the gap that each router recovers, averaged over the tasks of one role."""

import numpy as np
import pandas as pd

from weakstrong.experiments.intervals import mean_interval, ratio_interval
from weakstrong.experiments.summaries import paired

# informed was designed on the first group, and first run on the second once it was fixed.
ROLES = {"development": ["manifestos", "news-scitech"], "held out": ["news-world", "news-business"]}
COLUMNS = ["role", "router", "target_fraction", "recovered", "recovered_low", "recovered_high"]


def headline(runs: pd.DataFrame) -> pd.DataFrame:
    """A role has rows only if all its tasks were run and each one's gap is surely positive."""
    table, rows = paired(runs), []
    for role, names in ROLES.items():
        chosen = table[table.dataset.isin(names)]
        for arm, group in chosen.groupby(["router", "target_fraction"], sort=False):
            parts = [_linearized(task) for _, task in group.groupby("dataset")]
            if len(parts) == len(names) and not np.isnan(parts).any():
                rows.append((role, *arm, *mean_interval(np.mean(parts, axis=0))))
    return pd.DataFrame(rows, columns=COLUMNS)


def _linearized(runs: pd.DataFrame) -> np.ndarray:
    """The delta method: a value for each order, whose mean and error are the ratio's."""
    runs = runs.sort_values("repeat")
    ratio = ratio_interval(runs.over_weak, runs.gap).mean if runs.gap.mean() > 0 else np.nan
    return (ratio + (runs.over_weak - ratio * runs.gap) / runs.gap.mean()).to_numpy()
