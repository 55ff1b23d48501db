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


def cases(task: PoolTask, sureness: np.ndarray, seed: int) -> dict[str, tuple[str, np.ndarray]]:
    """How each case's labels are declared, and the rows that have one. Each seed has its own."""
    first, gold = task.votes.first_rows, task.gold
    count = min(LOOKED_AT, len(first) // 3)
    order = rng_for(seed, "given").permutation(first)
    seen, sizes = order[:count], np.bincount(gold)
    rarest = np.where(sizes > 0, sizes, np.inf).argmin()
    return {
        "only corrections": (GIVEN, seen[task.votes.given[seen] != gold[seen]]),
        "only one class": (GIVEN, order[gold[order] == rarest][:count:2]),
        "only the hardest rows": (GIVEN, first[sureness.argsort(kind="stable")[:count]]),
        "a random pilot": (GIVEN, seen),
        "a random pilot, declared as one": (PILOT, seen),
    }


def write(task: Path, out: Path, seed: int, repeats: int) -> None:
    pool, rows = PoolTask.load(task), []
    for repeat, own in pool.seeds(seed, repeats):
        plain = Evidence(pool.views, pool.votes, Recipe(), own)
        sureness = Reviewer(plain).chances().max(axis=1)
        for case, (reason, given) in cases(pool, sureness, own).items():
            strong = np.full(len(pool.gold), NO_LABEL)
            strong[given] = pool.gold[given]
            evidence = plain
            if reason == GIVEN:
                evidence = Evidence(pool.views, pool.votes, Recipe(), own, strong=strong)
            method = Reviewer(evidence, seed=own)
            method.restart(Question(row, reason, label=int(strong[row])) for row in given.tolist())
            for answers in FURTHER:
                labels = answer_until(method, pool.gold, len(given) + answers).corrected().labels
                gain = pool.errors_removed(labels) - pool.errors_removed(method.final())
                rows.append({"case": case, "answers": answers, "repeat": repeat, "gain": gain})
    pool.write(rows, out)
