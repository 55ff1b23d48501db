"""Alaofi and others: does a passage answer a query? GPT-4o against NIST's assessors."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from weakstrong.sources.items import Items, distinct
from weakstrong.sources.parsing import read_labelled
from weakstrong.sources.pools import Pool, from_items

WEAK, STRONG = "O_score", "nist_judgment"
GRADES, RELEVANT = range(4), 2  # grade 1 is on the topic, but does not answer


def read(*years: Path) -> Items:
    """An id is the query's and the passage's. Grades far from the cut count as confident."""
    table = _table(years)
    content = table["query"] + "\n" + table["passage"]
    weak, strong = table[WEAK] >= RELEVANT, table[STRONG] >= RELEVANT
    return distinct(table.index, content, weak, strong, (table[WEAK] - (RELEVANT - 0.5)).abs())


def read_pool(*years: Path) -> Pool:
    """With the queries and both grades, from which a study makes up two search systems."""
    items = read(*years)
    data = _table(years).loc[pd.Index(items.ids), ["id", WEAK, STRONG]].reset_index(drop=True)
    return replace(from_items(items), data=data.set_axis(["query", "grade", "gold_grade"], axis=1))


def _table(years: tuple[Path, ...]) -> pd.DataFrame:
    texts, labels = ["id", "query", "passage_id", "passage"], {WEAK: GRADES, STRONG: GRADES}
    table = pd.concat([read_labelled(path, texts, labels) for path in years], ignore_index=True)
    return table.set_index(table["id"] + " " + table["passage_id"])
