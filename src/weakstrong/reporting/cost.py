"""F1 against the cost of the labels."""

from textwrap import fill

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from weakstrong.reporting import style
from weakstrong.reporting.panels import by_dataset
from weakstrong.reporting.routers import look

TITLE = "F1 against cost, where a strong label costs κ weak ones (95% bands)"
COST_AXIS = "Cost per item, in weak labels"


def plot_cost(ax: Axes, rows: pd.DataFrame) -> None:
    """One data set at one κ. A line joins each strategy's best points; the others are faint."""
    for strategy, points in rows.sort_values("cost").groupby("strategy"):
        drawn = look(str(strategy))
        style.band(ax, points[points.frontier], "cost", "f1", **drawn)
        rest = points[~points.frontier]
        ax.plot(rest.cost, rest.f1, drawn["marker"], color=drawn["color"], alpha=0.3)
    style.log_axis(ax)
    # The cheapest runs can be far below the range in which the strategies differ.
    top = rows.f1.max()
    ax.set_ylim(max(rows.f1.min(), top - 0.25) - 0.01, top + 0.025)
    ax.set(xlabel=COST_AXIS, ylabel="F1")


def cost_at_one_ratio(summary: pd.DataFrame, kappa: float) -> Figure:
    title = f"F1 against cost, where a strong label costs {kappa:g} weak ones (95% bands)"
    return by_dataset(
        summary[summary.kappa == kappa] if len(summary) else summary, title, plot_cost
    )


def cost_grid(summary: pd.DataFrame) -> Figure:
    """A row for each data set and a column for each κ."""
    if summary.empty:
        return by_dataset(summary, TITLE, plot_cost)
    shape = summary.dataset.nunique(), summary.kappa.nunique()
    figure = Figure(figsize=(2 * shape[1], 1.6 * shape[0] + 1.2), layout="constrained")
    axes = figure.subplots(*shape, sharey="row", squeeze=False)
    for ax, ((_, kappa), rows) in zip(
        axes.flat, summary.groupby(["dataset", "kappa"], sort=False), strict=True
    ):
        plot_cost(ax, rows)
        place = ax.get_subplotspec()
        ax.set_title(f"κ = {kappa:g}" if place.is_first_row() else "")
        ax.set_xlabel(COST_AXIS if place.is_last_row() else "", fontsize=8)
        ax.set_ylabel(f"{fill(rows.title.iloc[0], 22)}\nF1" if place.is_first_col() else "")
    figure.suptitle(TITLE)
    style.shared_legend(figure, columns=5)
    return figure
