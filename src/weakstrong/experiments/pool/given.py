"""Can expert labels that existed beforehand do harm, if they were not chosen at random?"""

from pathlib import Path

import numpy as np

from weakstrong.experiments.pool.task import PoolTask, answer_until
from weakstrong.pool.evidence import Evidence, Recipe
from weakstrong.pool.questions import GIVEN, PILOT, Question
from weakstrong.pool.reviewer import Reviewer
from weakstrong.pool.votes import NO_LABEL
from weakstrong.seeds import rng_for

LOOKED_AT, FURTHER = 300, (0, 100)


def cases(task: PoolTask, seed: int) -> dict[str, tuple[str, np.ndarray]]:
    """How each case's labels are declared, and the rows that have one."""
    first, gold = task.votes.first_rows, task.gold
    count = min(LOOKED_AT, len(first) // 3)
    seen = rng_for(seed, task.about["dataset"], "given").permutation(first)[:count]
    unaided = Reviewer(Evidence(task.views, task.votes, Recipe(), seed)).chances()
    sizes = np.bincount(gold[seen])
    rarest = np.where(sizes > 0, sizes, np.inf).argmin()
    return {
        "only corrections": (GIVEN, seen[task.votes.given[seen] != gold[seen]]),
        "only one class": (GIVEN, first[gold[first] == rarest][:count:2]),
        "only the hardest rows": (GIVEN, first[unaided.max(axis=1).argsort(kind="stable")[:count]]),
        "a random pilot": (GIVEN, seen),
        "a random pilot, declared as one": (PILOT, seen),
    }


def write(task: Path, out: Path, seed: int, repeats: int) -> None:
    pool, rows = PoolTask.load(task), []
    for case, (reason, given) in cases(pool, seed).items():
        strong = np.full(len(pool.gold), NO_LABEL)
        strong[given] = pool.gold[given]
        mended = strong if reason == GIVEN else None
        evidence = Evidence(pool.views, pool.votes, Recipe(), seed, strong=mended)
        for repeat, own in pool.seeds(seed, repeats):
            method = Reviewer(evidence, seed=own)
            method.restart(Question(row, reason, label=int(strong[row])) for row in given.tolist())
            for answers in FURTHER:
                labels = answer_until(method, pool.gold, len(given) + answers).corrected().labels
                gain = pool.errors_removed(labels) - pool.errors_removed(method.final())
                rows.append({"case": case, "answers": answers, "repeat": repeat, "gain": gain})
    pool.write(rows, out)
