"""The step that joins a study's jobs, and summarizes them with intervals over seeds."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd

from weakstrong.benchmark.intervals import summarize
from weakstrong.common.publishing.results import stack
from weakstrong.files import write_table
from weakstrong.review.experiments.names import FOR_LABELS, OURS, PLAIN

TASK = ["dataset", "title", "simulated", "split", "features"]
FIRST = ["dataset", "method", "features", "budget_share", "repeat", "errors_removed"]


def methods(runs: pd.DataFrame) -> pd.DataFrame:
    runs = _over(runs, runs.method == OURS, ["budget_share"], "over_ours")
    runs = _over(runs, runs.method == FOR_LABELS, ["budget_share"], "over_labels")
    by = [*TASK, "method", "budget_share"]
    others = [
        "mean_recall",
        "rarest_recall",
        "macro_f1",
        "calibration_error",
        "next_hundred",
        "outlook_next_hundred",
    ]
    return _with_means(
        summarize(runs, by, ["errors_removed", "errors", "over_ours", "over_labels"]),
        runs,
        by,
        others,
    )


def recall(runs: pd.DataFrame) -> pd.DataFrame:
    by = [*TASK, "goal", "measure", "class_share", "answers"]
    return _with_means(summarize(runs, by, ["change"]), runs, by, ["weak", "final", "corrected"])


def errors_left(runs: pd.DataFrame) -> pd.DataFrame:
    by = [*TASK, "case"]
    ranges = runs.groupby(by, sort=False).left_holds.count().to_numpy()
    summary = summarize(runs, by, ["left_holds", "covered"]).assign(ranges=ranges)
    return _with_means(summary, runs, by, ["left", "left_said"])


def safety(runs: pd.DataFrame) -> pd.DataFrame:
    by = [*TASK, "case", "answers"]
    least = runs.groupby(by, sort=False).gain.min().to_numpy()
    return summarize(runs, by, ["gain"]).assign(least_gain=least)


def coverage(runs: pd.DataFrame) -> pd.DataFrame:
    by, varying = [*TASK, "case", "goal"], ["covered", "errors_removed", "width", "ppi_width"]
    summary = summarize(runs.reindex(columns=[*by, *varying]), by, varying)
    others = runs.columns.difference([*by, *varying, "repeat"], sort=False)
    summary = _with_means(summary, runs, by, list(others))
    summary = _with_efficiency(summary, summary.plain_width)
    return _with_efficiency(summary, summary.plain_width, "ppi_")


def declared(runs: pd.DataFrame) -> pd.DataFrame:
    asked, varying = [*TASK, "question", "about"], ["width", "covered", "decided"]
    by = [*asked, "method"]
    summary = summarize(runs.reindex(columns=[*by, *varying]), by, varying)
    summary = _with_means(
        summary, runs, by, ["errors_removed", "share_width", "recall", "read", "truth"]
    )
    plain = summary.width.where(summary.method == PLAIN)
    plain = plain.groupby([summary[key] for key in asked]).transform("first")
    return _with_efficiency(summary, plain)


SUMMARIES: dict[str, Callable[[pd.DataFrame], pd.DataFrame]] = {
    "methods": methods,
    "safety": safety,
    "recall": recall,
    "errors_left": errors_left,
    "coverage": coverage,
    "declared": declared,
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


def _with_efficiency(summary: pd.DataFrame, plain: pd.Series, prefix: str = "") -> pd.DataFrame:
    """Adds the relative efficiency: (a plain sample's width / this width)²."""
    efficiency = {}
    for end, opposite in (("", ""), ("_low", "_high"), ("_high", "_low")):
        width = summary[f"{prefix}width{opposite}"]
        efficiency[f"{prefix}efficiency{end}"] = (plain / width.where(width > 0)) ** 2
    return summary.assign(**efficiency)


def _over(runs: pd.DataFrame, reference: pd.Series, by: list[str], name: str) -> pd.DataFrame:
    """Errors removed, minus the reference's with the same seed."""
    keys = [runs[key] for key in ("dataset", "features", "repeat", *by)]
    theirs = runs.errors_removed.where(reference).groupby(keys).transform("first")
    return runs.assign(**{name: runs.errors_removed - theirs})
