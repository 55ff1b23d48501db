"""Can expert labels that existed beforehand do harm, if they were not chosen at random?"""

from pathlib import Path

import numpy as np

from weakstrong.experiments.pool.task import PoolTask, answer_until
from weakstrong.seeds import rng_for

LOOKED_AT, FURTHER = 300, (0, 100)
GIVEN, PILOT = "strong", "pilot"  # the arguments that take them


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
    plain = pool.model(seed)
    sureness = pool.review(plain, seed).snapshot().corrections.model.max(axis=1)
    for repeat, own in pool.seeds(seed, repeats):
        for case, (argument, given) in cases(pool, sureness, own).items():
            column = pool.only(given)
            model = pool.model(own, strong=column) if argument == GIVEN else plain
            review = pool.review(model, own, **{argument: column})
            for answers in FURTHER:
                gain = pool.gain(answer_until(review, pool.gold, answers))
                rows.append({"case": case, "answers": answers, "repeat": repeat, "gain": gain})
    pool.write(rows, out)
