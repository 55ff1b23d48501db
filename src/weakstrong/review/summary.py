"""Where a review stands, in plain sentences."""

from collections import Counter
from math import ceil, floor, isnan
from typing import Any

import pandas as pd

from weakstrong.plain_text import printable
from weakstrong.pool.held_out import Errors
from weakstrong.pool.questions import DRAWS, GIVEN, PILOT, WAITING
from weakstrong.review import showing
from weakstrong.review.agreement import agreements
from weakstrong.review.coverage import EARLIER
from weakstrong.review.standing import Standing

WIDEST_USEFUL = 0.4  # beside a wider interval, a single figure would mislead
MOST_LINES = 12


def summary(standing: Standing) -> str:
    parts = [*progress(standing), *_estimates(standing), *outlook(standing)]
    return printable("\n".join([*parts, *closing(standing)]))


def progress(standing: Standing) -> list[str]:
    session = standing.session
    lines = [f"Answers: {session.spent:,}. Weak labels corrected: {standing.changed_by_expert:,}."]
    brought = Counter(one.reason for one in session.brought)
    flags = {GIVEN: "--strong", PILOT: "--pilot"}
    if brought:
        counts = " and ".join(f"{n:,} labels from {flags[reason]}" for reason, n in brought.items())
        lines.append(f"That includes the {counts}.")
    if standing.changed_by_model or standing.filled:
        filled = f", and fills {standing.filled:,} gaps" * bool(standing.filled)
        lines.append(f"The model corrects {standing.changed_by_model:,} more{filled}.")
    return [" ".join(lines), *_moves(standing), *_experts(standing), *_caveats(standing)]


def _moves(standing: Standing) -> list[str]:
    """The classes that lose the largest part of their rows come first."""
    moves = standing.moves.query("lost + gained > 0")
    order = (moves.lost / (moves.rows + moves.lost)).sort_values(ascending=False, kind="stable")
    lines = [
        f"  {name}: the model takes {row.lost:,} rows from it and gives it {row.gained:,}, "
        f"which leaves {row.rows:,}."
        for name, row in moves.loc[order.index[:MOST_LINES]].iterrows()
    ]
    return lines + [f"  and {len(moves) - MOST_LINES:,} more classes"] * (len(moves) > MOST_LINES)


def _experts(standing: Standing) -> list[str]:
    ledger, lines = standing.session.ledger, []
    for experts, items, same, kappa in agreements(ledger):
        lines.append(
            f"Agreement of {' and '.join(map(showing.name, experts))}: {same:,} of {items:,} items "
            f"({same / items:.0%}){'' if kappa is None else f', kappa {kappa:.2f}'}."
        )
    if rows := [standing.review.pool.file.table.numbers[row] for row in ledger.disputed()]:
        lines.append(f"Disagreements to settle on the page: {_some_rows(rows)}.")
    return lines


def _caveats(standing: Standing) -> list[str]:
    review, session, lines = standing.review, standing.session, []
    if (covered := int(review.covered.sum())) < standing.rows:
        lines.append(
            f"The shares and error rates cover the {covered:,} rows from before the file grew, and "
            f"not the {standing.rows - covered:,} newer ones. They will cover all after "
            f"{session.coverage.draws_short:,} more random draws."
        )
    if any(one.reason == GIVEN for one in session.brought):
        lines.append(
            "Labels from --strong do not show how often the annotator errs, since they may be "
            "chosen ones. If they are a random sample, name their column with --pilot instead."
        )
    if earlier := sum(one.reason == EARLIER for one in session.method.questions):
        lines.append(f"Draws from before the file changed, which are no sample now: {earlier:,}.")
    standing_answers = session.ledger.standing.items()
    outdated = [row for row, one in standing_answers if session.roster.outdated(one)]
    if rows := [review.pool.file.table.numbers[row] for row in outdated]:
        lines.append(f"Answers that still count, though the text has changed: {_some_rows(rows)}.")
    drawn = [one.label for one in session.method.questions if one.reason in DRAWS]
    if WAITING in drawn and (held := sum(k >= 0 for k in drawn[drawn.index(WAITING) :])):
        lines.append(
            f"Random draws that count only once earlier items are answered or skipped: {held:,}."
        )
    return lines


def _some_rows(numbers: list[int]) -> str:
    listed = ", ".join(map(str, sorted(numbers)[:MOST_LINES]))
    more = f" and {len(numbers) - MOST_LINES:,} more" * (len(numbers) > MOST_LINES)
    return f"row{'s' * (len(numbers) > 1)} {listed}{more}"


def outlook(standing: Standing) -> list[str]:
    if standing.bounds or not standing.unanswered:
        return []
    if not (found := standing.outlook):
        return ["Too few random rows are answered to tell how many errors are left."]
    lines = [_errors_left(found.left, standing.rows)]
    if found.left.rows < standing.rows:
        return lines
    lines.append(f"The next 100 answers would remove about {_about(found.next_hundred)} of them.")
    wanted = sorted({ceil(200 * factor * found.guess / standing.rows) / 200 for factor in (1.4, 2)})
    plans = [
        f"--check {100 * bound:g}% takes about {standing.check_size(bound):,} answers"
        for bound in wanted
        if 0 < bound < WIDEST_USEFUL
    ]
    return lines + [f"For a guaranteed bound on the errors, {', and '.join(plans)}."] * bool(plans)


def _errors_left(left: Errors, rows: int) -> str:
    between, of = f"probably {floor(left.low):,} to {ceil(left.high):,}", f"of {left.rows:,} rows"
    figure = f"about {_about(left.wrong)} {of} ({left.wrong / left.rows:.1%})"
    said = f"{between} {of}" if left.is_rough else f"{figure}, {between}"
    skipped = f", and {left.skipped:,} skipped ones that may each hide an error" * bool(
        left.skipped
    )
    unknown = f" Nothing is known of the {rows - left.rows:,} rows that the draws could not reach."
    return (
        f"Errors left in corrected_label: {said}. That is a 95% range, from {left.draws:,} answers "
        f"drawn at random{skipped}.{unknown * (left.rows < rows)}"
    )


def closing(standing: Standing) -> list[str]:
    if not (found := standing.bounds):
        return []
    lines = [
        f"Closing check: {found.wrong:,} of {found.size:,} rows drawn at random were wrong"
        + f", and {found.unanswered:,} have no answer and count as wrong" * bool(found.unanswered)
        + ".",
        f"With 95% confidence, at most {ceil(round(1000 * found.errors, 6)) / 10:.1f}% of these "
        "labels differ from the expert's.",
    ]
    if found.recall is not None:
        lines.append(
            "With 95% confidence, they find at least "
            f"{floor(round(1000 * found.recall, 6)) / 10:.1f}% "
            "of the rows that the expert would call positive (recall)."
        )
    if (count := standing.session.checks_begun) > 1:
        lines.append(f"This is check number {count}. Report that, since each had its own 5% risk.")
    return lines


def is_rough(row: Any, difference: bool = False) -> bool:
    return isnan(row.share) or row.high - row.low > WIDEST_USEFUL * (1 + difference)


def interval(row: Any, sign: str = "") -> str:
    value = "too early to say" if is_rough(row, bool(sign)) else f"{row.share:{sign}.1%}"
    return f"{value} (95% interval {row.low:{sign}.1%} to {row.high:{sign}.1%})"


def _estimates(standing: Standing) -> list[str]:
    answered = sum(draw.label >= 0 for draw in standing.draws)
    if answered < 2 and standing.unanswered:
        return ["Too few random rows are answered for an estimate of the shares or the error rate."]
    skipped = len(standing.draws) - answered
    lines = [
        f"From {answered:,} answers drawn at random"
        + f", and {skipped:,} skipped ones that widen the intervals" * bool(skipped)
        + ":"
    ]
    lines += _lines(standing, "shares", "Share of {class}")
    several = len(standing.review.pool.annotators) > 1
    rate = "Error rate of {annotator}" if several else "Weak error rate over all rows"
    lines += _lines(standing, "error_rates", rate)
    lines += _lines(standing, "confusions", "Of {annotator}'s {weak}, really {class}")
    lines += _lines(standing, "by_group", "Share of {class} in {group}")
    return lines + _lines(standing, "differences", "Share of {class}, {group} minus {other}", "+")


def _lines(standing: Standing, name: str, wording: str, sign: str = "") -> list[str]:
    table: pd.DataFrame = standing.table(name)
    most = MOST_LINES
    if name == "confusions":  # while these say nothing, they only fill the screen
        table = table[table.high - table.low <= WIDEST_USEFUL]
        main = table[table.annotator == standing.review.pool.annotators[0]]
        table, most = main[main.weak != main["class"]].sort_values("low", ascending=False), 4
    elif "class" in table and standing.session.classes.yes_or_no and name != "shares":
        table = table[table["class"] == standing.classes[1]]
    elif len(table) > most:
        table = table.sort_values("share", key=abs, ascending=False)
    lines = [
        f"  {wording.format_map(row)}: {interval(row, sign)}" for _, row in table[:most].iterrows()
    ]
    return lines + [f"  and {len(table) - most:,} more, which --report has"] * (len(table) > most)


def _about(count: float) -> str:
    return f"{float(f'{count:.2g}'):,.0f}"
