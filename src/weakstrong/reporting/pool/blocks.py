"""The passages of the docs about the review."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from weakstrong.experiments.pool.ablation import WHOLE
from weakstrong.experiments.pool.methods import BY_HAND, CLEANLAB, OURS
from weakstrong.experiments.pool.safety import REAL
from weakstrong.experiments.pool.task import MAIN_SHARE
from weakstrong.experiments.results import Results
from weakstrong.reporting.markdown import (
    apart,
    first_row,
    interval,
    listed,
    number,
    table_apart,
    text,
)
from weakstrong.sources.task import EMBEDDED

MANY_CLASSES = "banking77"  # its shares are nearly all rare, so it stands apart in the means


def in_short(results: Results) -> str:
    sentences = [f"The expert answered {MAIN_SHARE:.0%} of the rows."]
    for kind, rows in apart(_at_main_budget(results)):
        ours = rows[rows.method == OURS]
        words, embedded = (ours[one].errors_removed for one in _kinds(ours))
        cleanlab = rows[rows.method.str.startswith(CLEANLAB[0])]
        sentences.append(
            f"On the {len(words)} {kind.lower()}, a review removed {_spread(words)} of the weak "
            f"labels' errors, and {_spread(embedded)} with embeddings. cleanlab's best set-up on "
            f"each removed {_spread(cleanlab.groupby('dataset').errors_removed.max())}."
        )
    return " ".join(sentences)


def methods(results: Results) -> str:
    everything, tables = _at_main_budget(results), []
    others = [BY_HAND, *(one for one in everything.method.unique() if one not in (OURS, BY_HAND))]
    for name, features in zip(("On words", "With embeddings"), _kinds(everything), strict=True):
        lines = []
        for design_task, rows in everything[features].groupby("design_task"):
            for title, own in rows.groupby("title", sort=False):
                scores = own.set_index("method").errors_removed
                ours = interval(first_row(own, method=OURS), "errors_removed", ".0%")
                lines.append(
                    (design_task, [text(title), ours, *map(_cell, map(scores.get, others))])
                )
            means = rows.pivot_table("errors_removed", "dataset", "method").mean(skipna=False)
            lines.append((design_task, ["Mean", *map(_cell, map(means.get, [OURS, *others]))]))
        tables.append(table_apart([name, "Our review", "Ours, by hand alone", *others[1:]], lines))
    return "\n\n".join([*tables, _where_rivals_win(results)])


def _where_rivals_win(results: Results) -> str:
    rows = results["pool/methods_summary"].query("method != @BY_HAND and over_ours_low > 0")
    wins = [
        f"{row.method} on {text(row.title)} ({row.features}) at {row.budget_share:.0%}, by "
        + interval(row, "over_ours", ".0%")
        for _, row in rows.query("budget_share > 0").iterrows()
    ]
    said = "From 1% of the rows up, a rival is significantly better " + (
        f"in these cases: {'; '.join(wins)}." if wins else "nowhere."
    )
    unaided = rows.query("budget_share == 0").sort_values("over_ours", ascending=False)
    best = [
        f"{text(row.title)} ({row.method}, {number(row.over_ours, '+.1%')})"
        for _, row in unaided.drop_duplicates("dataset").iterrows()
    ]
    ahead = f" With no answers ours corrects nothing, and a rival is ahead on {listed(best)}."
    return said + (ahead if best else "")


def ablation(results: Results) -> str:
    lines = []
    variants = results["pool/ablation_summary"].groupby(["design_task", "variant"], sort=False)
    for (design_task, name), own in variants:
        changes = [_spread(own[kind].over_whole, "+.0%") for kind in _kinds(own)]
        cells = [str(own.dataset.nunique()), *(["", ""] if name == WHOLE else changes)]
        cells += [number(own.by_hand.mean(), ".0%"), f"{own.longest_run.max():.0f}"]
        lines.append((design_task, [str(name).capitalize(), *cells]))
    header = ["Change on words: mean (range)", "With embeddings", "Errors removed by hand"]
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


def quality(results: Results) -> str:
    ours, lines = _at_main_budget(results).query("method == @OURS"), []
    for title, rows in results["pool/classifier_summary"].groupby("title", sort=False):
        errors = ", ".join(number(x, ".3f") for x in ours[ours.title == title].calibration_error)
        accuracy = ", ".join(number(x, ".1%") for x in rows.accuracy)
        gains = ", ".join(interval(row, "gain", "+.1%") for _, row in rows.iterrows())
        lines.append((rows.design_task.iloc[0], [text(title), errors, accuracy, gains]))
    header = ["Calibration error", "The classifier's accuracy", "Its gain over the weak labels"]
    return table_apart(["On words, with embeddings", *header], lines)


def outlook(results: Results) -> str:
    rows = _at_main_budget(results).query("method == @OURS and features != @EMBEDDED")
    columns = {
        "errors_left": "Errors left",
        "outlook_errors": "Estimated",
        "outlook_model_alone": "By the model alone",
        "next_hundred": "Removed by 100 more",
        "outlook_next_hundred": "Foreseen",
    }
    lines = [
        (
            row.design_task,
            [
                text(row.title),
                *(_cell(row.get(name), ",.0f") for name in columns),
                _cell(row.get("outlook_holds")),
            ],
        )
        for _, row in rows.iterrows()
    ]
    return table_apart(["Task", *columns.values(), "The range held"], lines)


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
    return f"{mean} ({least} to {most})"


POOL_BLOCKS: dict[str, Callable[[Results], str | None]] = {
    "review-in-short": in_short,
    "review-methods": methods,
    "review-ablation": ablation,
    "review-safety": safety,
    "review-quality": quality,
    "review-outlook": outlook,
    "review-coverage": coverage,
    "review-gain": gain,
    "review-forecast": forecast,
}
