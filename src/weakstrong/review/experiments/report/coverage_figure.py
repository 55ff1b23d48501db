"""The figure of how often the review's intervals hold."""

from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from weakstrong.common.plots import style
from weakstrong.common.plots.panels import NOT_RUN, dots, name_rows, note, percent
from weakstrong.files import read_table
from weakstrong.review.experiments.names import REAL
from weakstrong.review.experiments.report.sets import marked

TITLE = "How often does a share's 95% interval hold the truth, after 200 answers?"
GOALS: dict[str, dict[str, Any]] = {
    "both": {"label": "The default goal", "color": style.VERMILLION, "marker": "D"},
    "labels": {"label": "Goal: labels", "color": style.BLACK, "marker": "o"},
}


def plot_coverage(ax: Axes, summary: pd.DataFrame) -> None:
    """A row for each task, and then for each hard case."""
    rows = marked(summary).sort_values("case", key=lambda case: case != REAL, kind="stable")
    titles = rows.title.where(rows.case == REAL, rows.title + ", " + rows.case)
    places, names = titles.factorize()
    rows = rows.assign(place=places, covered_high=rows.covered_high.clip(upper=1))
    for shift, (goal, look) in zip((-0.12, 0.12), GOALS.items(), strict=True):
        own = rows[rows.goal == goal]
        dots(ax, own.place + shift, own, "covered", markersize=4.5, elinewidth=1, **look)
    name_rows(ax, list(names))
    ax.axvline(0.95, color=style.GREY, linewidth=0.8)
    ax.set_xlim(min(0.9, rows.covered_low.min()), 1.002)
    percent(ax, "x", "Coverage (95% intervals over seeds)")


@style.applied()
def draw(tables: list[Path], out: list[Path]) -> None:
    summary = read_table(tables[0])
    figure = Figure(figsize=(2 * style.PANEL_WIDTH, 2 + 0.09 * len(summary)), layout="constrained")
    figure.suptitle(TITLE)
    if len(summary):
        plot_coverage(figure.add_subplot(), summary)
    else:
        note(figure.add_subplot(), NOT_RUN)
    style.shared_legend(figure, 2)
    style.save(figure, out)
