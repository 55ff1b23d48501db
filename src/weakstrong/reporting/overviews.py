"""Figures with a row for each task."""

import pandas as pd
from matplotlib.figure import Figure

from weakstrong.online.routers.table import BEST
from weakstrong.reporting import style
from weakstrong.reporting.panels import Series, dots_by_task
from weakstrong.reporting.routers import look

SHARE = 0.1


def overview(summary: pd.DataFrame) -> Figure:
    shares = {share for share in summary.get("target_fraction", []) if 0 < share < 1}
    share = min(sorted(shares), key=lambda value: abs(value - SHARE), default=SHARE)
    title = f"An expert checks {share:.0%} of the labels. What beats checking at random?"
    series = [
        (f"router == '{name}' and target_fraction == {share}", look(name))
        for name in ("paper", BEST)
    ]
    axis = "F1 − F1 with random checks (95% intervals over stream orders)"
    return task_rows(summary, title, "over_random", series, axis, 0.27)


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
    style.shared_legend(figure)
    return figure
