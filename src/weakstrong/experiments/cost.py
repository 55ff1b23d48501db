"""F1 against the cost of equation 7, and each mix against a single annotator at the same cost."""

import numpy as np
import pandas as pd

from weakstrong.experiments.intervals import summarize
from weakstrong.experiments.summaries import paired

KAPPAS = (2, 5, 10, 20, 50)
SINGLES = {0: "weak-only", 1: "strong-only"}
POINT = ["dataset", "kappa", "strategy", "target_rate", "target_fraction"]


def priced(runs: pd.DataFrame, kappa: float) -> pd.DataFrame:
    """Add `strategy`, and `cost` in weak labels for each item. Strong-only buys no weak label."""
    weak = runs.weak_queries.where(runs.target_fraction != 1, 0)
    return runs.assign(
        kappa=kappa,
        strategy=runs.target_fraction.map(SINGLES).fillna(runs.router),
        cost=(weak + kappa * runs.strong_queries) / runs["items"],
    )


def summarize_cost(runs: pd.DataFrame, kappas: tuple[float, ...] = KAPPAS) -> pd.DataFrame:
    """A row for each κ, strategy, rate and share.

    `frontier`: no cheaper point of the strategy has a higher F1. `over_single`: F1 over the better
    single annotator at the same mean cost, paired by stream order.
    """
    tables = [priced(rows, k) for _, rows in runs.groupby("dataset", sort=False) for k in kappas]
    table = pd.concat([rows.assign(over_single=_over_single(rows)) for rows in tables])
    summary = summarize(table, POINT, ["cost", "f1", "over_single", "query_rate"])
    best_so_far = summary.sort_values("cost").groupby(POINT[:3]).f1.cummax()
    return summary.assign(frontier=summary.f1 >= best_so_far.sort_index())


def summarize_gap(runs: pd.DataFrame) -> pd.DataFrame:
    """Strong-only F1 minus weak-only F1, at each query rate."""
    table = paired(runs)
    return summarize(
        table[table.target_fraction == 1], ["dataset", "target_rate"], ["gap", "query_rate"]
    )


def _over_single(rows: pd.DataFrame) -> pd.Series:
    singles = [
        (
            single.groupby("target_rate").cost.mean(),
            single.pivot_table("f1", "target_rate", "repeat"),
        )
        for _, single in rows[rows.strategy.isin(SINGLES.values())].groupby("strategy")
    ]
    over = pd.Series(np.nan, rows.index)
    for _, point in rows[~rows.strategy.isin(SINGLES.values())].groupby(POINT):
        options = [f1 for single in singles for f1 in _affordable(point.cost.mean(), *single)]
        if options:
            best = max(options, key=pd.Series.mean)
            over[point.index] = point.f1 - point["repeat"].map(best)
    return over


def _affordable(budget: float, costs: pd.Series, f1: pd.DataFrame) -> list[pd.Series]:
    """Each order's F1 at every rate within the budget, and interpolated at the budget itself.

    The cheapest rate always counts, so that a mix cannot win where its rival was not measured.
    """
    options = [f1.loc[rate] for rate in costs.index[costs <= max(budget, costs.min())]]
    if costs.min() < budget < costs.max():
        ordered = costs.sort_values()
        at_budget = [np.interp(budget, ordered, f1.loc[ordered.index, order]) for order in f1]
        options.append(pd.Series(at_budget, f1.columns))
    return options
