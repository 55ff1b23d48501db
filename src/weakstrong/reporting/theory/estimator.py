"""The model's disagreement, the mixed estimator's bias, and equation 8."""

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from weakstrong.reporting import style
from weakstrong.reporting.sheets import Tables, bound_line
from weakstrong.reporting.theory.streams import REGIONS

FORMS = {"printed": style.VERMILLION, "corrected": style.GREEN}


def disagreement(tables: Tables) -> Figure:
    figure, axes = style.panels(
        4, "Simulated model: its noisy regions, and how often labels differ"
    )
    regions, summary = tables["regions"], tables["disagreement_summary"]
    for top, bottom, (region, name) in zip(axes, axes[2:], REGIONS.items(), strict=False):
        for part in regions[regions["region"] == region].itertuples():
            sides = (part.right - part.left, part.top - part.bottom)
            top.add_patch(Rectangle((part.left, part.bottom), *sides, fc=style.ORANGE, alpha=0.6))
        top.axvline(0, color=style.GREY, linestyle="--", label="Bayes boundary")
        top.set(title=name, xlim=(-1, 1), ylim=(-1, 1), xlabel="Δ = z₁", ylabel="z₂")
        for noisy, rows in summary[summary["region"] == region].groupby("noisy"):
            where, color = ("in", style.ORANGE) if noisy else ("outside", style.BLUE)
            half = rows["measured_high"] - rows["measured"]
            label = f"Measured {where} the noisy region"
            bottom.errorbar(
                rows["delta"], rows["measured"], half, fmt="o", color=color, label=label
            )
            # The band leaves a gap in the clean region, which the line must not bridge.
            for _, side in rows.groupby((rows["delta"].diff() > 0.15).cumsum()):
                bottom.plot(side["delta"], side["formula"], color="k", lw=0.8, label="Formula")
        bottom.set(xlim=(-1, 1), ylim=(0, 0.55), xlabel="Δ", ylabel="Chance that the labels differ")
    style.shared_legend(figure, columns=2)
    return figure


def bias(tables: Tables) -> Figure:
    rows, x = tables["bias_summary"], "noisy_labels"
    figure, (ax,) = style.panels(1, "Simulated model: the bias of the mixed estimator")
    style.band(ax, rows, x, "measured", color=style.BLUE, marker="o", ls="", label="Measured")
    ax.plot(rows[x], rows["formula"], color=style.BLACK, lw=0.8, label="Formula")
    for form, color in FORMS.items():
        marked = rows.assign(vacuous=rows[f"{form}_vacuous"])
        bound_line(ax, marked, x, form, color=color, label=f"Bias term, {form}")
    ax.set(xlabel="Ñ: weak labels from the noisy region, among 10,000 labels")
    ax.set(ylabel="Δ − wᵀx at the far end of a patch")
    style.shared_legend(figure)
    return figure


def equation8(tables: Tables) -> Figure:
    figure, axes = style.panels(6, "Simulated model: equation 8, printed and corrected", height=1.9)
    for row, (share, both) in enumerate(tables["equation8_summary"].groupby("strong_share")):
        left, right = axes[2 * row : 2 * row + 2]
        for (form, color), width in zip(FORMS.items(), (2.6, 1.3), strict=True):
            rows = both[both["form"] == form]
            bound_line(left, rows, "labels", color=color, lw=width, label=f"Bound, {form}")
            style.band(right, rows, "labels", "coverage", color=color, linestyle="--", lw=width)
        style.band(left, rows, "labels", "measured", color=style.BLUE, marker="o", label="Measured")
        right.axhline(rows["promised"].iloc[0], color=style.GREY, ls=":", label="Promised, 1 − δ")
        left.set(ylabel="Mean |wᵀx − Δ|")
        right.set(ylabel="How often it holds", ylim=(0, 1.05))
        style.log_axis(left, "y")
        for ax in (left, right):
            style.log_axis(ax)
            ax.set_title(f"{share:.0%} strong labels")
    for ax in axes[-2:]:
        ax.set_xlabel("Labels")
    style.shared_legend(figure)
    return figure
