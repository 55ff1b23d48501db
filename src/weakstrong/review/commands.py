"""`weakstrong review`, `status` and `collect`."""

import os
import shlex
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from weakstrong.errors import InputError
from weakstrong.plain_text import printable
from weakstrong.review import showing
from weakstrong.review.dealer import Dealer
from weakstrong.review.export import ADDED, write_export
from weakstrong.review.keys import keyboard
from weakstrong.review.opening import Opened, open_review, reopen, stored_settings
from weakstrong.review.outputs import require_writable
from weakstrong.review.settings import MOST_BUDGET, place_of, read_codebook, seen_from
from weakstrong.review.standing import Standing
from weakstrong.review.stopping import Stopper
from weakstrong.review.summary import summary
from weakstrong.review.terminal import Terminal
from weakstrong.tables.user_file import UserFile
from weakstrong.tables.writer import check_fit, check_name


def review(
    file: Path,
    state: Path,
    out: Path | None = None,
    report: Path | None = None,
    show_weak: bool = False,
    expert: str | None = None,
    check: float | None = None,
    browser: bool = False,
    listen: tuple[str, int | None] | None = None,
    batch: Path | None = None,
    batch_size: int | None = None,
    codebook: Path | None = None,
    **options: Any,
) -> None:
    for flag, given, needed, other in (
        ("--listen", listen, browser, "--browser"),
        ("--batch-size", batch_size, batch, "--batch"),
    ):
        if given and not needed:
            raise InputError(f"{flag} goes with {other}.")
    export = out or _default_export(state)
    outputs = check_paths([file, options.get("features"), state, codebook], export, report, batch)
    if batch and report:
        raise InputError("A new batch changes no estimate. Give --report to `weakstrong status`.")
    options["codebook"] = read_codebook(codebook) if codebook else None
    print(f"Reading {printable(str(file))} and learning from its weak labels...", flush=True)

    def show_and_check(items: UserFile) -> None:
        print(f"{len(items.items):,} rows.", *items.notes, sep="\n", flush=True)
        check_fit(items.table, len(ADDED), export)

    stopper = Stopper()
    options |= {"on_reading": show_and_check, "outputs": outputs, "thaw": check == 0}
    with open_review(file, state, **options) as opened:
        session = opened.session
        session.state.store_settings({"export_path": seen_from(state, export)})
        expert = session.known_as(expert)
        _say(*opened.news)
        if check:
            _begin_check(opened, check)
        if batch:
            from weakstrong.review.sheets.writing import write_batch

            _say(write_batch(opened, batch, batch_size, expert, show_weak))
            _say(f"When it is filled in: weakstrong collect {_typed(state)} {_typed(batch)}")
            return
        if browser:
            from weakstrong.review.page.server import serve

            work = partial(serve, opened, export, expert, show_weak, listen)
        else:
            work = partial(_converse, opened, expert, show_weak)
        with stopper.listening():
            try:
                stopper.run(work)
            finally:
                session.reload()  # a signal may come between storing an answer and learning it
                export = write_export(opened, export)  # first, since the terminal may be gone
            _say("")
        _conclude(opened, export, report)
        _say(*_what_next(opened, expert))
    if stopper.signal:
        sys.exit(128 + stopper.signal)


def status(
    state: Path,
    out: Path | None,
    report: Path | None,
    check: float | None,
    classifier: Path | None = None,
) -> None:
    outputs = partial(check_paths, out=out, report=report, classifier=classifier)
    with reopen(state, outputs) as opened:
        _say(*opened.news)
        if out:
            check_fit(opened.pool.file.table, len(ADDED), out)
        _conclude(opened, out and write_export(opened, out), report)
        if check:
            _say(_plan(Standing(opened), check)[1])
        if classifier:
            from weakstrong.review.classifier import in_words, save_pipeline

            _say(f"The classifier is in {save_pipeline(opened, classifier)}.", in_words(opened))


def collect(state: Path, sheet: Path, encoding: str | None) -> None:
    from weakstrong.review.sheets.reading import read_sheet, take_in

    place = stored_settings(state).get("export_path")
    out = place_of(state, place) if place else _default_export(state)
    table = read_sheet(sheet, encoding)
    with reopen(state, lambda inputs: check_paths([*inputs, sheet], out)) as opened:
        _say(*opened.news, take_in(opened, table, sheet))
        _conclude(opened, write_export(opened, out), None)


def check_paths(
    inputs: list[Path | None],
    out: Path | None,
    report: Path | None = None,
    batch: Path | None = None,
    classifier: Path | None = None,
) -> list[Path]:
    """Before the expert starts, not after. Returns the files that will be written."""
    outputs = [path for path in (out, report, batch, classifier) if path]
    paths = [path.resolve() for path in (*inputs, *outputs) if path]
    if len(set(paths)) < len(paths):
        raise InputError("The input, --state, --out and the like must be different files.")
    if out:
        check_name(out)
    for flag, path, endings in (
        ("--report", report, (".html", ".htm")),
        ("--batch", batch, (".xlsx",)),
        ("--classifier", classifier, (".joblib",)),
    ):
        if path and (path.suffix.lower() not in endings or path.is_dir()):
            raise InputError(f"{flag} must be a file whose name ends in {endings[0]}, not {path}.")
    for path in outputs:
        require_writable(path)
    return outputs


def _default_export(state: Path) -> Path:
    return state.parent / f"{state.stem}-labels.csv"


def _converse(opened: Opened, expert: str | None, show_weak: bool) -> None:
    asked = showing.question(opened)
    asked = opened.settings["question"] or asked[0].lower() + asked[1:]
    _say(f"For each item: {asked} Every answer is saved at once.")
    with suppress(EOFError), keyboard(opened.session.classes.names) as ask:
        Terminal(opened, ask, expert, show_weak, sys.stdin.isatty()).converse()


def _conclude(opened: Opened, exported: Path | None, report: Path | None) -> None:
    standing = Standing(opened)
    _say(summary(standing))
    if exported:
        _say(f"The labels of all rows are in {exported}.")
    if report:
        from weakstrong.review.report import write_report  # only this needs Matplotlib

        _say(f"The report is in {opened.outputs.write(report, partial(write_report, standing))}.")


def _what_next(opened: Opened, expert: str | None) -> list[str]:
    session = opened.session
    dealer = Dealer(session, opened.settings["overlap"])
    if dealer.has_more(expert):
        return ["The same command resumes the review."]
    if others := dealer.others_at_work(expert):
        return [showing.ending(others)]
    if session.check:
        return ["The labels are frozen. --check off goes back to reviewing, and voids the bound."]
    spent = session.spent >= session.budget
    return ["The budget is spent. A larger --budget continues the review."] * spent


def _say(*lines: str) -> None:
    """A closed terminal takes no more words, and must not keep the files from being written."""
    try:
        print(*(printable(line) + "\n" for line in lines), sep="", end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _typed(path: Path) -> str:
    return shlex.quote(str(path))


def _begin_check(opened: Opened, wanted: float) -> None:
    session = opened.session
    if wanted == session.wanted:
        return
    dealer = Dealer(session)
    if session.check and (dealer.has_more() or dealer.others_at_work(None)):
        raise InputError(
            f"A closing check for {100 * session.wanted:g}% is under way. Finish it, or "
            "give it up with --check off."
        )
    size, words = _plan(standing := Standing(opened), wanted)
    if size > MOST_BUDGET or 100 < size == standing.unanswered:
        raise InputError(f"{words} That is too many. Review more first, or ask for a looser bound.")
    session.freeze(size, wanted)
    _say(f"{words} The labels are now frozen.")


def _plan(standing: Standing, wanted: float) -> tuple[int, str]:
    size, bound = standing.check_size(wanted), f"{100 * wanted:g}%"
    if size == standing.unanswered and size:
        return (
            size,
            f"More than {bound} of the labels may well be wrong, so the check would take all "
            f"{size:,} rows that are left.",
        )
    return size, f"A closing check for a bound of {bound} takes {size:,} answers."
