"""The figures of the review's experiment."""

from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from weakstrong.common.plots import style
from weakstrong.common.plots.grids import asked_rows
from weakstrong.common.plots.panels import by_dataset, percent
from weakstrong.review.experiments.names import CLEANLAB, DAWID_SKENE, FEWEST, FOR_LABELS, OURS
from weakstrong.review.experiments.report.sets import marked
from weakstrong.sources.task import EMBEDDED

LOOKS = {
    OURS: ("Our review", style.VERMILLION, "D", "-"),
    FOR_LABELS: ("Our review, goal labels", style.VERMILLION, "o", "-."),
    FEWEST: ("Goal labels, fewest errors", style.VERMILLION, "", "--"),
    "logistic regression": ("Logistic regression, same guard", style.PURPLE, "d", "-"),
    CLEANLAB: ("cleanlab, label quality", style.BLACK, "s", ":"),
    f"{CLEANLAB}, relabelling": ("The same, with its relabelling", style.BLACK, "s", "-"),
    f"{CLEANLAB}, ActiveLab": ("cleanlab, ActiveLab", style.GREY, "s", "-"),
    f"{CLEANLAB}, CROWDLAB": ("cleanlab, CROWDLAB", style.GREY, "s", ":"),
    DAWID_SKENE: (DAWID_SKENE, style.ORANGE, "X", "-"),
    "urner": ("Urner et al.", style.GREEN, "^", "--"),
    "majority": ("Annotators' majority", style.ORANGE, "v", "-."),
    "lowest confidence": ("Lowest confidence first", style.SKY, "P", "-."),
    "random": ("Random checks", style.BLUE, "o", "-"),
}
LOWEST_SHOWN = -0.3


def plot_errors_removed(ax: Axes, rows: pd.DataFrame) -> None:
    embedded = rows.features == EMBEDDED
    for method, look in LOOKS.items():
        if len(curve := rows[~embedded & (rows.method == method)]):
            line = dict(zip(("label", "color", "marker", "linestyle"), look, strict=True))
            style.band(ax, curve, "budget_share", "errors_removed", **line)
    if len(curve := rows[embedded & (rows.method == OURS)]):
        more: dict[str, Any] = {"label": "Our review, with embeddings", "linestyle": ":"}
        style.band(ax, curve, "budget_share", "errors_removed", color=style.VERMILLION, **more)
    rows = rows[rows.method.isin(LOOKS)]
    ax.axhline(0, color=style.GREY, linewidth=0.6)
    percent(ax, "x", "Rows that the expert answers")
    percent(ax, "y", "Errors removed")
    ax.set_xticks([0, 0.05, 0.1, 0.15, 0.2])
    if ax.get_ylim()[0] < LOWEST_SHOWN:  # a method that doubles the errors would flatten the rest
        ax.set_ylim(LOWEST_SHOWN, min(1.05 * rows.errors_removed.max(), 1.02))
        last = rows[(rows.features != EMBEDDED) & (rows.budget_share == rows.budget_share.max())]
        below = last.method[last.errors_removed < LOWEST_SHOWN]
        words = "\n".join(f"↓ {LOOKS[name][0]}" for name in below if name in LOOKS)
        ax.text(0.98, 0.02, words, transform=ax.transAxes, ha="right", va="bottom", fontsize=7)


def plot_safety(ax: Axes, rows: pd.DataFrame) -> None:
    colours = (style.BLACK, style.SKY, style.ORANGE, style.VERMILLION, style.GREEN)
    for (case, curve), colour, mark in zip(
        rows.groupby("case", sort=False), colours, "osvD^", strict=False
    ):
        style.band(
            ax, curve, "answers", "gain", label=str(case).capitalize(), color=colour, marker=mark
        )
    ax.axhline(0, color=style.GREY, linewidth=0.6)
    ax.set(xscale="symlog", xlabel="Answers")
    ax.set_xticks([0, 2, 10, 100], ["0", "2", "10", "100"])
    ax.set_xlim(left=-0.2)
    percent(ax, "y", "More errors removed")


@style.applied()
def draw(tables: list[Path], out: list[Path], datasets: list[str]) -> None:
    methods, safety = tables
    removed = asked_rows(methods, datasets, budget_share=[])
    figures = {
        "errors_removed": by_dataset(
            marked(removed),
            "How many of the weak labels' errors does a review remove? (95% bands)",
            plot_errors_removed,
        ),
        "safety": by_dataset(
            marked(asked_rows(safety, datasets, case=[])),
            "Is corrected_label ever worse than final_label? It is where a line is below 0",
            plot_safety,
        ),
    }
    for name, figure in figures.items():
        style.save(figure, [path for path in out if path.stem == name])
