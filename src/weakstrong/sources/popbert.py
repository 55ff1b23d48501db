"""Erhard and others (2025): is a Bundestag sentence against an elite? One coder against five."""

from pathlib import Path

from weakstrong.sources.items import Items
from weakstrong.sources.parsing import read_labelled
from weakstrong.sources.pools import Pool
from weakstrong.sources.sampling import distinct_sample, one_vote, with_voters


def read(path: Path) -> Items:
    votes = read_labelled(path, ["id", "text"], {"elite": (False, True)})
    table = votes.groupby("id", sort=False).agg(
        text=("text", "first"), yes=("elite", "sum"), votes=("elite", "size")
    )
    weak = one_vote("popbert", table["yes"], table["votes"])
    strong = 2 * table["yes"] > table["votes"]
    return distinct_sample("popbert", table.index, table["text"], weak, strong)


def read_pool(path: Path) -> Pool:
    votes = read_labelled(path, ["id", "username"], {"elite": (False, True)})
    return with_voters("popbert", read(path), votes.id, votes.username, votes.elite)
