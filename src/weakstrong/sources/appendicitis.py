"""Mortensen and others (2017): crowd workers against experts, screening abstracts for a review."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from weakstrong.sources.items import Items, distinct
from weakstrong.sources.parsing import parsing, read_labelled
from weakstrong.sources.pools import Pool, with_votes

ELIGIBILITY = ["Question1", "Question3", "Question4"]
SIZE, FEWEST_PATIENTS = "Question2", 10
ORDER = ["SubmitTime", "AssignmentId"]


def read(texts: Path, votes: Path) -> Items:
    """The weak label is that of the first worker to submit."""
    with parsing(texts):
        table = pd.read_csv(texts, dtype=str, escapechar="\\", keep_default_na=False)
        table = table.set_index("abstractId")[["title", "abstract"]]
    cast = _votes(votes).drop_duplicates("AbstractId").set_index("AbstractId")
    voted = table.join(cast, how="inner")
    content = voted.title + "\n" + voted.abstract.str.replace("<br />", "\n")
    items = distinct(voted.index, content, voted.includes, voted.Relevant == 1)
    return replace(items, dropped={"no crowd vote": len(table) - len(voted)} | items.dropped)


def read_pool(texts: Path, votes: Path) -> Pool:
    """With each worker's first vote on each item."""
    cast = _votes(votes).drop_duplicates(["AbstractId", "WorkerId"])
    return with_votes(read(texts, votes), cast.AbstractId, cast.WorkerId, cast.includes)


def _votes(path: Path) -> pd.DataFrame:
    """In the order of submission, without the questions that were there to test the workers."""
    columns = ["AbstractId", "WorkerId", *ELIGIBILITY, SIZE, *ORDER]
    votes = read_labelled(path, columns, {"Relevant": (0, 1), "Honeypot": (0, 1)})
    votes = votes[votes.Honeypot == 0].sort_values(ORDER)
    patients = pd.to_numeric(votes[SIZE], errors="coerce")
    large_enough = (votes[SIZE] == "NoInfo") | (patients >= FEWEST_PATIENTS)
    eligible = votes[ELIGIBILITY].isin(["Yes", "CantTell"]).all(axis=1)
    return votes.assign(includes=eligible & large_enough)
