"""The step that joins a study's jobs, and summarizes them with intervals over seeds."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd

from weakstrong.experiments.intervals import summarize
from weakstrong.experiments.pool.ablation import WHOLE
from weakstrong.experiments.pool.methods import OURS
from weakstrong.experiments.results import stack
from weakstrong.files import write_table

TASK = ["dataset", "title", "simulated", "design_task", "features"]
FIRST = ["dataset", "method", "features", "budget_share", "repeat", "errors_removed"]


def methods(runs: pd.DataFrame) -> pd.DataFrame:
    runs = _over(runs, runs.method == OURS, ["budget_share"], "over_ours")
    by = [*TASK, "method", "budget_share"]
    others = [
        "mean_recall",
        "macro_f1",
        "calibration_error",
        "next_hundred",
        "outlook_next_hundred",
    ]
    return _with_means(summarize(runs, by, ["errors_removed", "over_ours"]), runs, by, others)


def recall(runs: pd.DataFrame) -> pd.DataFrame:
    by = [*TASK, "measure", "class_share", "answers"]
    return _with_means(summarize(runs, by, ["change"]), runs, by, ["weak", "final", "corrected"])


def classifier(runs: pd.DataFrame) -> pd.DataFrame:
    summary = summarize(runs, TASK, ["accuracy", "on_weak_labels", "gain"])
    return _with_means(summary, runs, TASK, ["weak_accuracy", "said", "said_least", "said_most"])


def errors_left(runs: pd.DataFrame) -> pd.DataFrame:
    by = [*TASK, "case"]
    ranges = runs.groupby(by, sort=False).left_holds.count().to_numpy()
    summary = summarize(runs, by, ["left_holds"]).assign(ranges=ranges)
    return _with_means(summary, runs, by, ["left", "left_said", "left_least", "left_most"])


def ablation(runs: pd.DataFrame) -> pd.DataFrame:
    runs = _over(runs, runs.variant == WHOLE, [], "over_whole")
    return summarize(
        runs, [*TASK, "variant"], ["errors_removed", "over_whole", "by_hand", "longest_run"]
    )


def safety(runs: pd.DataFrame) -> pd.DataFrame:
    by = [*TASK, "case", "answers"]
    least = runs.groupby(by, sort=False).gain.min().to_numpy()
    return summarize(runs, by, ["gain"]).assign(least_gain=least)


def coverage(runs: pd.DataFrame) -> pd.DataFrame:
    runs = runs.assign(over_ppi=runs.squared_error - runs.ppi_squared_error)
    by = [*TASK, "case", "goal"]
    summary = summarize(runs, by, list(runs.columns.difference([*by, "repeat"], sort=False)))
    # How many times more answers a plain sample needs for the same squared error.
    for prefix in ("", "ppi_"):
        for end, other in (("", ""), ("_low", "_high"), ("_high", "_low")):
            error = summary[f"{prefix}squared_error{other}"]
            summary[f"{prefix}gain{end}"] = summary.plain_squared_error / error.where(error > 0)
    return summary


def forecast(runs: pd.DataFrame) -> pd.DataFrame:
    for name in ("wrong", "errors_removed"):
        low, high = runs[f"{name}_low"], runs[f"{name}_high"]
        runs[f"{name}_holds"] = runs[f"real_{name}"].between(low, high).astype(float)
        runs[f"{name}_width"] = high - low
    ends = ("", "_holds", "_width")
    measures = [f"{name}{end}" for name in ("wrong", "errors_removed") for end in ends]
    return summarize(
        runs, [*TASK, "budget_share"], [*measures, "real_wrong", "real_errors_removed"]
    )


SUMMARIES: dict[str, Callable[[pd.DataFrame], pd.DataFrame]] = {
    "methods": methods,
    "ablation": ablation,
    "safety": safety,
    "given": safety,
    "recall": recall,
    "classifier": classifier,
    "errors_left": errors_left,
    "coverage": coverage,
    "forecast": forecast,
}


def collect(study: str, parts: list[Path], out: Path, summary: Path) -> None:
    runs = stack(parts)
    if study == "methods":
        runs = runs.reindex(columns=list(dict.fromkeys([*FIRST, *runs])))
    write_table(runs, out)
    write_table(SUMMARIES[study](runs) if len(runs) else runs, summary)


def _with_means(
    summary: pd.DataFrame, runs: pd.DataFrame, by: list[str], columns: list[str]
) -> pd.DataFrame:
    """For columns that need no interval. One that no run has is empty."""
    groups = runs.reindex(columns=[*by, *columns]).groupby(by, sort=False, dropna=False)
    return summary.join(groups.mean().reset_index(drop=True))


def _over(runs: pd.DataFrame, reference: pd.Series, by: list[str], name: str) -> pd.DataFrame:
    """Errors removed, minus the reference's with the same seed."""
    keys = [runs[key] for key in ("dataset", "features", "repeat", *by)]
    theirs = runs.errors_removed.where(reference).groupby(keys).transform("first")
    return runs.assign(**{name: runs.errors_removed - theirs})
