"""The random choices that define a task. Their seeds are fixed: the `seed` setting moves none."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from weakstrong.seeds import rng_for
from weakstrong.sources.items import Items, distinct
from weakstrong.sources.pools import Pool, with_votes

MOST_ITEMS = 7_500  # about the size of the first paper's tasks


def one_vote(name: str, yes: ArrayLike, votes: ArrayLike) -> np.ndarray:
    """For each item, whether a vote drawn from its `votes` is one of the `yes`."""
    return rng_for(name, "one vote").integers(np.asarray(votes)) < np.asarray(yes)


def with_voters(
    name: str, items: Items, ids: pd.Series, annotators: pd.Series, says_yes: pd.Series
) -> Pool:
    """The columns are by vote. Each weak label is credited to one of those who gave it.

    The others' votes are left out, since the strong label is their majority.
    """
    votes = pd.DataFrame({"id": ids, "annotator": annotators, "yes": says_yes})
    alike = votes[votes.yes == votes.id.map(pd.Series(items.weak, items.ids))]
    drawn = alike.sample(frac=1, random_state=rng_for(name, "voter")).drop_duplicates("id")
    return with_votes(items, drawn.id, drawn.annotator, drawn.yes)


def distinct_sample(
    name: str,
    ids: ArrayLike,
    texts: pd.Series,
    weak: ArrayLike,
    strong: ArrayLike,
    dropped: dict[str, int] | None = None,  # by the reader's own filters
) -> Items:
    """The first row of each text, cut to a sample of at most MOST_ITEMS, in the file's order."""
    # Texts that differ only in white space have the same features, and so are repeats.
    items = distinct(ids, texts.str.split().str.join(" "), weak, strong)
    contents = list(items.content)
    kept = np.sort(rng_for(name, "sample").permutation(len(contents))[:MOST_ITEMS])
    dropped = (dropped or {}) | items.dropped | {"outside the sample": len(contents) - len(kept)}
    ids, weak, strong = (np.asarray(side)[kept] for side in (items.ids, items.weak, items.strong))
    return Items(ids, [contents[row] for row in kept], weak, strong, dropped)
