"""The passages of the docs about the review's intervals, and about `compare`'s forecast."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from weakstrong.experiments.pool import names
from weakstrong.experiments.pool.names import GROWN, OURS, REAL, SKIPS
from weakstrong.experiments.results import Results
from weakstrong.pool.goals import DEFAULT_GOAL
from weakstrong.reporting.markdown import (
    apart,
    cell,
    first_row,
    interval,
    listed,
    number,
    table,
    table_apart,
    text,
)
from weakstrong.reporting.pool.blocks import at_main_budget
from weakstrong.sources.task import EMBEDDED

MANY_CLASSES = "banking77"  # its shares are all rare, so it stands apart from the means
KINDS = {
    "covered": "a share",
    "rarest_covered": "a rare class's share",
    "group_covered": "a share in a group",
    "between_covered": "a difference of groups",
    "mean_covered": "a mean",
    "regression_covered": "a coefficient",
    "error_rate_covered": "an error rate",
    "confusion_covered": "a confusion",
    "precision_covered": "a precision",
    "recall_covered": "a recall",
    "f1_covered": "an F1",
    "paired_covered": "a paired difference",
}
LOW_COVERAGE = 0.92


def in_short(results: Results) -> str:
    real = _real(results).query("dataset != @MANY_CLASSES")
    default, labels = (real[real.goal == goal] for goal in (DEFAULT_GOAL, "labels"))
    shown = {
        "**Our review**": (default, ""),
        "With `--goal labels`": (labels, ""),
        "ppi_py, on a plain sample": (default, "ppi_"),
    }
    lines = [
        [name, *(one for _, own in apart(rows) for one in _worth_and_coverage(own, prefix))]
        for name, (rows, prefix) in shown.items()
    ]
    header = [
        heading
        for kind, own in apart(default)
        for heading in (f"Worth, {len(own)} {kind.lower()}", "Least coverage")
    ]
    return table(["Intervals of shares, after 200 answers", *header], lines)


def worth(results: Results) -> str:
    real, lines = _real(results), []
    for design_task, rows in real.groupby("design_task"):
        for title, own in rows.groupby("title", sort=False):
            ours, narrowest, labels = (
                first_row(own, goal=goal) for goal in (DEFAULT_GOAL, "estimate", "labels")
            )
            cells = [cell(ours.width, ".1%"), interval(ours, "worth", ".2f")]
            cells += [interval(ours, "ppi_worth", ".2f"), cell(ours.ppi_covered, ".1%")]
            cells += [cell(narrowest.worth, ".2f"), cell(labels.worth, ".2f")]
            cells += [", ".join(cell(one.errors_removed) for one in (ours, narrowest, labels))]
            lines.append((design_task, [text(title), *cells, cell(ours.answers_foreseen, ".0f")]))
    header = ["Task", "Width", "Worth", "ppi_py's worth", "Its coverage", "Goal `estimate`"]
    header += ["Goal `labels`", "Errors removed: default, `estimate`, `labels`", "Answers foreseen"]
    few = real.query("dataset != @MANY_CLASSES")
    ours, labels = (few[few.goal == goal] for goal in (DEFAULT_GOAL, "labels"))
    behind = [text(title) for title in ours.title[ours.worth_high < ours.ppi_worth_low]]
    return (
        f"{table_apart(header, lines)}\n\nWithout Banking77, the geometric mean of the worth is "
        f"{_geometric(ours.worth):.2f}, and ppi_py's is {_geometric(ours.ppi_worth):.2f}. Its "
        f"intervals are clearly narrower on {listed(behind) if behind else 'none of those tasks'}. "
        f"The default removes {ours.errors_removed.sum() / labels.errors_removed.sum():.2f} times "
        "as many errors as the goal `labels`."
    )


def coverage(results: Results) -> str:
    rows, hard, lines = results["pool/coverage_summary"], results["pool/errors_left_summary"], []
    kinds = rows.reindex(columns=list(KINDS))
    rows = rows.assign(least=kinds.min(axis=1), kind=kinds.idxmin(axis=1).map(KINDS))
    rows["task"] = (rows.title + (", " + rows.case).where(rows.case != REAL, "")).map(text)
    for name, own in rows.groupby("task", sort=False):
        ours = first_row(own, goal=DEFAULT_GOAL)
        cells = [cell(ours.covered, ".1%"), f"{cell(ours.least, '.1%')}, {ours.kind}"]
        cells += [cell(first_row(own, goal=goal).least, ".1%") for goal in ("labels", "estimate")]
        lines.append((ours.design_task, [str(name), *cells, cell(ours.bound_holds, ".1%")]))
    header = ["Task", "Shares", "The least of all kinds", "That with `labels`", "With `estimate`"]
    low = [
        f"{row.task} (goal `{row.goal}`)" for row in rows[rows.least < LOW_COVERAGE].itertuples()
    ]
    return (
        f"{table_apart([*header, 'Closing bound'], lines)}\n\nSome kind of interval held in under "
        f"{LOW_COVERAGE:.0%} of the seeds on {listed(low) if low else 'no task'}. With skips and "
        f"with growth, the shares held in at least {cell(hard.covered.min(), '.1%')} on each task. "
        f"So did the bound on recall in {cell(rows.recall_bound_holds.min(), '.1%')}. Looking at "
        "50, 100, 150 and 200 answers, all four intervals held in "
        f"{cell(rows.covered_at_every_look.mean(), '.1%')} on average."
    )


def declared(results: Results) -> str | None:
    if (summary := results["pool/declared_summary"]).empty:
        return None
    widths, lines = summary[summary.question.isin([names.GROUP, names.COEFFICIENT])], []
    ways = names.DECLARED, names.LATER, names.PPI
    for (title, question, about), own in widths.groupby(["title", "question", "about"], sort=False):
        found = [first_row(own, method=method) for method in ways]
        cells = [f"{cell(row.worth, '.2f')} ({cell(row.covered)})" for row in found]
        cells.append(cell(first_row(own, method=names.NAIVE).covered))
        cells.append(", ".join(cell(row.errors_removed) for row in found[:2]))
        lines.append([text(title), f"{question} {text(about)}", *cells])
    header = ["Task", "Worth (coverage) for the", "Declared", "Asked for later", "ppi_py"]
    header += ["Coverage of a logit on `corrected_label`", "Errors removed: declared, not"]
    worths = widths[widths.question == names.COEFFICIENT].pivot_table(
        "worth", ["dataset", "about"], "method"
    )
    leads = (
        (worths[names.DECLARED] / worths.get(names.PPI, np.nan)).groupby("dataset").agg(_geometric)
    )
    return (
        f"{table(header, lines)}\n\nOver the {len(leads)} tasks, a declared coefficient's worth is "
        f"{cell(_geometric(leads), '.2f')} times ppi_py's, in the geometric mean."
    )


def paired(results: Results) -> str | None:
    if (summary := results["pool/declared_summary"]).empty:
        return None
    ways = {names.DECLARED: "`--goal annotators`", names.LATER: "The default goal"}
    lines = [
        [
            ways.get(row.method, f"A sign test on a {row.method.removeprefix('a ')}"),
            *(interval(row, "decided", ".0%"), cell(row.covered), cell(row.share_width)),
        ]
        for _, row in summary[summary.question == names.DIFFERENCE].iterrows()
    ]
    return table(["", "Finds the better one", "Coverage", "Width of a share's interval"], lines)


def recall_check(results: Results) -> str | None:
    if (summary := results["pool/declared_summary"]).empty:
        return None
    lines = [
        (
            row.design_task,
            [text(row.title), *map(cell, (row.recall, row.read, row.decided, row.covered))],
        )
        for _, row in summary[summary.question == names.RECALL_CHECK].iterrows()
    ]
    return table_apart(["Task", "True recall", "Rows read", "Certified", "The bound held"], lines)


def outlook(results: Results) -> str:
    everything = results["pool/coverage_summary"].query("goal == @DEFAULT_GOAL")
    ours = at_main_budget(results)
    ours = ours[(ours.method == OURS) & (ours.features != EMBEDDED)]
    hard, lines = results["pool/errors_left_summary"], []
    for _, usual in everything.query("case == @REAL").iterrows():
        said = [cell(usual[f"left_{name}"], ",.0f") for name in ("said", "least", "most")]
        runs = [usual, *(first_row(hard, title=usual.title, case=case) for case in (SKIPS, GROWN))]
        later = first_row(ours, title=usual.title)
        hundred = (cell(later[name], ",.0f") for name in ("next_hundred", "outlook_next_hundred"))
        cells = [cell(usual.left, ",.0f"), "{} ({} to {})".format(*said)]
        cells += [*(cell(run.left_holds, ".1%") for run in runs), ", ".join(filter(None, hundred))]
        lines.append((usual.design_task, [text(usual.title), *cells]))
    header = ["Task", "Errors left", "Estimate (range)", "The range held", "With skips (simulated)"]
    header += ["With growth (simulated)", "Next 100 answers: removed, foreseen"]
    worst = first_row(everything, left_holds=everything.left_holds.min())
    return (
        f"{table_apart(header, lines)}\n\nWith the hard cases of the table of coverage, the range "
        f"held least often on {text(worst.title)}, {text(worst.case)}: in "
        f"{cell(worst.left_holds, '.1%')} of the seeds. There it said "
        f"{cell(worst.left_said, ',.0f')} for a true {cell(worst.left, ',.0f')}."
    )


def forecast(results: Results) -> str | None:
    if (summary := results["pool/forecast_summary"]).empty:
        return None
    columns = {
        "errors_removed_holds": "Errors removed: range held",
        "errors_removed_width": "Its width",
        "wrong_holds": "Labels still wrong: range held",
        "wrong_width": "Its width",
    }
    lines = []
    for design_task, rows in summary.groupby("design_task"):
        means = rows.groupby("title", sort=False)[list(columns)].mean()
        for title, row in [*means.iterrows(), ("Mean", means.mean())]:
            cells = [number(row[name], ".1%" if "width" in name else ".0%") for name in columns]
            lines.append((design_task, [text(title), *cells]))
    return table_apart(["Task", *columns.values()], lines)


def _real(results: Results) -> pd.DataFrame:
    return results["pool/coverage_summary"].query("case == @REAL")


def _geometric(values: pd.Series) -> float:
    return float(np.exp(np.log(values).mean()))


def _worth_and_coverage(rows: pd.DataFrame, prefix: str) -> list[str]:
    worths = rows[f"{prefix}worth"]
    mean, least, most = (number(x, ".1f") for x in (_geometric(worths), worths.min(), worths.max()))
    return [f"{mean} ({least} to {most})", cell(rows[f"{prefix}covered"].min())]


INTERVAL_BLOCKS: dict[str, Callable[[Results], str | None]] = {
    "intervals-in-short": in_short,
    "review-worth": worth,
    "review-coverage": coverage,
    "review-declared": declared,
    "review-paired": paired,
    "review-recall-check": recall_check,
    "review-outlook": outlook,
    "review-forecast": forecast,
}
