"""A figure with a panel for each data set, and the marks that several of those share."""

from collections.abc import Callable
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from weakstrong.common.plots import style
from weakstrong.sources.task import EMBEDDED, marked_title

Plot = Callable[[Axes, pd.DataFrame], None]

NOT_RUN = "Not run: no data set for this figure was available."


def by_dataset(summary: pd.DataFrame, title: str, plot: Plot, height: float = 2.3) -> Figure:
    groups = [rows for _, rows in summary.groupby("dataset", sort=False)]
    columns = 2 + (len(groups) > 4) + (len(groups) > 9)
    figure, axes = style.panels(max(len(groups), 1), title, columns, height)
    for ax, rows in zip(axes, groups, strict=False):
        ax.set_title(fill(task_name(rows), 45))
        plot(ax, rows)
    if not groups:
        note(axes[0], NOT_RUN)
    style.shared_legend(figure, columns + 1)
    return figure


def task_name(rows: pd.DataFrame) -> str:
    first = rows.iloc[0]
    name = marked_title(first.title, first.get("control", False))
    if "features" in rows and (rows.features == EMBEDDED).all():
        name += ", with embeddings"
    return name


def note(ax: Axes, text: str) -> None:
    ax.text(0.5, 0.5, fill(text, 45), ha="center", va="center", transform=ax.transAxes)
    ax.set_axis_off()


def percent(ax: Axes, which: str, label: str) -> None:
    axis = ax.xaxis if which == "x" else ax.yaxis
    axis.set_major_formatter(PercentFormatter(1, decimals=0))
    axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))  # 2.5% would be shown as 2%
    axis.set_label_text(label)


def error_bars(rows: pd.DataFrame, column: str) -> np.ndarray:
    below, above = rows[column] - rows[f"{column}_low"], rows[f"{column}_high"] - rows[column]
    return np.clip([below, above], 0, None)


def dots(ax: Axes, places: Any, rows: pd.DataFrame, column: str, **look: Any) -> None:
    """A dot and a horizontal interval for each row, at the given heights."""
    look["linestyle"] = "none"
    ax.errorbar(rows[column], places, xerr=error_bars(rows, column), **look)


def name_rows(ax: Axes, names: list[str]) -> None:
    ax.set_yticks(range(len(names)), names, fontsize=7.5)
    ax.set_ylim(len(names) - 0.4, -0.6)
    ax.axvline(0, color=style.GREY, linewidth=0.8)
    ax.locator_params(axis="x", nbins=4)
