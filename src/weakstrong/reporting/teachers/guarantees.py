"""Each lemma's and theorem's bound, beside what was measured."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from weakstrong.reporting import style
from weakstrong.reporting.sheets import Tables, bound_line
from weakstrong.reporting.teachers.worlds import WORLDS

COLORS = (style.BLUE, style.VERMILLION, style.GREEN, style.ORANGE, style.PURPLE)


def plot_estimate(ax: Axes, summary: pd.DataFrame) -> None:
    for color, (radius, rows) in zip(COLORS, summary.groupby("radius"), strict=False):
        style.band(
            ax, rows, "weak_size", "mean_error", color=color, marker="o", label=f"β = {radius}"
        )
    ax.set(title="The estimate's error, over balls not empty", ylabel="Mean |w(S, β) − π|")


def plot_theorem1(ax: Axes, summary: pd.DataFrame) -> None:
    for color, (teacher, rows) in zip(COLORS, summary.groupby("teacher", sort=False), strict=False):
        style.band(
            ax, rows, "weak_size", "measured", color=color, marker="o", label=teacher.title()
        )
        ax.plot(rows["weak_size"], rows["limit"], ":", color=color)
    ax.plot([], [], ":", color=style.GREY, label="Each one's limit")
    ax.axhline(summary["bound"].iloc[0], color=style.BLACK, linestyle="--", label="γ asked for")
    ax.set(
        title="Theorem 1, by teacher", ylabel="Mass with |w(S, β) − π| > 0.1", ylim=(-0.02, 0.95)
    )


def plot_lemma1(ax: Axes, rows: pd.DataFrame) -> None:
    style.band(ax, rows, "weak_size", "measured", color=style.BLUE, marker="o", label="Measured")
    bound_line(ax, rows, "weak_size", color=style.VERMILLION, label="Bound")
    k = rows["k"].iloc[0]
    ax.set(title=f"Lemma 1, k = {k}, β = 0.06", ylabel="Mass with under k weak labels")
    ax.set_yscale("symlog", linthresh=1, linscale=2)
    ax.yaxis.set_major_formatter("{x:g}")
    ax.set(yticks=[0, 0.5, 1, 10, 100], ylim=(-0.03, 150))


def plot_lemma2(ax: Axes, summary: pd.DataFrame, x: str) -> None:
    printed, doubled = (summary[summary["form"] == form] for form in ("printed", "two-sided"))
    style.band(ax, printed, x, "measured", color=style.BLUE, marker="o", label="Measured")
    bound_line(ax, printed, x, color=style.VERMILLION, label="Printed bound")
    bound_line(ax, doubled, x, color=style.GREEN, label="Twice that")
    ax.set(ylabel="Chance of a miss by βL + ε")


def estimation(tables: Tables) -> Figure:
    figure, axes = style.panels(6, "Simulated halfspace: estimating π from weak labels", height=2.3)
    plot_estimate(axes[0], tables["estimate_summary"])
    plot_theorem1(axes[1], tables["theorem1_summary"])
    for ax, (_, rows) in zip(axes[2:4], tables["lemma1_summary"].groupby("k"), strict=True):
        plot_lemma1(ax, rows)
    cases = dict(list(tables["lemma2_summary"].groupby("case")))
    plot_lemma2(axes[4], cases["typical"], "weak_size")
    plot_lemma2(axes[5], cases["sharp"], "k")
    axes[4].set(title="Lemma 2 at a random point, ε = 0.1")
    axes[5].set(title="Lemma 2 on the boundary, ε = 0.45", xlabel="Weak labels in the ball, k")
    for ax in axes[:5]:
        style.log_axis(ax)
        ax.set_xlabel("Weak labels, |S|")
    for ax in axes:
        ax.legend(loc="upper right", fontsize=7, ncols=2 if ax is axes[1] else 1)
    return figure


def lemmas(tables: Tables) -> Figure:
    title = "Simulated worlds: mislabelled mass (Lemma 3) and strong queries (Lemma 5)"
    figure, axes = style.panels(8, title, height=1.7)
    for column, (table, name) in enumerate({"lemma3": "mislabelled", "lemma5": "asked"}.items()):
        worlds = tables[f"{table}_summary"].groupby("world", sort=False)
        for ax, (world, rows) in zip(axes[column::2], worlds, strict=True):
            style.band(ax, rows, "eta", "measured", color=style.BLUE, marker="o", label="Measured")
            bound_line(ax, rows, "eta", color=style.VERMILLION, label="Bound, with ε₀ = 0.1")
            ax.set(title=WORLDS[world][0], ylabel=f"Share {name}", xticks=rows["eta"])
        axes[column - 2].set_xlabel("η")
    for ax in axes[2::2]:
        ax.sharey(axes[0])
    axes[0].autoscale(axis="y")
    style.shared_legend(figure)
    return figure


def plot_promises(ax: Axes, summary: pd.DataFrame) -> None:
    for label, chosen, look in (
        ("Promised: 4(ψ + γ) < 1", summary["bound"] < 1, {"marker": "o", "s": 130, "fc": "none"}),
        ("Measured: under a quarter asked", summary["measured_high"] < 1, {"marker": "o", "s": 35}),
    ):
        rows = summary[chosen]
        ax.scatter(rows["eta"], _place(rows), label=label, color=style.BLUE, **look)  # type: ignore[arg-type]
    better = summary[summary["gain_over_random_low"] > 0]
    label = "Beats as many random labels"
    ax.scatter(better["eta"] + 0.028, _place(better), marker="+", color=style.GREEN, label=label)
    ax.set_yticks(range(4), [name.split()[0] for name, _ in WORLDS.values()][:4])
    ax.set(title="Corollary 1 in two dimensions", ylim=(5.6, -0.6))
    ax.legend(loc="lower left", fontsize=7, labelspacing=0.7)


def _place(rows: pd.DataFrame) -> pd.Series:
    return rows["world"].map(list(WORLDS).index)


def sample_complexity(tables: Tables) -> Figure:
    figure, axes = style.panels(4, "Simulated worlds: Theorem 2 and Corollary 1")
    summary = tables["theorem2_summary"]
    for ax, color, (sigma, rows) in zip(axes, COLORS, summary.groupby("sigma"), strict=False):
        style.band(ax, rows, "eta", "calls", color=style.BLUE, marker="o", label="Measured")
        bound_line(
            ax, rows, "eta", "calls_bound", color=style.VERMILLION, label="Theorem 2's bound"
        )
        ax.axhline(rows["plain_size"].iloc[0], color=style.GREY, label="m(ε, δ): no weak labels")
        ax.set(title=f"Thresholds on a line, σ = {sigma}", ylabel="Strong queries", ylim=(0, None))
        style.band(
            axes[2], rows, "eta", "excess_error", color=color, marker="o", label=f"σ = {sigma}"
        )
    unmet = summary[summary["premise"] < 0.5]
    axes[2].plot(unmet["eta"], unmet["excess_error"], "kx", ms=7, label="Premise not met")
    axes[2].axhline(summary["epsilon"].iloc[0], color=style.BLACK, linestyle="--", label="Bound ε")
    axes[2].set_yscale("symlog", linthresh=0.001)
    axes[2].yaxis.set_major_formatter("{x:g}")
    axes[2].set(title="Thresholds on a line", ylabel="Error above the best", ylim=(-0.0002, 0.2))
    axes[0].legend(loc="upper right", fontsize=7)
    axes[2].legend(loc="center left", fontsize=7)
    plot_promises(axes[3], tables["corollary1_summary"])
    for ax in axes:
        ax.set(xlabel="η", xlim=(0, 0.5), xticks=summary["eta"].unique())
    return figure
