"""The step that turns raw files into a task for the review, as `weakstrong review` would."""

from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from weakstrong.errors import InputError
from weakstrong.features.embeddings import embed
from weakstrong.features.encoder import Encoder
from weakstrong.review.experiments.task import PoolTask
from weakstrong.review.model.crowd import Crowd
from weakstrong.review.model.votes import Votes
from weakstrong.sources.items import Items
from weakstrong.sources.pools import Pool, from_items
from weakstrong.sources.raw_store import VECTORS
from weakstrong.tables.copies import items_by_content


def prepare(
    reader: str,  # a module
    identity: list[str],  # only there so that another reader or file reruns the step
    options: dict[str, Any],
    about: dict[str, Any],
    verified: bool,
    raw: list[Path],
    model: list[Path],
    threads: int,
    out: Path,
) -> None:
    module = import_module(reader)
    pool = getattr(module, "read_pool", module.read)(*raw, **options)
    if isinstance(pool, Items):
        verified, pool = verified and pool.verified, from_items(pool)
    if not len(pool.gold):
        raise InputError(f"{about['dataset']} has no items.")
    items = items_by_content(pool.texts, pool.features) if pool.items is None else pool.items
    votes = votes_of(pool, items)
    first = votes.first_rows
    texts = [pool.texts[row] for row in first] if pool.texts else []
    features = None if pool.features is None else pool.features[first]
    # Copies too, since the online experiment has the same vectors in the cache.
    embedded = embed(pool.texts, model, VECTORS, threads)[first] if model else None
    views = Encoder(model).fit_transform(texts, features, embedded)
    title = about["title"] if verified else f"{about['title']} (unverified)"
    kind = about["features"] if features is None else "numbers"
    about = about | {"title": title, "features": kind}
    PoolTask(about, views, votes, pool.gold, pool.data).save(out)


def votes_of(pool: Pool, items: np.ndarray) -> Votes:
    """As `--weak`, `--confidence` and `--annotator` give them."""
    if pool.votes is None:
        return Votes(pool.weak, max(int(pool.weak.max()) + 1, 1), items, pool.confidence)
    rows, labels = pool.votes.row.to_numpy(), pool.votes.label.to_numpy()
    annotators = pool.votes.annotator.factorize(sort=True)[0]
    poll = Crowd(items[rows], annotators, labels, items.max() + 1, labels.max() + 1)
    return Votes(poll.consensus[items, None], poll.classes, items, poll=poll)
