"""The figures on the review's estimates, and on `compare`'s forecast."""

from pathlib import Path

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from weakstrong.experiments.pool.names import REAL
from weakstrong.files import read_table
from weakstrong.reporting import style
from weakstrong.reporting.overviews import task_rows
from weakstrong.reporting.panels import by_dataset, percent

GOALS = {
    "both": {"label": "The default goal", "color": style.VERMILLION, "marker": "D"},
    "labels": {"label": "Goal: labels", "color": style.BLACK, "marker": "o"},
}


def with_cases(summary: pd.DataFrame) -> pd.DataFrame:
    """Each hard case as a task of its own."""
    titles = summary.title.where(summary.case == REAL, summary.title + ", " + summary.case)
    return summary.assign(dataset=titles, title=titles, features="").sort_values(
        "case", key=lambda case: case != REAL, kind="stable"
    )


def coverage(summary: pd.DataFrame) -> Figure:
    series = [(f"goal == '{goal}'", look) for goal, look in GOALS.items()]
    title = "How often does a share's 95% interval hold the truth, after 200 answers?"
    rows = with_cases(summary) if len(summary) else summary
    rows = rows.assign(covered_high=rows.covered_high.clip(upper=1)) if len(rows) else rows
    figure = task_rows(rows, title, "covered", series, "", 0.33)
    ax = figure.axes[0]
    ax.axvline(0.95, color=style.GREY, linewidth=0.8)
    ax.set_xlim(min(0.9, rows.covered_low.min() if len(rows) else 1), 1.002)
    percent(ax, "x", "Coverage (95% intervals over seeds)")
    return figure


def plot_forecast(ax: Axes, rows: pd.DataFrame) -> None:
    half = rows.errors_removed_width / 2
    ax.errorbar(
        rows.budget_share, rows.errors_removed, half, color=style.BLACK, marker="o", capsize=3,
        label="Forecast, and the mean width of its range",
    )  # fmt: skip
    look = {"color": style.VERMILLION, "marker": "D", "label": "The real review (95% band)"}
    style.band(ax, rows, "budget_share", "real_errors_removed", **look)
    percent(ax, "x", "Further answers, share of the rows")
    percent(ax, "y", "Errors removed")


def draw(tables: list[Path], out: list[Path]) -> None:
    covered, foretold = map(read_table, tables)
    title = "Does the forecast from a pilot of 800 rows come true?"
    figures = {
        "coverage": coverage(covered),
        "forecast": by_dataset(foretold, title, plot_forecast),
    }
    for name, figure in figures.items():
        style.save(figure, [path for path in out if path.stem == name])
