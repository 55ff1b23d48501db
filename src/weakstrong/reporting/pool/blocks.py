"""The passages of the docs about the review's corrections."""

from collections.abc import Callable

import pandas as pd

from weakstrong.experiments.pool.names import (
    BY_HAND,
    CLEANLAB,
    FEWEST,
    FOR_LABELS,
    MACRO_F1,
    MAIN_SHARE,
    MEAN_RECALL,
    OURS,
    WHOLE,
)
from weakstrong.experiments.results import Results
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
from weakstrong.sources.task import EMBEDDED

RECALL_SHOWN_AT = 100  # answers


def in_short(results: Results) -> str:
    """Means over the tasks. The rivals stand in the order of their strength on the design tasks."""
    summary = results["pool/methods_summary"]
    rows, words = at_main_budget(results), "features != @EMBEDDED"
    cleanlab = rows[rows.method.str.startswith(CLEANLAB[0])].query(words)
    on_words = dict(list(rows.query(words).groupby("method")))
    rivals = {
        "Logistic regression, with the same guard": on_words["logistic regression"],
        "cleanlab's best set-up on each task": cleanlab.loc[
            cleanlab.groupby("dataset").errors_removed.idxmax()
        ],
        "Random checks": on_words["random"],
        "Always the commonest class": on_words["commonest class"],
    }
    shown = {
        "**Our review**": on_words[OURS],
        "With embeddings": rows.query("method == @OURS and features == @EMBEDDED"),
        "With `--goal labels`, which gives up narrow intervals": on_words[FOR_LABELS],
        "With that and `--fewest-errors`": on_words[FEWEST],
        **dict(sorted(rivals.items(), key=lambda one: -_on_design_tasks(one[1]))),
        "Doing nothing": summary.query(f"method == 'random' and budget_share == 0 and {words}"),
    }
    lines = []
    for name, own in shown.items():
        cells = [(_spread(r.errors_removed), cell(r.mean_recall.mean())) for _, r in apart(own)]
        lines.append([name, *(one for pair in cells for one in pair)])
    header = [
        heading
        for kind, own in apart(on_words[OURS])
        for heading in (f"Errors removed, {len(own)} {kind.lower()}", "Mean recall")
    ]
    return table([f"The expert answers {MAIN_SHARE:.0%} of the rows", *header], lines)


def _on_design_tasks(rows: pd.DataFrame) -> float:
    return rows.errors_removed[rows.design_task].mean()


def methods(results: Results) -> str:
    everything, tables = at_main_budget(results), []
    ours = {OURS: "Our review", BY_HAND: "By hand alone", FOR_LABELS: "Goal labels"}
    ours[FEWEST] = "Goal labels, fewest errors"
    others = [name for name in dict.fromkeys([*ours, *everything.method]) if name != OURS]
    header = [ours.get(name, name) for name in (OURS, *others)]
    for name, features in zip(("On words", "With embeddings"), _kinds(everything), strict=True):
        lines = []
        for design_task, rows in everything[features].groupby("design_task"):
            for title, own in rows.groupby("title", sort=False):
                scores = own.set_index("method").errors_removed
                first = interval(first_row(own, method=OURS), "errors_removed", ".0%")
                lines.append(
                    (design_task, [text(title), first, *map(cell, map(scores.get, others))])
                )
            means = rows.pivot_table("errors_removed", "dataset", "method").mean(skipna=False)
            lines.append((design_task, ["Mean", *map(cell, map(means.get, [OURS, *others]))]))
        tables.append(table_apart([name, *header], lines))
    return "\n\n".join([*tables, _where_rivals_win(results)])


def _where_rivals_win(results: Results) -> str:
    """On words. The commonest class is no way to mend labels, and is only a yardstick."""
    unlisted, lines = [OURS, BY_HAND, FOR_LABELS, FEWEST, "commonest class"], []
    summary = results["pool/methods_summary"].query("features != @EMBEDDED")
    for title, rows in summary[~summary.method.isin(unlisted)].groupby("title", sort=False):
        cells = []
        for lead in ("over_ours", "over_labels"):
            ahead = rows[(rows[f"{lead}_low"] > 0) & (rows[lead] >= 0.005)]
            most = ahead.sort_values(lead).drop_duplicates("method", keep="last")[::-1]
            cells.append(
                "; ".join(
                    f"{row.method} {number(row[lead], '+.0%')} at {row.budget_share:.0%}"
                    for _, row in most.iterrows()
                )
            )
        lines.append((rows.design_task.iloc[0], [text(title), *(one or "none" for one in cells)]))
    header = ["Rivals that remove significantly more at some budget, and their largest lead"]
    return table_apart([*header, "Over the default", "Over the goal labels"], lines)


def recall(results: Results) -> str:
    """Each change is the worst of the three budgets, the two goals and both kinds of features."""
    lines = []
    for title, rows in results["pool/recall_summary"].groupby("title", sort=False):
        rarest = rows.loc[rows.class_share.idxmin()]
        shown = first_row(rows, measure=rarest.measure, answers=RECALL_SHOWN_AT)
        cells = [
            number(rarest.class_share, ".1%"),
            f"{cell(shown.weak)}, {cell(shown.corrected)}",
        ]
        for measure in (rarest.measure, MEAN_RECALL, MACRO_F1):
            own = rows[rows.measure == measure]
            cells.append(interval(own.loc[own.change.idxmin()], "change", "+.1%"))
        lines.append((rarest.design_task, [text(title), *cells]))
    header = ["Task", "Share of its rarest class"]
    header.append(f"That class's recall: weak labels, corrected after {RECALL_SHOWN_AT} answers")
    header += [f"Worst change: {name}" for name in ("that recall", MEAN_RECALL, MACRO_F1)]
    return table_apart(header, lines)


def ablation(results: Results) -> str:
    lines = []
    variants = results["pool/ablation_summary"].groupby(["design_task", "variant"], sort=False)
    for (design_task, name), own in variants:
        cells = [
            str(own.dataset.nunique()),
            "" if name == WHOLE else _spread(own.over_whole, "+.0%"),
        ]
        cells += [number(own.by_hand.mean(), ".0%"), f"{own.longest_run.max():.0f}"]
        lines.append((design_task, [str(name).capitalize(), *cells]))
    header = ["Change: mean (range)", "Errors removed by hand"]
    return table_apart(["", "Tasks", *header, "Longest run of one answer"], lines)


def safety(results: Results) -> str:
    lines = []
    cases = results["pool/safety_summary"].groupby(["design_task", "case"], sort=False)
    for (design_task, case), rows in cases:
        worst = rows.loc[rows.gain.idxmin()]
        where = f"{text(worst.title)}, {worst.answers} answers" if worst.gain < 0 else ""
        cells = [interval(worst, "gain", "+.1%"), where, number(rows.least_gain.min(), "+.1%")]
        lines.append((design_task, [str(case).capitalize(), *cells]))
    header = ["`corrected_label` over `final_label`", "The worst mean", "Where"]
    return table_apart([*header, "The worst single review"], lines)


def given(results: Results) -> str:
    rows, lines = results["pool/given_summary"], []
    for (design_task, case), own in rows.groupby(["design_task", "case"], sort=False):
        gains = [_spread(each.gain, "+.1%") for _, each in own.groupby("answers")]
        lines.append((design_task, [str(case).capitalize(), *gains]))
    header = [f"{answers} more answers" for answers in sorted(rows.answers.unique())]
    below = [
        f"{text(row.title)}, {row.case} ({interval(row, 'gain', '+.2%')})"
        for _, row in rows[rows.gain < 0].iterrows()
    ]
    found = f"for {listed(below)}" if below else "on no task"
    heading = "`corrected_label` over `final_label`: mean (range)"
    return f"{table_apart([heading, *header], lines)}\n\nThe mean is below zero {found}."


def quality(results: Results) -> str:
    ours, lines = at_main_budget(results).query("method == @OURS"), []
    for title, rows in results["pool/classifier_summary"].groupby("title", sort=False):
        errors = ", ".join(number(x, ".3f") for x in ours[ours.title == title].calibration_error)
        accuracy = ", ".join(number(x, ".1%") for x in rows.accuracy)
        gains = ", ".join(interval(row, "gain", "+.1%") for _, row in rows.iterrows())
        first = rows.iloc[0]
        said = f"{cell(first.said)} ({cell(first.said_least)} to {cell(first.said_most)})"
        cells = [errors, accuracy, gains, "" if pd.isna(first.said) else said]
        lines.append((first.design_task, [text(title), *cells, cell(first.weak_accuracy, ".1%")]))
    header = [
        "Calibration error",
        "The classifier's accuracy",
        "Its gain over learning weak labels",
    ]
    header += ["Its accuracy as the review estimates it", "The weak annotator's accuracy"]
    return table_apart(["On words, with embeddings", *header], lines)


def at_main_budget(results: Results) -> pd.DataFrame:
    return results["pool/methods_summary"].query("budget_share == @MAIN_SHARE")


def _kinds(rows: pd.DataFrame) -> list[pd.Series]:
    return [rows.features != EMBEDDED, rows.features == EMBEDDED]


def _spread(values: pd.Series, form: str = ".0%") -> str:
    mean, least, most = (number(x, form) for x in (values.mean(), values.min(), values.max()))
    return mean if least == most else f"{mean} ({least} to {most})"


POOL_BLOCKS: dict[str, Callable[[Results], str | None]] = {
    "review-in-short": in_short,
    "review-methods": methods,
    "review-ablation": ablation,
    "review-recall": recall,
    "review-safety": safety,
    "review-given": given,
    "review-quality": quality,
}
