"""Cercas Curry and others (2021): is a user abusive to a chatbot? One annotator against all."""

from pathlib import Path

import pandas as pd

from weakstrong.sources.items import Items
from weakstrong.sources.parsing import read_labelled
from weakstrong.sources.pools import Pool
from weakstrong.sources.sampling import distinct_sample, one_vote, with_voters

TURNS = ["prev_agent", "prev_user", "agent", "user"]
ABUSIVE = ["is_abuse.-1", "is_abuse.-2", "is_abuse.-3"]


def read(path: Path) -> Items:
    """An id is the `example_no` of a text's first vote."""
    by_text = _votes(path).groupby("text", sort=False)
    tally = by_text.agg(
        id=("example_no", "first"), yes=("abusive", "sum"), votes=("abusive", "size")
    )
    is_lone, is_tied = tally["votes"] == 1, 2 * tally["yes"] == tally["votes"]
    dropped = {"one vote": int(is_lone.sum()), "tie": int(is_tied.sum())}
    table = tally[~is_lone & ~is_tied].reset_index()
    weak = one_vote("convabuse", table["yes"], table["votes"])
    strong = 2 * table["yes"] > table["votes"]
    return distinct_sample("convabuse", table["id"], table["text"], weak, strong, dropped)


def read_pool(path: Path) -> Pool:
    votes = _votes(path)
    ids = votes.groupby("text").example_no.transform("first")
    return with_voters("convabuse", read(path), ids, votes.annotator_id, votes.abusive)


def _votes(path: Path) -> pd.DataFrame:
    """Each annotator's first on each text."""
    columns = ["example_no", "annotator_id", *TURNS]
    votes = read_labelled(path, columns, dict.fromkeys(ABUSIVE, (0, 1)))
    votes["text"] = votes[TURNS].agg("\n".join, axis=1)
    votes["abusive"] = votes[ABUSIVE].any(axis=1)
    return votes.drop_duplicates(["text", "annotator_id"])
