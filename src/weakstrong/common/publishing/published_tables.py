"""A run's tables in the lean form that git holds. `Published` reads them back."""

from pathlib import Path
from typing import Any

import pandas as pd

from weakstrong.files import write_table

DIGITS = 4
# Verdicts rest on the scores, and a replay needs K and c.
SCORES = ["f1", "average_precision", "held_out_f1", "held_out_average_precision"]
MORE_DIGITS = dict.fromkeys(SCORES, 7) | {"K": 10, "c": 10}
NAMES = ["dataset", "router", "target_fraction", "repeat", "f1"]  # never left out
# No verdict rests on these. A replay gives them, and a summary has their means.
DETAILS = ["precision", "recall", "router_recall", "weak_queries", "items", "seed_search"]
WITHOUT_INTERVALS = [*DETAILS, "strong_queries", "strong_fraction", "query_rate"]
WITHOUT_INTERVALS += ["found_nothing", "over_weak"]
# Findings rest on these only in some routers' runs.
ONLY_OF = {
    "router_precision": ["paper"],
    "disagreement_queried": ["paper", "oracle-half-recall"],
    "positives_queried": ["random"],
}
ABOUT_TASK = ["status", "title", "control", "simulated", "features", "learning"]
ABOUT_TASK += ["rule", "variant", "split"]


def write_lean(table: pd.DataFrame, path: Path) -> dict[str, dict[str, Any]]:
    """Returns, by column and task, what was left out because all of a task's rows share it."""
    intervals = [f"{name}_{end}" for name in WITHOUT_INTERVALS for end in ("low", "high")]
    is_scored_runs = {"repeat", "f1"} <= set(table)
    lean = table.drop(columns=DETAILS if is_scored_runs else intervals, errors="ignore")
    if "K" in lean:
        lean = lean.assign(
            **{n: lean[n].where(lean.router.isin(of)) for n, of in ONLY_OF.items() if n in lean}
        )
    shared = _shared_by_task(lean)
    lean = lean.drop(columns=list(shared))
    for name in lean.select_dtypes(float):
        lean[name] = lean[name].apply(_shortened, digits=MORE_DIGITS.get(name, DIGITS))
    write_table(lean, path)
    return {name: column.where(column.notna(), None).to_dict() for name, column in shared.items()}


def _shared_by_task(table: pd.DataFrame) -> pd.DataFrame:
    """Nothing, for a table that is small or is not about tasks."""
    if "dataset" not in table or "claim" in table or table.dataset.is_unique:
        return pd.DataFrame()
    tasks = table.groupby("dataset", sort=False)
    same = tasks.nunique(dropna=False).max().loc[lambda count: count == 1].index
    chosen = same.difference(NAMES) if "K" in table else same.intersection(ABOUT_TASK)
    return tasks[list(chosen)].first().astype(object)


def _shortened(value: float, digits: int) -> float:
    """So many significant digits, but never fewer than one decimal."""
    return float(f"{value:.{digits}g}") if abs(value) < 10 ** (digits - 1) else round(value, 1)
