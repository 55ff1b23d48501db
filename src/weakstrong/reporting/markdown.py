"""Small pieces of Markdown, in which names and titles stay text."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd

UNDEFINED = "undefined"


def text(value: object) -> str:
    return re.sub(r"([\\`*_\[\]<>|&~$])", r"\\\1", " ".join(str(value).split()))


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def number(value: float, form: str) -> str:
    return UNDEFINED if pd.isna(value) else format(value, form).replace("-", "−")


def interval(row: Any, column: str, form: str) -> str:
    """A column's value, with `_low` and `_high` in brackets where there are any."""
    mean, low, high = (number(row[column + end], form) for end in ("", "_low", "_high"))
    return mean if low == UNDEFINED else f"{mean} [{low}, {high}]"


def titles(datasets: pd.DataFrame) -> dict[str, str]:
    """Each data set's title, with controls marked. Simulated and unverified ones already say so."""
    return {
        about["dataset"]: text(about["title"]) + (" (control)" if about["control"] else "")
        for about in datasets.to_dict("records")
    }
