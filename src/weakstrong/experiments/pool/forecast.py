"""Does `compare`'s forecast hold what the review that it advises then achieves?"""

from pathlib import Path

import numpy as np

from weakstrong.experiments.pool.task import PoolTask, answer_until
from weakstrong.pool.evidence import Evidence, Recipe
from weakstrong.pool.forecast import forecast
from weakstrong.pool.questions import PILOT, Question
from weakstrong.pool.reviewer import Reviewer
from weakstrong.seeds import rng_for

PILOT_ROWS, SHARES = 800, (0.02, 0.05, 0.1)


def write(task: Path, out: Path, seed: int, repeats: int) -> None:
    pool, rows = PoolTask.load(task), []
    items, evidence = len(pool.votes.copies), Evidence(pool.views, pool.votes, Recipe(), seed)
    for repeat, own in pool.seeds(seed, repeats if items > 2 * PILOT_ROWS else 0):
        pilot = np.sort(
            rng_for(own, "pilot").choice(pool.votes.first_rows, PILOT_ROWS, replace=False)
        )
        method = Reviewer(evidence, seed=own)
        method.restart(Question(row, PILOT, label=int(pool.gold[row])) for row in pilot.tolist())
        told = forecast(method, [pool.budget(share) for share in SHARES], items - PILOT_ROWS)
        for share, row in zip(SHARES, told.to_dict("records"), strict=True):
            labels = answer_until(method, pool.gold, PILOT_ROWS + row["budget"]).corrected().labels
            real = {"real_wrong": np.mean(labels != pool.gold)}
            real["real_errors_removed"] = pool.errors_removed(labels)
            rows.append({"repeat": repeat, "budget_share": share} | row | real)
    pool.write(rows, out)
