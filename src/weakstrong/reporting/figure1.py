"""Figure 1 and the figures beside it."""

from functools import partial
from pathlib import Path
from textwrap import fill
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from weakstrong.reporting import style
from weakstrong.reporting.grids import asked_rows
from weakstrong.reporting.panels import by_dataset, dots, error_bars, name_rows, note, percent
from weakstrong.reporting.routers import LOOKS, OURS, PAPERS_CURVES, look, with_added

TITLE = "F1 against the share of strong labels (95% bands)"
TREC = [f"trec{topic}" for topic in range(301, 305)]
SHARE_AXIS = "Strong labels, share of queries (achieved)"
ENDS = {0: ("Weak only", ":"), 1: ("Strong only", (0, (6, 3)))}
RULE_NAMES = {"ss": "SS", "bbq": "BBQ", "dgs-mod": "DGS-Mod"}

Asked = dict[str, list]


def plot_against_share(ax: Axes, rows: pd.DataFrame, routers: list[str], y: str = "f1") -> None:
    for router in with_added(routers, list(rows.router)):
        curve = rows[rows.router == router]
        if len(curve) > 1:
            style.band(ax, curve, "strong_fraction", y, **look(router))
        else:
            tall, wide = error_bars(curve, y), error_bars(curve, "strong_fraction")
            point: dict[str, Any] = look(router) | {"linewidth": 0.8, "markersize": 7, "zorder": 3}
            ax.errorbar(curve.strong_fraction, curve[y], tall, wide, **point)
    percent(ax, "x", SHARE_AXIS)


def plot_with_ends(
    ax: Axes, rows: pd.DataFrame, routers: list[str], y: str = "f1", label: str = "F1"
) -> None:
    plot_against_share(ax, rows, routers, y)
    for share, (name, dashes) in ENDS.items():
        for value in rows[rows.target_fraction == share][y][:1]:
            ax.axhline(value, color=style.GREY, linestyle=dashes, linewidth=0.9, label=name)
    low, high = ax.get_ylim()
    ax.set_ylim(max(low, 0), min(high, 1))  # a band from few orders can leave the scale
    # The routers drawn decide the rate, so that running another one changes nothing here.
    drawn = rows[rows.router.isin(routers)]
    rate = (drawn if len(drawn) else rows).query_rate.mean()
    ax.set(ylabel=label, title=fill(f"{ax.get_title()}, query\xa0rate\xa0{rate:.0%}", 50))


def plot_differences(ax: Axes, rows: pd.DataFrame) -> None:
    if "random" not in set(rows.router):
        return note(ax, "The random mix is not among the routers that were run.")
    routers = [name for name in LOOKS if name not in ("random", *OURS)]
    plot_against_share(ax, rows[rows.router != "random"], routers, "over_random")
    ax.axhline(0, color=style.BLUE, linewidth=0.9, label="Random mix")
    ax.set_ylabel("F1 − F1 of the random mix")


def plot_rules(ax: Axes, rows: pd.DataFrame) -> None:
    rows = rows[rows.rule != "ss"]
    dots(ax, range(len(rows)), rows, "over_reference", color=style.BLACK, marker="o")
    rates = zip(rows.rule, rows.query_rate, strict=True)
    name_rows(ax, [f"{RULE_NAMES.get(rule, rule)} [{rate:.1%}]" for rule, rate in rates])
    ax.set_xlabel("F1 − F1 of SS")


def plot_sensitivity(ax: Axes, rows: pd.DataFrame) -> None:
    rows = rows[rows.router != "random"].reset_index()
    for place, router in enumerate(rows.router):
        dots(ax, [place], rows[place : place + 1], "over_random", **look(router) | {"label": None})
    names = zip(rows.variant, rows.strong_fraction, strict=True)
    name_rows(ax, [f"{name} [{share:.0%}]" for name, share in names])
    ax.set_xlabel("F1 − random's F1")
    ax.locator_params(axis="x", nbins=3)  # the long names leave little room


# In these steps, `datasets` has those asked for: in the main experiment, and in each study.


def draw_others(summary: Path, out: list[Path], datasets: Asked, arms: Asked) -> None:
    means = _rows(summary, datasets["main"], **arms)
    plot = partial(plot_with_ends, routers=PAPERS_CURVES)
    others = means[~means.dataset.isin(TREC)]
    style.save(by_dataset(others, f"{TITLE}, on data other than the paper's", plot), out)


def draw_trec(summary: Path, out: list[Path], datasets: Asked, arms: Asked) -> None:
    means = _rows(summary, datasets["main"], **arms)
    plot = partial(plot_with_ends, routers=PAPERS_CURVES)
    style.save(by_dataset(means, f"{TITLE}, TREC 2010 Legal", plot), out)


def draw_differences(summary: Path, out: list[Path], datasets: Asked, arms: Asked) -> None:
    title = "By how much does each router beat the random mix? (paired, 95% intervals)"
    style.save(by_dataset(_rows(summary, datasets["main"], **arms), title, plot_differences), out)


def draw_query_rules(summary: Path, out: list[Path], datasets: Asked, arms: Asked) -> None:
    title = (
        "Does another query rule beat SS? (strong labels, 95% intervals; query rate in brackets)"
    )
    means = _rows(summary, datasets["query_rules"], rule=[])
    style.save(by_dataset(means, title, plot_rules, 1.1), out)


def draw_sensitivity(summary: Path, out: list[Path], datasets: Asked, arms: Asked) -> None:
    title = (
        "Does it matter how we read the paper? (95% intervals; share of strong labels in brackets)"
    )
    means = _rows(summary, datasets["sensitivity"], router=[])
    style.save(by_dataset(means, title, plot_sensitivity, 2.4), out)


def _rows(summary: Path, datasets: list[str], **asked: list) -> pd.DataFrame:
    """No method of ours is in these figures, so it is no matter which tasks shaped them."""
    return asked_rows(summary, datasets, **asked).drop(columns="design_task", errors="ignore")
