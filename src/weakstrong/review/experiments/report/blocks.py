"""The passages of the docs about the review's corrections."""

from collections.abc import Callable

import pandas as pd

from weakstrong.benchmark.intervals import mean_interval
from weakstrong.common.publishing.markdown import bracketed, cell, interval, span, table, text
from weakstrong.common.publishing.results import Results
from weakstrong.review.experiments import names
from weakstrong.review.experiments.report.interval_blocks import INTERVAL_BLOCKS
from weakstrong.review.experiments.report.sets import in_each_set
from weakstrong.sources.task import EMBEDDED

OURS = {
    "**Our review**": names.OURS,
    "With `--goal labels`": names.FOR_LABELS,
    "With that and `--fewest-errors`": names.FEWEST,
}
RIVALS = {"cleanlab's best set-up": names.CLEANLAB, "Logistic regression": "logistic regression"}
OF_VOTES = {names.DAWID_SKENE: names.DAWID_SKENE, "The majority": "majority"} | RIVALS
CROWD = "appendicitis"


def in_short(results: Results) -> str:
    """Means over the tasks."""
    words, embedded = _at_main_budget(results), _at_main_budget(results, embedded=True)
    shown = {name: words[words.method == method] for name, method in OURS.items()} | {
        **{name: _best(words, rival) for name, rival in RIVALS.items()},
        "Random checks": _best(words, "random"),
        "Always the commonest class": _best(words, "commonest class"),
        "Doing nothing": _untouched(results),
        "Our review, with embeddings": embedded[embedded.method == names.OURS],
        "cleanlab, with embeddings": _best(embedded, names.CLEANLAB),
    }
    ours, lines = in_each_set(words[words.method == names.OURS])[0].errors_removed, []
    for name, rows in shown.items():
        test, development = in_each_set(rows)
        leads = (test.errors_removed - ours).dropna()
        lead = bracketed(mean_interval(leads), "+.0%") if leads.any() else ""
        lines.append([name, *_means(test), lead, *_means(development)])
    header = ["Test set: errors removed", "Mean recall", "Lead over our review"]
    return table(["", *header, "Development set: errors removed", "Mean recall"], lines)


def votes(results: Results) -> str:
    """On the tasks whose items have several votes."""
    words = _at_main_budget(results)
    shown = {"No answers": _untouched(results)}
    shown |= {name: words[words.method == method] for name, method in OURS.items()}
    shown |= {name: _best(words, rival) for name, rival in OF_VOTES.items()}
    tasks = _best(words, "majority").title.sort_index()
    lines = []
    for name, rows in shown.items():
        errors = [_count(row) for _, row in rows.reindex(tasks.index).iterrows()]
        lines.append([name, *errors, cell(rows.rarest_recall.get(CROWD))])
    return table(["Wrong labels", *map(text, tasks), f"Recall on {CROWD}"], lines)


def harm(results: Results) -> str:
    """The worst of all tasks, budgets, goals and kinds of features."""
    safety, recall = results["pool/safety_summary"], results["pool/recall_summary"]
    rarest = recall.class_share == recall.groupby("dataset").class_share.transform("min")
    shown = {
        "Errors removed": (safety, "gain"),
        "Mean recall": (recall[recall.measure == names.MEAN_RECALL], "change"),
        "The rarest class's recall": (recall[rarest], "change"),
    }
    lines = []
    for name, (rows, column) in shown.items():
        worst = [own.loc[own[column].idxmin()] for own in in_each_set(rows) if len(own)]
        lines.append([name, *(f"{interval(x, column, '+.1%')}, {text(x.title)}" for x in worst)])
    calibration = _at_main_budget(results).calibration_error
    return (
        f"{table(['The worst mean change in', 'Test set', 'Development set'], lines)}\n\nThe worst "
        f"single review added {cell(-safety.least_gain.min())} to the errors. The calibration "
        f"error of `corrected_chance` is {span(calibration, '.2f')}."
    )


def _at_main_budget(results: Results, embedded: bool = False) -> pd.DataFrame:
    rows = results["pool/methods_summary"].set_index("dataset")
    return rows[(rows.budget_share == names.MAIN_SHARE) & ((rows.features == EMBEDDED) == embedded)]


def _untouched(results: Results) -> pd.DataFrame:
    rows = results["pool/methods_summary"].set_index("dataset")
    return rows[(rows.method == "random") & (rows.budget_share == 0) & (rows.features != EMBEDDED)]


def _best(rows: pd.DataFrame, rival: str) -> pd.DataFrame:
    """On each task, the set-up of this rival that removes most."""
    own = rows[rows.method.str.startswith(rival)].sort_values("errors_removed", kind="stable")
    return own[~own.index.duplicated(keep="last")]


def _means(rows: pd.DataFrame) -> list[str]:
    return [cell(rows.errors_removed.mean()), cell(rows.mean_recall.mean())]


def _count(row: pd.Series) -> str:
    """With its interval over seeds, if it varies."""
    half = row.errors_high - row.errors
    return cell(row.errors, ".0f") + (f" ± {half:.0f}" if half > 0.5 else "")


BLOCKS: dict[str, Callable[[Results], str | None]] = {
    "review-in-short": in_short,
    "review-votes": votes,
    "review-harm": harm,
    **INTERVAL_BLOCKS,
}
