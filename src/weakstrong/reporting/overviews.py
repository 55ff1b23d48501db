"""Figures with a row for each task."""

import pandas as pd
from matplotlib.figure import Figure

from weakstrong.experiments.arms import SHARE
from weakstrong.experiments.studies.baselines import NO_EXPERT, OUR_LEARNING, OURS, PAPER
from weakstrong.online.routers.table import BEST
from weakstrong.reporting import style
from weakstrong.reporting.panels import Series, dots_by_task
from weakstrong.reporting.routers import look

LOOKS = {
    PAPER: look("paper") | {"label": "The paper's method, with its seed set"},
    OURS: look(BEST) | {"label": "Our method"},
    OUR_LEARNING: {
        "label": "Random checks, our way of learning",
        "color": style.BLUE,
        "marker": "o",
    },
    NO_EXPERT: {"label": "Our method with no expert", "color": style.GREY, "marker": "x"},
}


def overview(baselines: pd.DataFrame) -> Figure:
    title = f"An expert checks {SHARE:.0%} of the labels. Is it whom we ask, or how we learn?"
    series = [(f"variant == '{name}'", marks) for name, marks in LOOKS.items()]
    axis = "F1 over random checks, learned as they are (95% intervals)"
    return task_rows(baselines, title, "over_random", series, axis, 0.4)


def task_rows(
    summary: pd.DataFrame,
    title: str,
    column: str,
    series: list[Series],
    axis: str,
    height: float,
) -> Figure:
    size = (2 * style.PANEL_WIDTH, 1.4 + height * max(summary.dataset.nunique(), 3))
    figure = Figure(figsize=size, layout="constrained")
    figure.suptitle(title)
    ax = figure.add_subplot(xlabel=axis)
    dots_by_task(ax, summary, column, series)
    ax.locator_params(axis="x", nbins=7)
    style.shared_legend(figure, 2 if len(series) == 4 else 3)
    return figure
