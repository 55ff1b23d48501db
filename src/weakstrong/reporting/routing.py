"""The figure of when the paper's router pays."""

from pathlib import Path

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from weakstrong.reporting import style
from weakstrong.reporting.markdown import marked_titles
from weakstrong.reporting.panels import error_bars, note
from weakstrong.reporting.sheets import Tables, draw_all

TITLE = "When does the paper's router beat a random choice? Simulated annotators, and real tasks"
PANELS = {
    "missed positives": "The errors are mostly missed positives",
    "both": "The errors are of both kinds",
    "false alarms": "The errors are mostly false alarms",
}
ONE_SIDED = 2 / 3  # of a real task's errors, for it to stand in an outer panel
CROWDED = 0.02  # forecasts under this lie too close together for their letters
RATE_LOOKS = [(style.SKY, ":"), (style.BLUE, "--"), (style.PURPLE, "-")]
TASK_LOOKS = {False: ("Test task", style.VERMILLION, "D"), True: ("Design task", style.BLACK, "o")}
GAIN_AXIS = "F1 over a random choice, 10% strong labels"


def plot_tasks(ax: Axes, tasks: pd.DataFrame, x: str) -> None:
    """Each bears its letter, since the names would cover each other."""
    for kind, rows in tasks.groupby("design_task"):
        label, color, marker = TASK_LOOKS[bool(kind)]
        bars = error_bars(rows, "gain")
        ax.errorbar(rows[x], rows.gain, bars, fmt=marker, color=color, label=label, elinewidth=0.6)
        for at, gain, letter in zip(rows[x], rows.gain, rows.letter, strict=True):
            ax.annotate(letter, (at, gain), (3, 3), textcoords="offset points", color=color)
    ax.axhline(0, color=style.GREY, linewidth=0.8)


def side_of(tasks: pd.DataFrame) -> pd.Series:
    missed = tasks.missed / (tasks.missed + tasks.false_alarms)
    return pd.cut(missed, [-1, 1 - ONE_SIDED, ONE_SIDED, 1], labels=list(PANELS)[::-1])


def routing(tables: Tables) -> Figure:
    kinds, tasks = tables["kinds"], tables["tasks"]
    figure, axes = style.panels(4 if len(kinds) else 1, TITLE, height=3.1)
    if kinds.empty:
        note(axes[0], "Not run: it needs the manifestos or News: World.")
        return figure
    tasks = tasks.assign(letter=[chr(ord("A") + place) for place in range(len(tasks))])
    looks = dict(zip(sorted(kinds.rate.unique()), RATE_LOOKS, strict=False))
    for ax, (side, title) in zip(axes, PANELS.items(), strict=False):
        for rate, rows in kinds[kinds.side == side].groupby("rate"):
            color, dashes = looks[rate]
            label = f"Simulated, {rate:.0%} of the labels wrong"
            style.band(ax, rows, "auc", "gain", label=label, color=color, linestyle=dashes)
        plot_tasks(ax, tasks[side_of(tasks) == side], "auc")
        ax.set(title=title, xlabel="How well the text predicts an error (AUC)", xlim=(0.47, 1))
    apart = tasks.letter.where(tasks.forecast > CROWDED, "")
    plot_tasks(axes[3], tasks.assign(letter=apart), "forecast")
    axes[3].axline((0, 0), slope=1, color=style.GREEN, linewidth=0.9, label="Gain = forecast")
    axes[3].set(title="The real tasks against the forecast", xlabel="Gain forecast from a pilot")
    for ax in axes[1:]:
        ax.sharey(axes[0])
    axes[0].autoscale(axis="y")
    figure.supylabel(f"{GAIN_AXIS} (95% intervals)", fontsize=8.5)
    key = "\n".join(tasks.letter + "  " + tasks.dataset.map(marked_titles(tasks)))
    axes[0].text(0.03, 0.98, key, transform=axes[0].transAxes, va="top", fontsize=6.5)
    style.shared_legend(figure)
    return figure


def draw(tables: list[Path], out: list[Path]) -> None:
    draw_all({"routing": routing}, tables, out)
