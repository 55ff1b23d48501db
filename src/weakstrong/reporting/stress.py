"""The figure of the informed router on simulated hard cases."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from weakstrong.files import read_table
from weakstrong.reporting import style
from weakstrong.reporting.panels import dots, name_rows
from weakstrong.reporting.routers import look


def stress_figure(summary: pd.DataFrame) -> Figure:
    informed = summary[summary.router == "informed"]
    shares = informed.groupby("target_fraction")
    figure, axes = style.panels(len(shares), "Simulated hard cases, with 95% intervals", height=2.8)
    strong_only = summary[summary.target_fraction == 1]
    best = zip(strong_only.dataset, strong_only.f1, strict=True)
    names = [f"{name} [{f1:.2f}]" for name, f1 in best]
    trusting = {"label": "Informed, no fallback", "color": style.GREY, "marker": "x"}
    for ax, (share, rows) in zip(axes, shares, strict=True):
        places = np.arange(len(names))
        dots(ax, places - 0.14, rows[rows.variant == "default"], "over_random", **look("informed"))
        dots(ax, places + 0.14, rows[rows.variant != "default"], "over_random", **trusting)
        name_rows(ax, names if ax is axes[0] else [""] * len(names))
        ax.set(title=f"{share:.0%} strong labels", xlabel="F1 − F1 of the random mix")
    axes[0].set_ylabel("Task [strong-only F1]")
    style.shared_legend(figure)
    return figure


def draw(summary: Path, out: list[Path]) -> None:
    style.save(stress_figure(read_table(summary)), out)
