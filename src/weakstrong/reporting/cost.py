"""F1 against the cost of the labels."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from weakstrong.experiments.arms import SHARE
from weakstrong.online.routers.table import BEST
from weakstrong.reporting import style
from weakstrong.reporting.panels import by_dataset
from weakstrong.reporting.routers import look, with_added

DRAWN = ["weak-only", "strong-only", "paper", BEST]


def plot_cost(ax: Axes, rows: pd.DataFrame) -> None:
    """One data set at one κ. A line joins a strategy's query rates."""
    rows = rows[rows.target_fraction.isin([0, SHARE, 1])].sort_values("cost")
    for strategy in with_added(DRAWN, list(rows.strategy)):
        style.band(ax, rows[rows.strategy == strategy], "cost", "f1", **look(strategy))
    style.log_axis(ax)
    ax.set(xlabel="Cost per item, in weak labels", ylabel="F1")


def cost_at_one_ratio(summary: pd.DataFrame, kappa: float) -> Figure:
    title = (
        f"What does a budget buy, if a strong label costs {kappa:g} weak ones? "
        f"(mixes have {SHARE:.0%} strong labels; 95% bands)"
    )
    rows = summary[summary.kappa == kappa] if len(summary) else summary
    return by_dataset(rows, title, plot_cost)
