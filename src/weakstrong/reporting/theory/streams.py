"""Algorithm 1 on the model: Figure 1, regret, and the map of the gain from mixing."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from weakstrong.reporting import style
from weakstrong.reporting.routers import look
from weakstrong.reporting.sheets import Tables

REGIONS = {"patches": "Noisy patches", "band": "Noisy band (control)"}
LINES = {
    "weak-only": ("Weak labels only", style.GREY, ":"),
    "strong-only": ("Strong labels only", style.GREY, "--"),
    "random": ("Random mix", look("random")["color"], "-"),
    "oracle-half-recall": ("Oracle, half recall", look("oracle-half-recall")["color"], "--"),
    "oracle": ("Oracle", look("oracle")["color"], "--"),
    "region-oracle": ("Told the noisy region", style.PURPLE, "-."),
    "paper": ("The paper's router", look("paper")["color"], "-"),
}


def plot_routers(ax: Axes, summary: pd.DataFrame, x: str, y: str) -> None:
    for router, rows in summary.groupby("router", sort=False):
        label, color, dashes = LINES[router]
        style.band(ax, rows, x, y, label=label, color=color, linestyle=dashes)


def _by_region(title: str, summary: pd.DataFrame, views: list[tuple[str, ...]]) -> Figure:
    """A column for each region, and a row for each view: x, its name, y and its name."""
    figure, axes = style.panels(2 * len(views), title)
    for row, (x, xlabel, y, ylabel) in enumerate(views):
        left, right = axes[2 * row : 2 * row + 2]
        right.sharey(left)
        for ax, (region, name) in zip((left, right), REGIONS.items(), strict=True):
            plot_routers(ax, summary[summary["region"] == region], x, y)
            ax.set(title=name, xlabel=xlabel, ylabel=ylabel)
    style.shared_legend(figure)
    return figure


def figure1(tables: Tables) -> Figure:
    x = ("strong_fraction", "Strong labels among the queries")
    views: list[tuple[str, ...]] = [
        (*x, "f1", "F1"),
        (*x, "f1_over_random", "F1 above the random mix"),
    ]
    figure = _by_region(
        "Figure 1 on the simulated model of Section 4", tables["runs_summary"], views
    )
    for ax in figure.axes:
        ax.xaxis.set_major_formatter(PercentFormatter(1))
    return figure


def regret(tables: Tables) -> Figure:
    y = ("regret", "Regret (equation 6)")
    views: list[tuple[str, ...]] = [
        ("t", "Items seen", *y),
        ("cost", "Cost (equation 7), κ = 10", *y),
    ]
    title = "Simulated model: regret against time and cost, with 25% strong labels"
    return _by_region(title, tables["regret_summary"], views)


def plot_gain(ax: Axes, summary: pd.DataFrame, column: str) -> None:
    """Each cell has the mean and its interval, and is coloured only if that excludes zero."""
    noises, sizes = (sorted(summary[key].unique()) for key in ("noise", "size"))
    for cell in summary.to_dict("records"):
        mean, low, high = (cell[column + end] for end in ("", "_low", "_high"))
        x, y = noises.index(cell["noise"]), sizes.index(cell["size"])
        color = style.SKY if low > 0 else style.ORANGE if high < 0 else "#EEEEEE"
        ax.fill_between([x - 0.48, x + 0.48], y - 0.47, y + 0.47, color=color, linewidth=0)
        ax.text(x, y, f"{mean:+.1f}\n{low:.1f} to {high:.1f}", ha="center", va="center", size=6.5)
    ax.set_xticks(range(len(noises)), [f"{noise:g}" for noise in noises])
    ax.set_yticks(range(len(sizes)), [f"{size:.0%}" for size in sizes])
    ax.set(xlabel="Noise rate p", ylabel="Mass of the patches", frame_on=False)
    ax.margins(0)


def gain(tables: Tables) -> Figure:
    figure, axes = style.panels(
        4, "Simulated model: the regret saved by a mix with 25% strong labels"
    )
    sources = {"over_weak": "weak labels alone", "over_strong": "the strong labels alone"}
    for row, (router, rows) in enumerate(tables["gain_summary"].groupby("router", sort=False)):
        for ax, (column, source) in zip(axes[2 * row :], sources.items(), strict=False):
            plot_gain(ax, rows, column)
            ax.set_title(f"{LINES[router][0]},\nagainst {source}")
    for label, color in (("Helps", style.SKY), ("Unclear", "#EEEEEE"), ("Hurts", style.ORANGE)):
        axes[0].fill_between([], [], color=color, label=label)
    style.shared_legend(figure)
    return figure
