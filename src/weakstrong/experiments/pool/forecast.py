"""Does `compare`'s forecast hold what the review that it advises then achieves?"""

from pathlib import Path

import numpy as np

from weakstrong.experiments.pool.task import PoolTask, answer_until
from weakstrong.seeds import rng_for

PILOT_ROWS, SHARES = 800, (0.02, 0.05, 0.1)


def write(task: Path, out: Path, seed: int, repeats: int) -> None:
    pool, rows = PoolTask.load(task), []
    items, model = len(pool.votes.copies), pool.model(seed)
    for repeat, own in pool.seeds(seed, repeats if items > 2 * PILOT_ROWS else 0):
        pilot = rng_for(own, "pilot").choice(pool.votes.first_rows, PILOT_ROWS, replace=False)
        review = pool.review(model, own, pilot=pool.only(pilot))
        told = review.snapshot().forecast(list(map(pool.budget, SHARES)), items - PILOT_ROWS)
        for share, row in zip(SHARES, told.to_dict("records"), strict=True):
            labels = answer_until(review, pool.gold, row["budget"]).snapshot().corrections.labels
            real = {"real_wrong": np.mean(labels != pool.gold)}
            real["real_errors_removed"] = pool.errors_removed(labels)
            rows.append({"repeat": repeat, "budget_share": share} | row | real)
    pool.write(rows, out)
