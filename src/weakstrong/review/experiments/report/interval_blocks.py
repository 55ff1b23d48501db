"""The passages of the docs about the review's intervals."""

from collections.abc import Callable
from itertools import chain

import numpy as np
import pandas as pd

from weakstrong.benchmark.intervals import mean_interval
from weakstrong.common.publishing.markdown import bracketed, cell, interval, span, table, text
from weakstrong.common.publishing.results import Results
from weakstrong.review.experiments import names
from weakstrong.review.experiments.report.sets import in_each_set
from weakstrong.review.model.goals import DEFAULT_GOAL

MANY_CLASSES = "banking77"  # its shares are all rare, so it stands apart from the means
LOW_COVERAGE = 0.92


def in_short(results: Results) -> str:
    real = results["pool/coverage_summary"].set_index("dataset")
    real = real[(real.case == names.REAL) & (real.index != MANY_CLASSES)]
    default, labels = (real[real.goal == goal] for goal in (DEFAULT_GOAL, "labels"))
    shown = {
        "**Our review**": (default, ""),
        "With `--goal labels`": (labels, ""),
        "ppi_py, on a plain sample": (default, "ppi_"),
    }
    lines = []
    for name, (rows, prefix) in shown.items():
        cells = [name]
        for own in in_each_set(rows):
            cells += [_geometric(own[f"{prefix}efficiency"]), cell(own[f"{prefix}covered"].min())]
        lines.append(cells)
    ratios = (_geometric(own.efficiency / own.ppi_efficiency) for own in in_each_set(default))
    lines.append(["Ours over ppi_py's", *(x for ratio in ratios for x in (ratio, ""))])
    header = ["Test set: relative efficiency", "Least coverage"]
    return table(["", *header, "Development set", "Least coverage"], lines)


def coverage(results: Results) -> str:
    """A cell is one kind of interval on one task."""
    usual, trouble = results["pool/coverage_summary"], results["pool/errors_left_summary"]
    kinds = [name for name in usual if name.endswith("covered") and name != "ppi_covered"]
    real, hard = usual[usual.case == names.REAL], usual[usual.case != names.REAL]
    shown = {f"Goal `{goal}`": rows[kinds] for goal, rows in real.groupby("goal", sort=False)} | {
        "Hard cases (simulated)": hard[kinds],
        "Skips, or a file that grows (simulated)": trouble[["covered"]],
        "The errors left": pd.concat([usual, trouble])[["left_holds"]],
        "The closing check": usual[["bound_holds", "recall_bound_holds"]],
    }
    lines = []
    for name, rows in shown.items():
        cells = rows.melt().value.dropna()
        low = f"{(cells < LOW_COVERAGE - 1e-9).sum()} of {len(cells)}"
        lines.append([name, cell(cells.mean(), ".1%"), cell(cells.min(), ".1%"), low])
    return table(["Coverage", "Mean", "Least", f"Under {LOW_COVERAGE:.0%}"], lines)


def declared(results: Results) -> str | None:
    if (rows := _asked(results, names.GROUP, names.COEFFICIENT)).empty:
        return None
    lines = []
    for question, own in rows.groupby("question", sort=False):
        found = [own[own.method == way] for way in (names.DECLARED, names.LATER, names.PPI)]
        cells = [f"{span(x.efficiency, '.1f')} ({cell(x.covered.min())})" for x in found]
        lines.append([f"A {question}", *cells])
    header = ["Relative efficiency (least coverage)", "Declared", "Asked for later", "ppi_py"]
    naive = span(rows.covered[rows.method == names.NAIVE], ".0%")
    warning = f"A plain regression on `corrected_label` has a coverage of {naive}."
    return f"{table(header, lines)}\n\n{warning}"


def totals(results: Results) -> str | None:
    if (rows := _asked(results, names.TOTAL)).empty:
        return None
    lines, ways = [], {names.DECLARED: "Declared", names.LATER: "Asked for later"}
    ways |= {names.PLAIN_PPI: "Plain PPI", names.PPI: names.PPI}
    for method, own in rows.groupby("method", sort=False):
        cells = [[cell(x.width, ".3f"), cell(x.covered), cell(x.decided)] for x in own.itertuples()]
        lines.append([ways[str(method)], *chain(*cells)])
    header = [(f"Width for {text(about)}", "Coverage", "Power") for about in rows.about.unique()]
    return table(["Simulated systems", *chain(*header)], lines)


def paired(results: Results) -> str | None:
    if (rows := _asked(results, names.DIFFERENCE)).empty:
        return None
    ways = {names.DECLARED: "`--goal annotators`", names.LATER: "The default goal"}
    lines = [
        [
            ways.get(row.method, f"A sign test on a {row.method.removeprefix('a ')}"),
            interval(row, "decided", ".0%"),
        ]
        for _, row in rows.iterrows()
    ]
    return table(["", "Finds the better one"], lines)


def recall_check(results: Results) -> str | None:
    if (rows := _asked(results, names.RECALL_CHECK)).empty:
        return None
    return span(rows.read, ".0%")


def _asked(results: Results, *questions: str) -> pd.DataFrame:
    rows = results["pool/declared_summary"]
    return rows[rows.question.isin(questions)] if len(rows) else rows


def _geometric(values: pd.Series) -> str:
    """The geometric mean over tasks, with its interval."""
    return bracketed(np.exp(mean_interval(np.log(values))), ".2f") if values.count() else ""


INTERVAL_BLOCKS: dict[str, Callable[[Results], str | None]] = {
    "intervals-in-short": in_short,
    "review-coverage": coverage,
    "review-declared": declared,
    "review-totals": totals,
    "review-paired": paired,
    "review-recall-check": recall_check,
}
