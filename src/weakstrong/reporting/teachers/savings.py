"""What the algorithm saves: against its baselines, and as the dimension grows."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, PercentFormatter

from weakstrong.reporting import style
from weakstrong.reporting.sheets import Tables
from weakstrong.reporting.teachers.worlds import WORLDS

CURVES = {
    "uncertainty": ("Uncertainty sampling", style.GREEN, "^"),
    "random": ("Random strong labels", style.SKY, "s"),
    "random-mixed": ("Random strong, the rest weak", style.PURPLE, "D"),
    "algorithm": ("The paper's algorithm", style.BLACK, "o"),
}
LEVELS = {
    "all-strong": ("All labels strong", style.BLUE, "--"),
    "weak": ("Weak labels alone", style.VERMILLION, ":"),
    "smoothed": ("Smoothed weak labels alone", style.ORANGE, "-."),
}


def plot_methods(ax: Axes, summary: pd.DataFrame, measure: str) -> None:
    for method, (label, color, dashes) in LEVELS.items():
        level = summary[summary["method"] == method].iloc[0]
        ax.axhline(level[measure], color=color, linestyle=dashes, label=label)
        ax.axhspan(level[f"{measure}_low"], level[f"{measure}_high"], color=color, alpha=0.1, lw=0)
    for method, (label, color, marker) in CURVES.items():
        rows = summary[summary["method"] == method]
        style.band(ax, rows, "strong_share", measure, label=label, color=color, marker=marker)
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.locator_params(nbins=5)
    if measure == "error" and summary["error_low"].min() > 0:
        style.log_axis(ax, "y")
        ax.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))


def tradeoff(tables: Tables) -> Figure:
    title = "Simulated teachers: error and F1 against the share of strong labels, as η varies"
    figure, axes = style.panels(2 * len(WORLDS), title, height=1.75)
    for place, (world, rows) in enumerate(tables["methods_summary"].groupby("world", sort=False)):
        for ax, measure, name in zip(
            axes[2 * place :], ("error", "f1"), ("Error", "F1"), strict=False
        ):
            plot_methods(ax, rows, measure)
            ax.set(title=WORLDS[world][0], ylabel=name)
    for ax in axes[-2:]:
        ax.set_xlabel("Training points sent to the expert")
    style.shared_legend(figure)
    return figure


def dimensions(tables: Tables) -> Figure:
    rows = tables["dimensions_summary"]
    figure, (left, right) = style.panels(2, "Simulated halfspace: the saving by dimension")
    for ax, column, label, color in (
        (left, "strong_share", "The paper's algorithm", style.BLACK),
        (left, "psi", "ψ(η): if π were known exactly", style.GREEN),
        (right, "all_strong_error", "All labels strong", style.BLUE),
        (right, "random_error", "As many random strong labels", style.SKY),
        (right, "error", "The paper's algorithm", style.BLACK),
    ):
        marker, width = ("o", 1.0) if color == style.BLACK else ("s", 2.0)
        style.band(ax, rows, "dimension", column, label=label, color=color, marker=marker, lw=width)
    for ax in (left, right):
        style.log_axis(ax)
        ax.set(xlabel="Dimension", xticks=rows["dimension"], ylim=(0, None))
    left.set(ylabel="Training points sent to the expert")
    left.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    right.set(ylabel="Error")
    style.shared_legend(figure, columns=2)
    return figure
