"""The passages of the docs that `publish` writes. A new one is a function and a line in BLOCKS."""

from collections.abc import Callable

import pandas as pd

from weakstrong.experiments.results import Results
from weakstrong.online.routers.table import BEST
from weakstrong.reporting import method_blocks
from weakstrong.reporting.bench import bench, bench_tools, extraction
from weakstrong.reporting.claims import claims_table, in_short
from weakstrong.reporting.findings import SHARE, one_page
from weakstrong.reporting.markdown import first_row, interval, number, table, titles
from weakstrong.reporting.pool.blocks import POOL_BLOCKS


def results_table(results: Results) -> str:
    routers, names = ["random", "paper", BEST, "oracle"], titles(results["datasets"])
    lines = []
    for name, rows in results["summary"].groupby("dataset", sort=False):
        own = first_row(results["datasets"], dataset=name).weak_f1
        ends = [first_row(rows, target_fraction=end).f1 for end in (0, 1)]
        mixes = [first_row(rows, router=router, target_fraction=SHARE).f1 for router in routers]
        scores = [own, ends[0], *mixes, ends[1]]
        lines.append([names[str(name)], *(number(f1, ".3f") for f1 in scores)])
    mixed = [f"`{router}`, {SHARE:.0%}" for router in routers]
    return table(["Task", "The weak labels themselves", "Weak only", *mixed, "Strong only"], lines)


def ends(results: Results) -> str:
    """Why strong-only can lose: each end's precision and recall, and what saying yes scores."""
    names, lines = titles(results["datasets"]), []
    for name, rows in results["summary"].groupby("dataset", sort=False):
        weak, strong = (first_row(rows, target_fraction=end) for end in (0, 1))
        if pd.isna(strong.recovered):
            both = [
                f"{number(weak[measure], '.2f')}, {number(strong[measure], '.2f')}"
                for measure in ("precision", "recall", "average_precision")
            ]
            always = number(first_row(results["datasets"], dataset=name).always_yes_f1, ".2f")
            f1 = f"{number(weak.f1, '.2f')}, {number(strong.f1, '.2f')}"
            lines.append([names[str(name)], f1, *both, always])
    header = ["F1", "Precision", "Recall", "Average precision", "F1 of always saying yes"]
    return table(["Weak only, strong only", *header], lines)


def seed_cost(results: Results) -> str:
    names = titles(results["datasets"])
    means = results["runs"].groupby("dataset", sort=False).seed_search.mean()
    lines = [[names[str(name)], f"{mean:,.0f}"] for name, mean in means.items()]
    return table(["Task", "Mean items with both labels bought to find the seed set"], lines)


def shares(results: Results) -> str:
    """How fair the footing is."""
    names, lines = titles(results["datasets"]), []
    for name, rows in results["summary"].groupby("dataset", sort=False):
        miss = (rows.strong_fraction - rows.target_fraction).abs().max()
        rates = [first_row(rows, target_fraction=end).query_rate for end in (0, 1)]
        mixed = rows.query_rate[rows.target_fraction.between(0, 1, "neither")]
        ours = results["runs"].query("dataset == @name and router == @BEST")
        lines.append(
            [
                names[str(name)],
                f"{100 * miss:.1f}",
                ", ".join(number(rate, ".1%") for rate in rates),
                f"{number(mixed.min(), '.1%')} to {number(mixed.max(), '.1%')}",
                number(ours.f1.min(), ".2f"),
            ]
        )
    header = ["Largest miss of a share, in points", "Query rate: weak only, strong only"]
    return table(
        ["Task", *header, "Query rate of the mixes", "Lowest F1 of any run of ours"], lines
    )


def as_printed(results: Results) -> str:
    names = titles(results["datasets"])
    lines = [
        [
            names[row.dataset],
            number(row.strong_fraction, ".1%"),
            interval(row, "over_random", "+.3f"),
        ]
        for _, row in results["summary"].query("router == 'paper-printed'").iterrows()
    ]
    return table(["Task", "Share that it comes to", "F1 over `random` at that share"], lines)


BLOCKS: dict[str, Callable[[Results], str | None]] = {
    "bench": bench,
    "bench-tools": bench_tools,
    "extraction": extraction,
    "findings": in_short,
    "verdicts": one_page,
    "claims": claims_table,
    "results": results_table,
    "ends": ends,
    "seed-cost": seed_cost,
    "shares": shares,
    "as-printed": as_printed,
    "headline": method_blocks.headline,
    "grid": method_blocks.grid,
    "choice": method_blocks.choice,
    "ablation": method_blocks.ablation,
    "embeddings": method_blocks.embeddings,
    "stress": method_blocks.stress,
    "cost": method_blocks.cost,
    **POOL_BLOCKS,
}
