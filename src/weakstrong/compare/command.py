"""`weakstrong compare`: what an expert's time would buy, judged from a pilot."""

import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from weakstrong.compare.advice import advise
from weakstrong.compare.outlook import foresee, quality, review_command
from weakstrong.compare.pilot import checked_items, require_pilot_size
from weakstrong.compare.runs import PilotRuns, run_pilot
from weakstrong.compare.wording import in_words
from weakstrong.errors import InputError
from weakstrong.experiments.cost import summarize_cost, summarize_gap
from weakstrong.experiments.summaries import summarize_runs
from weakstrong.experiments.tasks import COLUMNS, build_task, card_for
from weakstrong.features.encoder import Encoder
from weakstrong.files import write_table, write_text
from weakstrong.online.routers.table import ROUTERS
from weakstrong.plain_text import printable, quoted
from weakstrong.progress import progress_bar
from weakstrong.reporting import style
from weakstrong.reporting.cost import cost_at_one_ratio
from weakstrong.reporting.figure1 import TITLE, plot_with_ends
from weakstrong.reporting.panels import by_dataset
from weakstrong.sources.catalog import Dataset
from weakstrong.sources.task import Task
from weakstrong.sources.user_model import user_model
from weakstrong.tables.pool_file import read_pool_file
from weakstrong.tables.source import opening

# Stream orders derive from the name, and renaming a file must not change its results.
NAME = "pilot"
ABOUT = Dataset(NAME, "compare.pilot").about(NAME) | {"status": "ok"}
SEED_SET = 20  # the workflow's default
TABLES = ("datasets", "runs", "summary", "cost_runs", "cost")
FORECAST = "forecast"
STREAMING = (
    "What follows is for those who have yet to buy the weak labels. It is about\n"
    "training a classifier on a stream, and not about mending the labels that you have."
)


def compare(
    file: Path,
    weak: list[str],
    strong: str,
    out: Path,
    cost_ratio: float,
    routers: list[str],
    fractions: list[float],
    query_rate: float,
    repeats: int,
    seed: int,
    embed: bool | None,
    **reading: Any,
) -> None:
    if unknown := [name for name in routers if name not in ROUTERS]:
        raise InputError(
            f"No router is called {quoted(unknown)}. Choose from: {', '.join(ROUTERS)}."
        )
    if file.resolve() in [(out / f"{name}.csv").resolve() for name in (*TABLES, FORECAST)]:
        raise InputError(f"The results would replace {file}. Give --out another folder.")
    if out.exists() and not out.is_dir():
        raise InputError(f"--out must be a folder, and {out} is a file.")
    weak, reading["classes"] = list(dict.fromkeys(weak)), reading["classes"] or []
    pool = read_pool_file(file, weak=weak, strong=strong, **reading)
    expert, notes, items = pool.file.labels[-1], pool.file.notes, None
    if pool.file.classes.yes_or_no:
        items, more = checked_items(pool.file, file, weak[0], strong)
        notes = [*notes, *more]
    with opening(file):
        require_pilot_size(pool.file)
        if not (expert >= 0).any():
            raise InputError(f"column {strong!r} has no labels. A pilot needs the expert's.")
    said: list[str] = []

    def say(words: str) -> None:
        print(words, end="\n\n", flush=True)
        said.append(words)

    say("\n".join(notes))
    say(quality(pool, expert))
    foreseen = foresee(pool, expert, Encoder(*user_model(embed)), seed)
    say(foreseen.words)

    out.mkdir(parents=True, exist_ok=True)
    # Earlier results are replaced only once all the new ones are there.
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=out) as scratch:
        write_table(foreseen.table, Path(scratch, f"{FORECAST}.csv"))
        if items:
            say(STREAMING)
            task = build_task(NAME, items)
            print("Calibrating the query rates...", file=sys.stderr)
            runs = run_pilot(
                task, routers, fractions, query_rate, repeats, seed, SEED_SET, _with_bar
            )
            card = card_for(task, items, ABOUT | {"query_rate": query_rate, "raw_files": {}})
            say(_write_results(task, card, runs, cost_ratio, Path(scratch)).rstrip())
        flags = {
            "text": reading.pop("text"),
            "weak": weak,
            "pilot": strong,
            **reading,
            "embed": embed,
        }
        command = review_command(file, out, foreseen.budget, flags)
        write_text("\n\n".join([*said, command]), Path(scratch, "advice.txt"))
        for path in Path(scratch).iterdir():
            path.replace(out / path.name)
    print(f"All this is also in {printable(str(out))}, with its tables.\n\n{command}", end="")


def _with_bar(jobs: Any, total: int) -> Any:
    shape = "{l_bar}{bar}| {elapsed}, {remaining} left"
    return progress_bar("Running", iterable=jobs, total=total, bar_format=shape)


def _write_results(
    task: Task, card: dict[str, Any], runs: PilotRuns, kappa: float, folder: Path
) -> str:
    """Write the tables and the figures, and return the advice."""
    summary = summarize_runs(runs.main).assign(title=NAME)
    cost = summarize_cost(runs.cost, (kappa,)).assign(title=NAME)
    tables = (pd.DataFrame([card], columns=COLUMNS), runs.main, summary, runs.cost, cost)
    for name, table in zip(TABLES, tables, strict=True):
        write_table(table, folder / f"{name}.csv")
    figures = {
        "f1": by_dataset(summary, TITLE, partial(plot_with_ends, routers=list(ROUTERS))),
        "cost": cost_at_one_ratio(cost, kappa),
    }
    for name, figure in figures.items():
        style.save(figure, [folder / f"{name}.png", folder / f"{name}.pdf"])

    rate = card["query_rate"]
    gap = summarize_gap(runs.cost[runs.cost.target_rate == rate]).iloc[0]
    advice = advise(task, runs.cost, kappa)
    return in_words(task, cost[cost.target_rate == rate], gap, advice, kappa)
