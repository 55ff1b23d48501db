"""A forecast of the router's gain from a pilot. It is fitted on the simulation alone."""

from pathlib import Path

import numpy as np
import pandas as pd

from weakstrong.experiments.collect import described
from weakstrong.experiments.intervals import summarize
from weakstrong.experiments.results import stack
from weakstrong.experiments.routing.annotators import Errors
from weakstrong.experiments.routing.pilot import measure_pilot
from weakstrong.experiments.studies.baselines import PAPER
from weakstrong.files import read_table, write_table
from weakstrong.seeds import rng_for
from weakstrong.sources.task import Task

ERRORS = ["missed", "false_alarms"]
MEASURED = ["auc", *ERRORS]


def findable(pilots: pd.DataFrame) -> pd.DataFrame:
    """Each kind of error per positive, times how far the AUC is on the way from 0.5 to 1."""
    return pilots[ERRORS].mul((2 * pilots.auc - 1).clip(lower=0), axis=0)


def fit_weights(runs: pd.DataFrame) -> pd.Series:
    """Least squares through zero: with no errors to find, there is no gain."""
    return pd.Series(np.linalg.lstsq(findable(runs), runs.gain)[0], ERRORS)


def real_pilots(tasks: list[Path], names: list[str], seed: int, repeats: int) -> pd.DataFrame:
    rows = []
    for task in (Task.load(path) for path in tasks if path.stem in names):
        for repeat in range(repeats):
            found = measure_pilot(task, rng_for(seed, task.name, "pilot", repeat))
            rows.append({"dataset": task.name, "repeat": repeat} | found)
    return pd.DataFrame(rows)


def compute(runs: pd.DataFrame, pilots: pd.DataFrame, observed: pd.DataFrame) -> dict:
    weights = fit_weights(runs)
    pilots = pilots.assign(forecast=findable(pilots) @ weights)
    by_task = pilots.groupby("dataset", sort=False)
    tasks = by_task[[*MEASURED, "forecast"]].mean()
    tasks["forecast_least"], tasks["forecast_most"] = by_task.forecast.min(), by_task.forecast.max()
    gains = observed.set_index("dataset").filter(like="over_random")
    return {
        "runs": runs,
        "kinds": summarize(runs, Errors._fields, ["gain", *MEASURED]),
        "pilots": pilots,
        "tasks": tasks.join(gains.rename(columns=lambda n: n.replace("over_random", "gain"))),
        "forecast": weights.to_frame().T,
    }


def write(
    parts: list[Path],
    tasks: list[Path],
    cards: list[Path],
    observed: Path,
    out: list[Path],
    seed: int,
    repeats: int,
) -> None:
    """Write to each path the table that it is named after. With no texts to simulate on, none."""
    tables = {}
    if parts:
        real = described(read_table(observed), cards, ["simulated"])
        real = real[(real.variant == PAPER) & ~real.simulated]
        tables = compute(stack(parts), real_pilots(tasks, list(real.dataset), seed, repeats), real)
        tables["tasks"] = described(tables["tasks"].reset_index(), cards)
    for path in out:
        write_table(tables.get(path.stem, pd.DataFrame(columns=["dataset"])), path)
