"""A user's file as a review takes it: several weak annotators, and perhaps the expert's labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from weakstrong.errors import InputError
from weakstrong.plain_text import quoted
from weakstrong.tables.cells import fold
from weakstrong.tables.confidence import read_confidence
from weakstrong.tables.source import opening
from weakstrong.tables.user_file import UserFile, read_user_file

MOST_ROWS = 500_000
MOST_GROUPS = 30


@dataclass(frozen=True)
class PoolFile:
    file: UserFile
    annotators: list[str]
    weak: np.ndarray  # rows × annotators
    strong: np.ndarray | None
    pilot: np.ndarray | None  # expert labels too, but of a uniform random sample
    confidence: np.ndarray | None
    groups: np.ndarray | None
    group_names: list[str]


def read_pool_file(
    path: Path,
    text: Sequence[str],
    weak: Sequence[str],
    strong: str | None = None,
    confidence: str | None = None,
    by: str | None = None,
    classes: Sequence[str] = (),
    pilot: str | None = None,
    **reading: Any,
) -> PoolFile:
    experts = [name for name in (pilot, strong) if name]
    file = read_user_file(
        path, text, [*weak, *experts], most_rows=MOST_ROWS, classes=classes,
        annotators=len(weak), others=[name for name in (confidence, by) if name], **reading,
    )  # fmt: skip
    with opening(path):
        missing = list(reading.get("missing", []))
        sure = read_confidence(file.table, confidence, missing) if confidence else None
        groups, names = _groups(file.table.column(by), by) if by else (None, [])
    spelled = {fold(name): name for name in file.table.header}
    annotators = [spelled.get(fold(name), name) for name in weak]
    votes = np.column_stack(file.labels[: len(weak)])
    given, sampled = file.labels[-1] if strong else None, file.labels[len(weak)] if pilot else None
    return PoolFile(file, annotators, votes, given, sampled, sure, groups, names)


def _groups(cells: list[str], column: str) -> tuple[np.ndarray, list[str]]:
    numbers, _ = pd.factorize(np.array([fold(cell) for cell in cells], object), sort=True)
    names = [cells[row].strip() or "(empty)" for row in np.unique(numbers, return_index=True)[1]]
    if len(names) > MOST_GROUPS:
        raise InputError(
            f"column {column!r} has {len(names):,} values, such as {quoted(names, 3)}, and --by "
            f"takes at most {MOST_GROUPS}."
        )
    return numbers, names
