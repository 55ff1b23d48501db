"""A run's tables in the lean form that git holds. `Published` reads them back."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from weakstrong.errors import InputError
from weakstrong.experiments.results import ALL_RUNS, FIGURE1_RUNS, Published, Results
from weakstrong.files import write_table

DIGITS = 4
WHOLE = ["f1", "K", "c"]  # most verdicts rest on F1, and a replay needs the other two
NAMES = ["dataset", "router", "target_fraction", "repeat"]
# No verdict rests on these. A replay gives them, and a summary has their means.
DETAILS = ["precision", "recall", "average_precision", "router_recall"]
DETAILS += ["weak_queries", "strong_queries", "items", "seed_search"]


def write_lean(table: pd.DataFrame, path: Path) -> dict[str, dict[str, Any]]:
    """Returns, by column and task, what was left out because all of a task's runs share it."""
    intervals = [f"{name}_{end}" for name in DETAILS for end in ("low", "high")]
    unwanted = [*DETAILS, "title"] if "repeat" in table else intervals
    lean, shared = table.drop(columns=unwanted, errors="ignore"), pd.DataFrame()
    if "K" in lean:
        tasks = lean.groupby("dataset", sort=False)
        varies = tasks.nunique(dropna=False).max() > 1
        shared = (
            tasks[list(varies.index[~varies].difference([*NAMES, "f1"]))].first().astype(object)
        )
        lean = lean.drop(columns=list(shared))
    for name in lean.select_dtypes(float).columns.difference(WHOLE):
        lean[name] = lean[name].map(_shortened)
    write_table(lean, path)
    return {name: column.where(column.notna(), None).to_dict() for name, column in shared.items()}


def runs_to_publish(names: list[str], run: Results, before: Published) -> pd.DataFrame:
    """One table holds the replication's runs and our routers'. Each part brings its own rows."""
    if ALL_RUNS in names:
        if FIGURE1_RUNS not in names and not _is_published(run[FIGURE1_RUNS], before):
            raise InputError(
                "The paper's routers gave other results than the published ones, beside which ours "
                "would stand. Run `publish_replication` first."
            )
        return run[ALL_RUNS]
    theirs = run[FIGURE1_RUNS]
    if ALL_RUNS not in before:
        return theirs
    places = {name: place for place, name in enumerate(theirs.dataset.unique())}
    earlier = before[ALL_RUNS]
    ours = earlier[~earlier.router.isin(theirs.router) & earlier.dataset.isin(places)]
    both = pd.concat([theirs, ours], ignore_index=True)[theirs.columns]
    return both.sort_values("dataset", key=lambda names: names.map(places), kind="stable")


def _is_published(runs: pd.DataFrame, before: Published) -> bool:
    if ALL_RUNS not in before or len(published := before[FIGURE1_RUNS]) != len(runs):
        return False
    return np.allclose(published.f1, runs.f1, rtol=0, atol=1e-9)


def _shortened(value: float) -> float:
    """So many significant digits, but never fewer than one decimal."""
    return float(f"{value:.{DIGITS}g}") if abs(value) < 10 ** (DIGITS - 1) else round(value, 1)
