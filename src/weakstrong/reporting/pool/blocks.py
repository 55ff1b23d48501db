"""The passages of the docs about the review."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from weakstrong.experiments.pool.names import (
    BY_HAND,
    CLEANLAB,
    FEWEST,
    GROWN,
    MACRO_F1,
    MAIN_SHARE,
    MEAN_RECALL,
    OURS,
    REAL,
    SKIPS,
    WHOLE,
)
from weakstrong.experiments.results import Results
from weakstrong.reporting.markdown import (
    apart,
    first_row,
    interval,
    listed,
    number,
    table,
    table_apart,
    text,
)
from weakstrong.sources.task import EMBEDDED

MANY_CLASSES = "banking77"  # its shares are nearly all rare, so it stands apart in the means
RECALL_SHOWN_AT = 100  # answers


def in_short(results: Results) -> str:
    """Means over the tasks. The rivals stand in the order of their strength on the design tasks."""
    summary = results["pool/methods_summary"]
    rows, words = _at_main_budget(results), "features != @EMBEDDED"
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
        "With `--fewest-errors`": on_words[FEWEST],
        **dict(sorted(rivals.items(), key=lambda one: -_on_design_tasks(one[1]))),
        "Doing nothing": summary.query(f"method == 'random' and budget_share == 0 and {words}"),
    }
    lines = []
    for name, own in shown.items():
        cells = [(_spread(r.errors_removed), _cell(r.mean_recall.mean())) for _, r in apart(own)]
        lines.append([name, *(cell for pair in cells for cell in pair)])
    header = [
        heading
        for kind, own in apart(on_words[OURS])
        for heading in (f"Errors removed, {len(own)} {kind.lower()}", "Mean recall")
    ]
    return table([f"The expert answers {MAIN_SHARE:.0%} of the rows", *header], lines)


def _on_design_tasks(rows: pd.DataFrame) -> float:
    return rows.errors_removed[rows.design_task].mean()


def methods(results: Results) -> str:
    everything, tables = _at_main_budget(results), []
    ours = {OURS: "Our review", BY_HAND: "Ours, by hand alone", FEWEST: "Ours, fewest errors"}
    others = [name for name in dict.fromkeys([*ours, *everything.method]) if name != OURS]
    header = [ours.get(name, name) for name in (OURS, *others)]
    for name, features in zip(("On words", "With embeddings"), _kinds(everything), strict=True):
        lines = []
        for design_task, rows in everything[features].groupby("design_task"):
            for title, own in rows.groupby("title", sort=False):
                scores = own.set_index("method").errors_removed
                first = interval(first_row(own, method=OURS), "errors_removed", ".0%")
                lines.append(
                    (design_task, [text(title), first, *map(_cell, map(scores.get, others))])
                )
            means = rows.pivot_table("errors_removed", "dataset", "method").mean(skipna=False)
            lines.append((design_task, ["Mean", *map(_cell, map(means.get, [OURS, *others]))]))
        tables.append(table_apart([name, *header], lines))
    return "\n\n".join([*tables, _where_rivals_win(results)])


def _where_rivals_win(results: Results) -> str:
    """On words. The commonest class is no way to mend labels, and is only a yardstick."""
    unlisted, lines = [BY_HAND, FEWEST, "commonest class"], []
    summary = results["pool/methods_summary"].query("features != @EMBEDDED")
    ahead = summary[~summary.method.isin(unlisted) & (summary.over_ours_low > 0)]
    for (title, method), rows in ahead.groupby(["title", "method"], sort=False):
        most = rows.loc[rows.over_ours.idxmax()]
        ours = first_row(summary, title=title, method=OURS, budget_share=most.budget_share)
        budgets = ", ".join(f"{share:.0%}" for share in rows.budget_share)
        lead = (
            interval(most, "over_ours", "+.0%"),
            number(most.mean_recall - ours.mean_recall, "+.1%"),
        )
        lines.append((most.design_task, [text(title), str(method), budgets, *lead]))
    header = ["A rival removes significantly more, on words", "Rival", "At these budgets"]
    return table_apart([*header, "Its largest lead", "Its mean recall over ours there"], lines)


def recall(results: Results) -> str:
    """Each change is the worst of the three budgets, and of both kinds of features."""
    lines = []
    for title, rows in results["pool/recall_summary"].groupby("title", sort=False):
        rarest = rows.loc[rows.class_share.idxmin()]
        shown = first_row(rows, measure=rarest.measure, answers=RECALL_SHOWN_AT)
        cells = [
            number(rarest.class_share, ".1%"),
            f"{_cell(shown.weak)}, {_cell(shown.corrected)}",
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
    ours, lines = _at_main_budget(results).query("method == @OURS"), []
    for title, rows in results["pool/classifier_summary"].groupby("title", sort=False):
        errors = ", ".join(number(x, ".3f") for x in ours[ours.title == title].calibration_error)
        accuracy = ", ".join(number(x, ".1%") for x in rows.accuracy)
        gains = ", ".join(interval(row, "gain", "+.1%") for _, row in rows.iterrows())
        first = rows.iloc[0]
        said = f"{_cell(first.said)} ({_cell(first.said_least)} to {_cell(first.said_most)})"
        cells = [errors, accuracy, gains, "" if pd.isna(first.said) else said]
        lines.append((first.design_task, [text(title), *cells, _cell(first.weak_accuracy, ".1%")]))
    header = [
        "Calibration error",
        "The classifier's accuracy",
        "Its gain over learning weak labels",
    ]
    header += ["Its accuracy as the review estimates it", "The weak annotator's accuracy"]
    return table_apart(["On words, with embeddings", *header], lines)


def outlook(results: Results) -> str:
    plain, hard = (
        results["pool/coverage_summary"].query("case == @REAL"),
        results["pool/errors_left_summary"],
    )
    ours, lines = _at_main_budget(results).query("method == @OURS and features != @EMBEDDED"), []
    for title, rows in plain.groupby("title", sort=False):
        usual, later = rows.iloc[0], first_row(ours, title=title)
        said = [_cell(usual[f"left_{name}"], ",.0f") for name in ("said", "least", "most")]
        runs = [usual, first_row(rows, goal="estimate")]
        runs += [first_row(hard, title=title, case=case) for case in (SKIPS, GROWN)]
        hundred = (_cell(later[name], ",.0f") for name in ("next_hundred", "outlook_next_hundred"))
        cells = [_cell(usual.left, ",.0f"), "{} ({} to {})".format(*said)]
        cells += [*(_cell(run.left_holds, ".1%") for run in runs), ", ".join(filter(None, hundred))]
        lines.append((usual.design_task, [text(title), *cells]))
    header = [
        "Task",
        "Errors left",
        "Estimate (range)",
        "The range held",
        "With the goal `estimate`",
    ]
    header += [
        "With skips (simulated)",
        "With growth (simulated)",
        "Next 100 answers: removed, foreseen",
    ]
    everything = results["pool/coverage_summary"].dropna(subset="left_holds")
    worst = first_row(everything, left_holds=everything.left_holds.min())
    return (
        f"{table_apart(header, lines)}\n\nWith the hard cases of the table above, the range held "
        f"least often on {text(worst.title)}, {text(worst.case)}: in "
        f"{_cell(worst.left_holds, '.1%')} of the seeds. There it said "
        f"{_cell(worst.left_said, ',.0f')} for a true {_cell(worst.left, ',.0f')}."
    )


def coverage(results: Results) -> str:
    rows, lines = results["pool/coverage_summary"], []
    for (title, case), own in rows.groupby(["title", "case"], sort=False):
        name = text(title if case == REAL else f"{title}, {case}")
        columns = ("covered", "rarest_covered", "error_rate_covered", "width", "bound_holds")
        cells = [", ".join(_cell(x, ".1%") for x in own[one]) for one in columns]
        lines.append((own.design_task.iloc[0], [name, *cells]))
    header = ["Shares covered", "Rarest quarter of the classes", "Error rate covered", "Mean width"]
    peeking = rows.dropna(subset="covered_at_every_look")
    always = " and ".join(number(x, ".1%") for x in peeking.covered_at_every_look)
    return (
        table_apart(["Goal `labels`, goal `estimate`", *header, "Closing bound held"], lines)
        + f"\n\nThe bound on recall held in at least {_cell(rows.recall_bound_holds.min(), '.1%')} "
        "of the seeds on each yes/no task. Looking at 50, 100, 150 and 200 answers, all four "
        f"intervals held in {always} of the seeds ({', '.join(map(text, peeking.title.unique()))})."
    )


def gain(results: Results) -> str:
    real, lines = results["pool/coverage_summary"].query("case == @REAL and goal == 'estimate'"), []
    for design_task, rows in real.groupby("design_task"):
        for _, row in rows.iterrows():
            gains = [interval(row, name, ".1f") for name in ("gain", "ppi_gain")]
            lines.append((design_task, [text(row.title), *gains]))
        few = rows[rows.dataset != MANY_CLASSES]
        means = [number(np.exp(np.log(few[name]).mean()), ".2f") for name in ("gain", "ppi_gain")]
        name = "Geometric mean" + ", without Banking77" * (len(few) < len(rows))
        lines.append((design_task, [name, *means]))
    worse = [text(title) for title in real.title[real.over_ppi_low > 0]]
    verdict = f"Ours is significantly below PPI++ on {listed(worse) if worse else 'no task'}."
    return f"{table_apart(['Gain over a plain sample', 'Ours', 'PPI++'], lines)}\n\n{verdict}"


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


def _at_main_budget(results: Results) -> pd.DataFrame:
    return results["pool/methods_summary"].query("budget_share == @MAIN_SHARE")


def _kinds(rows: pd.DataFrame) -> list[pd.Series]:
    return [rows.features != EMBEDDED, rows.features == EMBEDDED]


def _cell(value: float | None, form: str = ".0%") -> str:
    return "" if value is None or pd.isna(value) else number(value, form)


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
    "review-outlook": outlook,
    "review-coverage": coverage,
    "review-gain": gain,
    "review-forecast": forecast,
}
