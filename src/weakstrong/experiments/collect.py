"""The workflow's steps that join the jobs' tables and summarize them."""

from pathlib import Path

import pandas as pd

from weakstrong.experiments.summaries import summarize_curves, summarize_runs
from weakstrong.experiments.tables import stack
from weakstrong.files import read_json, write_table


def collect_runs(parts: list[Path], cards: list[Path], out: Path, summary: Path) -> None:
    runs = stack(parts)
    write_table(described(runs, cards, ["status"]), out)
    write_table(described(summarize_runs(runs) if len(runs) else runs, cards), summary)


def collect_curves(parts: list[Path], cards: list[Path], out: Path) -> None:
    curves = stack(parts)
    write_table(described(summarize_curves(curves) if len(curves) else curves, cards), out)


def described(
    table: pd.DataFrame, cards: list[Path], columns: list[str] | None = None
) -> pd.DataFrame:
    """Add each data set's status and title, so that no output hides what it was built on."""
    wanted = ["dataset", *(columns or ["status", "title", "control"])]
    about = pd.DataFrame(map(read_json, cards), columns=wanted)
    return table.astype({"dataset": str}).merge(about, on="dataset", how="left")
