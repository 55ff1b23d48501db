"""Small pieces of Markdown, in which names and titles stay text."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd

from weakstrong.sources.task import marked_title

UNDEFINED = "undefined"


def text(value: object) -> str:
    return re.sub(r"([\\`*_\[\]<>|&~$])", r"\\\1", " ".join(str(value).split()))


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def number(value: float, form: str) -> str:
    if pd.isna(value):
        return UNDEFINED
    # "z" keeps the minus sign off a value that rounds to zero.
    return format(value, re.sub(r"^\+?", r"\g<0>z", form)).replace("-", "−")


def cell(value: float | None, form: str = ".0%") -> str:
    """Empty where there is no number."""
    return "" if value is None or pd.isna(value) else number(value, form)


def interval(row: Any, column: str, form: str) -> str:
    """A column's value, with `_low` and `_high` in brackets where there are any."""
    return bracketed((row[column + end] for end in ("", "_low", "_high")), form)


def bracketed(value_and_ends: Iterable[float], form: str) -> str:
    mean, low, high = (number(x, form) for x in value_and_ends)
    return mean if low == UNDEFINED else f"{mean} [{low}, {high}]"


def span(values: pd.Series, form: str) -> str:
    least = number(values.min(), form)
    most = number(values.max(), form)
    return least if least == most else f"{least} to {most}"


def listed(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def first_row(rows: pd.DataFrame, **wanted: object) -> Any:
    """The first row with these values, or one of blanks."""
    found = rows[(rows[list(wanted)] == pd.Series(wanted, dtype=object)).all(axis=1)]
    return found.reset_index().reindex([0]).iloc[0]


def marked_titles(datasets: pd.DataFrame) -> pd.Series:
    about = datasets.set_index("dataset")
    return about.title.combine(about.control, marked_title)


def titles(datasets: pd.DataFrame) -> dict[str, str]:
    return dict(zip(datasets.dataset, map(text, marked_titles(datasets)), strict=True))
