"""Muhammad and others (2023): is a Hausa tweet negative? One speaker against three."""

from pathlib import Path

import pandas as pd

from weakstrong.sources.items import Items
from weakstrong.sources.parsing import read_labelled
from weakstrong.sources.pools import Pool
from weakstrong.sources.sampling import distinct_sample, one_vote, with_voters

VOTES = ["label_1", "label_2", "label_3"]
VOTERS = ["annotator_1", "annotator_2", "annotator_3"]
CLASSES = ("NEGATIVE", "NEUTRAL", "POSITIVE", "MIXED", "INDETERMINATE")


def read(path: Path) -> Items:
    """An id is the row's number, from 1."""
    rows = read_labelled(path, ["text"], dict.fromkeys(VOTES, (*CLASSES, "")))
    table = rows[(rows[VOTES] != "").all(axis=1)]
    yes = (table[VOTES] == "NEGATIVE").sum(axis=1)
    # Drawn, since the columns' order is not neutral: the last says negative far more often.
    weak = one_vote("afrisenti", yes, [len(VOTES)] * len(table))
    dropped = {"a vote is missing": len(rows) - len(table)}
    return distinct_sample("afrisenti", table.index + 1, table["text"], weak, yes >= 2, dropped)


def read_pool(path: Path) -> Pool:
    rows = read_labelled(path, [*VOTERS, *VOTES], {})
    votes = pd.lreshape(rows.assign(id=rows.index + 1), {"voter": VOTERS, "label": VOTES})
    return with_voters("afrisenti", read(path), votes.id, votes.voter, votes.label == "NEGATIVE")
