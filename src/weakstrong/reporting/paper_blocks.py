"""The passages of the docs about the first paper's experiment."""

from collections.abc import Iterator

import pandas as pd

from weakstrong.experiments.results import FIGURE1_RUNS, Results
from weakstrong.experiments.summaries import NEXT_TO_NOTHING
from weakstrong.reporting.markdown import first_row, interval, number, span, table_apart, titles

SHARE = 0.1
RULES = {"ss": "The paper's rule", "persistent-ss": "`LiveLearner`'s", "at-random": "At random"}


def counts(results: Results) -> str:
    columns = ["items", "strong_positives", "weak_positives", "disagreements"]
    orders = results.manifest["seeds"]["repeats_by_dataset"]
    lines = []
    for about, title, _ in by_task(results, "paper/summary"):
        numbers = [*about[columns], orders[about.dataset]]
        lines.append((about.design_task, [title, *(f"{count:,.0f}" for count in numbers)]))
    header = ["Items", "Strong positives", "Weak positives", "Disagreements", "Stream orders"]
    return table_apart(["Task", *header], lines)


def results_table(results: Results) -> str:
    routers, lines = ["random", "paper", "oracle"], []
    for about, title, rows in by_task(results, "paper/summary"):
        weak, strong = (first_row(rows, target_fraction=end) for end in (0, 1))
        mixes = [first_row(rows, router=router, target_fraction=SHARE) for router in routers]
        scores = [about.weak_f1, *(row.f1 for row in (weak, *mixes, strong))]
        lead = interval(mixes[1], "over_random", "+.3f")
        lines.append((about.design_task, [title, *(number(f1, ".3f") for f1 in scores), lead]))
    mixed = [f"`{router}`, {SHARE:.0%}" for router in routers]
    header = ["The weak labels themselves", "Weak only", *mixed, "Strong only"]
    return table_apart(["Task", *header, f"`paper` − `random`, {SHARE:.0%}"], lines)


def ends(results: Results) -> str:
    """Why strong-only can lose: each end's precision and recall, and what saying yes scores."""
    lines = []
    for about, title, rows in by_task(results, "paper/summary"):
        weak, strong = (first_row(rows, target_fraction=end) for end in (0, 1))
        if pd.isna(strong.recovered):
            both = [
                f"{number(weak[measure], '.2f')}, {number(strong[measure], '.2f')}"
                for measure in ("f1", "precision", "recall", "average_precision")
            ]
            lines.append((about.design_task, [title, *both, number(about.always_yes_f1, ".2f")]))
    header = ["F1", "Precision", "Recall", "Average precision", "F1 of always saying yes"]
    return table_apart(["Weak only, strong only", *header], lines)


def shares(results: Results) -> str:
    """How fair the footing is."""
    lines = []
    for about, title, rows in by_task(results, "paper/summary"):
        miss = (rows.strong_fraction - rows.target_fraction).abs().max()
        rates = [number(first_row(rows, target_fraction=end).query_rate, ".1%") for end in (0, 1)]
        mixed = span(rows.query_rate[rows.target_fraction.between(0, 1, "neither")], ".1%")
        cells = [f"{100 * miss:.1f}", ", ".join(rates), mixed, f"{rows.seed_search.mean():,.0f}"]
        lines.append((about.design_task, [title, *cells]))
    header = ["Largest miss of a share, in points", "Query rate: weak only, strong only"]
    header += ["Query rate of the mixes", "Items examined for the seed set"]
    return table_apart(["Task", *header], lines)


def as_printed(results: Results) -> str:
    lines = []
    for about, title, rows in by_task(results, "paper/summary"):
        row = first_row(rows, router="paper-printed")
        cells = [number(row.strong_fraction, ".1%"), interval(row, "over_random", "+.3f")]
        lines.append((about.design_task, [title, *cells]))
    return table_apart(["Task", "Share that it comes to", "F1 over `random` at that share"], lines)


def lock_in(results: Results) -> str:
    """On each task where any run of `random` or `paper` found next to nothing."""
    lines = []
    for about, title, rows in by_task(results, FIGURE1_RUNS):
        mixes = rows[rows.target_fraction.between(0, 1, "neither")]
        weak, strong = (
            rows[rows.target_fraction == end].drop_duplicates("repeat") for end in (0, 1)
        )
        kinds = [weak, *(mixes[mixes.router == name] for name in ("random", "paper")), strong]
        runs = pd.concat(kinds)
        if (failed := runs.f1 < NEXT_TO_NOTHING).any():
            often = [f"{(kind.f1 < NEXT_TO_NOTHING).sum()} of {len(kind)}" for kind in kinds]
            why = [
                ", ".join(number(runs[measure][which].mean(), ".0%") for which in (failed, ~failed))
                for measure in ("query_rate", "positives_queried")
            ]
            lines.append((about.design_task, [title, *often, *why]))
    header = ["Weak only", "`random`, all shares", "`paper`, all shares", "Strong only"]
    header += ["Query rate: those runs, the others", "Positives queried: those runs, the others"]
    return table_apart([f"Runs with F1 under {NEXT_TO_NOTHING:g}", *header], lines)


def lock_in_rules(results: Results) -> str | None:
    if results["studies/lock_in_summary"].empty:
        return None
    lines = []
    for about, title, rows in by_task(results, "studies/lock_in_summary"):
        for end, labels in enumerate(("weak", "strong")):
            arms = [first_row(rows, rule=rule, target_fraction=end) for rule in RULES]
            cells = [
                f"{number(arm.found_nothing, '.0%')}; {interval(arm, 'f1', '.2f')}" for arm in arms
            ]
            lines.append((about.design_task, [f"{title}, {labels} only", *cells]))
    return table_apart([f"Orders under {NEXT_TO_NOTHING:g}; F1", *RULES.values()], lines)


def by_task(results: Results, table: str) -> Iterator[tuple[pd.Series, str, pd.DataFrame]]:
    """Each task's row of datasets.csv, its title, and its rows of the table."""
    names = titles(results["datasets"])
    for name, rows in results[table].groupby("dataset", sort=False):
        yield first_row(results["datasets"], dataset=name), names[str(name)], rows
