"""The figures about this project's own router."""

from functools import partial
from pathlib import Path

import pandas as pd
from matplotlib.axes import Axes

from weakstrong.reporting import style
from weakstrong.reporting.cost import cost_at_one_ratio
from weakstrong.reporting.figure1 import plot_with_ends
from weakstrong.reporting.grids import asked_rows
from weakstrong.reporting.overviews import overview
from weakstrong.reporting.panels import Plot, by_dataset, dots, name_rows, percent
from weakstrong.reporting.routers import OURS, look, with_added

COMPARED = ["random", "paper", *OURS, "oracle"]
# study -> the columns in which all data sets have the same arms
TABLES = {
    "cost": ["strategy", "kappa"],
    "threshold": ["target_fraction"],
    "grid": ["router", "learning"],
    "baselines": ["variant"],
}


def plot_detection(ax: Axes, rows: pd.DataFrame) -> None:
    rows = rows[rows.target_fraction > 0]
    for router in with_added(COMPARED, list(rows.router)):
        curve = rows[rows.router == router]
        style.band(ax, curve, "router_recall", "router_precision", **look(router))
    percent(ax, "x", "Recall of the queried disagreements")
    percent(ax, "y", "Precision")


def plot_grid(ax: Axes, rows: pd.DataFrame) -> None:
    rows = rows[rows.target_fraction.between(0, 1, "neither")]
    ways = list(rows.learning.unique())
    for slot, (router, own) in enumerate(rows.groupby("router", sort=False)):
        places = own.learning.map(ways.index) + (slot - 1) * 0.2
        dots(ax, places, own, "over_random", **look(str(router)))
    name_rows(ax, [way.replace(", ", ",\n") for way in ways])
    ax.set_xlabel("F1 − F1 of random, as it is")


def draw(
    tables: list[Path], out: list[Path], datasets: dict[str, list[str]], arms: dict[str, list]
) -> None:
    """Each figure goes to the paths in `out` that bear its name."""
    paths = {path.stem.removesuffix("_summary"): path for path in tables}
    table = {"summary": asked_rows(paths["summary"], datasets["main"], **arms)}
    for study, columns in TABLES.items():
        table[study] = asked_rows(paths[study], datasets[study], **{key: [] for key in columns})
    main = table["summary"]
    tuned = pd.concat([main, table["threshold"]]) if len(main) else main
    f1 = partial(plot_with_ends, routers=[*COMPARED, "tuned-threshold"])
    ranking = partial(
        plot_with_ends, routers=COMPARED, y="average_precision", label="Average precision"
    )
    by_panel: dict[str, tuple[pd.DataFrame, str, Plot]] = {
        "comparison": (tuned, "How do our routers compare at each share? (95% bands)", f1),
        "average_precision": (
            main,
            "Is the ranking better, whatever the threshold? (95% bands)",
            ranking,
        ),
        "detection": (
            main,
            "How well does each router find the weak labels' errors?",
            plot_detection,
        ),
        "grid": (
            table["grid"],
            "Whom to ask (marks), or how to learn unchecked weak labels (rows): which matters? "
            "(10% strong labels, 95% intervals)",
            plot_grid,
        ),
    }
    figures = {name: by_dataset(*parts) for name, parts in by_panel.items()}
    figures["cost"] = cost_at_one_ratio(table["cost"], 10)
    figures["overview"] = overview(table["baselines"])
    for name, figure in figures.items():
        style.save(figure, [path for path in out if path.stem == name])
