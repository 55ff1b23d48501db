"""What the corrections do to each class, which a count of errors does not show."""

from pathlib import Path

import numpy as np

from weakstrong.experiments.pool.task import PoolTask, answer_until
from weakstrong.pool.evidence import Evidence, Recipe
from weakstrong.pool.reviewer import Reviewer

ANSWERS = (50, 100, 200)
MEAN_RECALL, MACRO_F1 = "mean recall", "macro-F1"


def measures(task: PoolTask, labels: np.ndarray) -> dict[str, float]:
    recall, f1 = task.by_class(labels)
    each = {f"recall of class {k}": value for k, value in recall.items()}
    return {MEAN_RECALL: recall.mean(), MACRO_F1: f1.mean()} | each


def write(task: Path, out: Path, seed: int, repeats: int) -> None:
    pool, rows = PoolTask.load(task), []
    evidence, weak = Evidence(pool.views, pool.votes, Recipe(), seed), pool.votes.weak[:, 0]
    shares = {f"recall of class {k}": n / len(weak) for k, n in enumerate(np.bincount(pool.gold))}
    for repeat, own in pool.seeds(seed, repeats):
        method = Reviewer(evidence, seed=own)
        for answers in ANSWERS:
            corrected = answer_until(method, pool.gold, answers).corrected().labels
            before, final, after = (measures(pool, x) for x in (weak, method.final(), corrected))
            rows += [
                {"measure": name, "class_share": shares.get(name), "answers": answers}
                | {"repeat": repeat, "weak": before[name], "final": final[name]}
                | {"corrected": after[name], "change": after[name] - final[name]}
                for name in before
            ]
    pool.write(rows, out)
