"""Pictures of the 2-D worlds, and their niceness and local conservativeness."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from weakstrong.reporting import style
from weakstrong.reporting.sheets import Tables

WORLDS = {
    "halfspace": ("Halfspace", style.BLUE),
    "clusters": ("Clusters", style.GREEN),
    "curve": ("Curved boundary", style.ORANGE),
    "islands": ("Islands", style.VERMILLION),
    "breast-cancer": ("Breast cancer (real features)", style.PURPLE),
}
SHADES = LinearSegmentedColormap.from_list("labels", [style.BLUE, "#F4F4F4", style.ORANGE])
LAYERS = {"truth": "True labels", "weak": "Weak labels", "estimate": "Estimate w(S, β)"}
FATES = {
    "trusted": {"label": "Labelled rightly from weak labels", "color": "#C8C8C8", "marker": "."},
    "asked": {"label": "Sent to the expert", "color": style.BLACK, "marker": "."},
    "mislabelled": {"label": "Labelled wrongly", "color": style.VERMILLION, "marker": "x"},
}


def plot_world(axes: Sequence[Axes], picture: pd.DataFrame, titled: bool = True) -> None:
    """Four panels: the truth, the weak labels, the estimate and what became of T."""
    for ax, layer in zip(axes, LAYERS, strict=False):
        x, y, value = picture.loc[picture["layer"] == layer, ["x", "y", "value"]].to_numpy().T
        ax.scatter(x, y, 5, value, cmap=SHADES, vmin=0, vmax=1, linewidths=0, rasterized=True)
    for layer, look in FATES.items():
        points = picture[picture["layer"] == layer]
        axes[3].plot(points["x"], points["y"], linestyle="", markersize=3, **look)  # type: ignore[arg-type]
    for ax, title in zip(axes, [*LAYERS.values(), "Training points"], strict=True):
        ax.set(xlim=(-1, 1), ylim=(-1, 1), xticks=[], yticks=[], aspect="equal")
        ax.set(title=title if titled else "", frame_on=False)


def worlds(tables: Tables) -> Figure:
    figure = Figure(figsize=(7.2, 7.3), layout="constrained")
    figure.suptitle("Simulated worlds and teachers: where the algorithm asks the expert (η = 0.25)")
    groups = tables["pictures"].groupby("world", sort=False)
    for row, (axes, (world, picture)) in enumerate(zip(figure.subplots(4, 4), groups, strict=True)):
        plot_world(axes, picture, titled=row == 0)
        axes[0].set_ylabel(WORLDS[world][0])
    label = "Label, or share of label 1 in the ball"
    figure.colorbar(ScalarMappable(cmap=SHADES), ax=figure.axes, shrink=0.4, pad=0.02, label=label)
    style.shared_legend(figure)
    return figure


def mildness(tables: Tables) -> Figure:
    figure, (left, right) = style.panels(2, "Simulated teachers: how mild each world is")
    for world, rows in tables["mildness_summary"].groupby("world", sort=False):
        label, color = WORLDS[world]
        style.band(left, rows, "level", "psi", label=label, color=color)
        dashes = ":" if world == "clusters" else "-"  # it lies on the halfspace's line, at zero
        style.band(right, rows, "level", "phi", color=color, linestyle=dashes)
    left.set(title="Niceness (Definition 5)", xlabel="λ", ylabel="ψ(λ): mass in mixed places")
    right.set(title="Local conservativeness (Definition 6)", xlabel="λ")
    right.set(ylabel="φ(λ): mass outvoted")
    style.shared_legend(figure)
    return figure
