"""`compare`'s first answer: how good the weak labels are, and what a review would buy."""

import shlex
from collections import Counter
from pathlib import Path
from textwrap import fill
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn.metrics import f1_score

from weakstrong.compare.wording import WIDTH
from weakstrong.features.encoder import Encoder
from weakstrong.plain_text import printable, quoted
from weakstrong.pool.evidence import Evidence, Recipe
from weakstrong.pool.forecast import LEVEL, forecast
from weakstrong.pool.questions import brought
from weakstrong.pool.reviewer import Reviewer
from weakstrong.pool.votes import NO_LABEL, Votes
from weakstrong.tables.pool_file import PoolFile

BUDGETS = (0, 100, 250, 500, 1000, 2000)
FEWEST_ITEMS = 50
IMAGINED = 9  # further items for each in the pilot, where the file has next to none


class Foreseen(NamedTuple):
    words: str
    table: pd.DataFrame
    budget: int


def quality(pool: PoolFile, strong: np.ndarray) -> str:
    """Copies count once, since they are no new draws."""
    file, lines = pool.file, []
    answered = np.flatnonzero(strong != NO_LABEL)
    rows = answered[np.unique(file.items[answered], return_index=True)[1]]
    for place, name in enumerate(pool.annotators):
        weak = pool.weak[rows, place]
        if not len(truth := strong[rows][weak != NO_LABEL]):
            continue
        weak = weak[weak != NO_LABEL]
        wrong = int((weak != truth).sum())
        low, high = binomtest(wrong, len(truth)).proportion_ci()
        line = (
            f"The labels in {quoted([name])} are wrong on {wrong:,} of the pilot's "
            f"{len(truth):,} items: {wrong / len(truth):.1%} "
            f"(95% interval {low:.1%} to {high:.1%})."
        )
        if file.classes.yes_or_no:
            line += f" Their F1 is {f1_score(truth, weak, zero_division=0):.2f}."
        elif wrong and not place:
            (said, was), count = Counter(
                zip(weak[weak != truth], truth[weak != truth], strict=True)
            ).most_common(1)[0]
            names = file.classes.names
            line += f" Most often they say {quoted([names[said]])} for {quoted([names[was]])}"
            line += f" ({count:,} times)."
        lines.append(fill(line, WIDTH))
    return "\n".join(lines)


def foresee(pool: PoolFile, strong: np.ndarray, encoder: Encoder, seed: int) -> Foreseen:
    file, answered = pool.file, np.flatnonzero(strong != NO_LABEL)
    pilot = len(np.unique(file.items[answered]))
    if pilot < FEWEST_ITEMS:
        words = f"The pilot is too small for a forecast. It takes {FEWEST_ITEMS} items or more."
        return Foreseen(words, pd.DataFrame(columns=["budget"]), 500)
    votes = Votes(pool.weak, file.classes.voted, file.items, pool.confidence)
    views = encoder.fit_transform(file.item_texts, file.item_features)
    method = Reviewer(Evidence(views, votes, Recipe(), seed), seed=seed)
    method.restart(brought(None, strong))
    unseen = len(votes.copies) - pilot
    about = f"Forecast for this file's {pilot + unseen:,} items"
    if unseen < 2 * BUDGETS[1]:
        unseen = IMAGINED * pilot
        about = (
            "Add the rows that have only a weak label to this file, with the expert's column "
            "empty. They help the forecast, and the review needs them. Forecast for "
            f"{pilot + unseen:,} items like these"
        )
    table = forecast(method, [n for n in BUDGETS if n <= unseen / 2], unseen)
    lines = [
        fill(f"{about}, after a review that starts from the pilot's answers:", WIDTH),
        f"  {'more answers':>12}   {'labels still wrong':<24}errors removed",
    ]
    for row in table.to_dict("records"):
        wrong, removed = _range(row, "wrong", ".1%"), _range(row, "errors_removed", ".0%")
        lines.append(f"  {row['budget']:>12,}   {wrong:<24}{removed}")
    caution = (
        f"Ranges are at {LEVEL:.0%}, and include the luck of the pilot. They hold only if the "
        "pilot is a random sample of the items."
    )
    return Foreseen("\n".join([*lines, fill(caution, WIDTH)]), table, min(table.budget.max(), 500))


def review_command(file: Path, out: Path, budget: int, flags: dict[str, Any]) -> str:
    words = ["weakstrong", "review", str(file) if not str(file).startswith("-") else f"./{file}"]
    flags = flags | {"state": out / "review.sqlite", "budget": budget}
    if flags.get("classes"):
        names = [
            '"' + name.replace('"', '""') + '"' if {*name} & {",", '"'} else name
            for name in flags["classes"]
        ]
        flags["classes"] = ",".join(names)
    for name, given in flags.items():
        for value in given if isinstance(given, list) else [given] if given else []:
            if value is True:
                words.append(f"--{name}")
            else:  # a value that starts with a dash would pass for a flag
                words += (
                    [f"--{name}={value}"]
                    if str(value).startswith("-")
                    else [f"--{name}", str(value)]
                )
    opening = "To begin that review, with the pilot's answers carried over:"
    return f"{opening}\n\n  {printable(shlex.join(words))}\n"


def _range(row: dict[str, float], name: str, form: str) -> str:
    return f"{row[name]:{form}} ({row[f'{name}_low']:{form}} to {row[f'{name}_high']:{form}})"
