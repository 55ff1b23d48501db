"""Is `corrected_label` ever worse than `final_label`? Also in simulated trouble."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from weakstrong.review.experiments.names import ERRING, REAL
from weakstrong.review.experiments.task import PoolTask, answer_until
from weakstrong.seeds import rng_for

ANSWERS = (0, 1, 2, 5, 10, 20, 50, 100, 200)
SLIPS = 0.05
PICKING = "with the goal labels"


def useless_annotator(task: PoolTask) -> PoolTask:
    """Each item gets another's weak labels."""
    votes = task.votes
    others = rng_for(task.about["dataset"], "useless").permutation(votes.first_rows)
    return replace(task, votes=votes.take(others[votes.items]))


def useless_text(task: PoolTask) -> PoolTask:
    items = rng_for(task.about["dataset"], "useless").permutation(len(task.votes.copies))
    return replace(task, views=task.views.take(items))


def erring(gold: np.ndarray, classes: int, seed: int) -> np.ndarray:
    rng = rng_for(seed, "slips")
    slips = rng.integers(1, max(classes, 2), len(gold)) * (rng.random(len(gold)) < SLIPS)
    return (gold + slips) % max(classes, 2)


def write(task: Path, out: Path, seed: int, repeats: int) -> None:
    real, rows = PoolTask.load(task), []
    cases = {REAL: real, ERRING: real, PICKING: real}
    cases |= {"useless annotator (simulated)": useless_annotator(real)}
    cases |= {"useless text (simulated)": useless_text(real)}
    as_it_is = real.model(seed)
    for case, pool in cases.items():
        model = as_it_is if pool is real else pool.model(seed)
        for repeat, own in pool.seeds(seed, repeats):
            expert = erring(pool.gold, pool.classes, own) if case == ERRING else pool.gold
            review = pool.review(model, own, goal="labels" if case == PICKING else None)
            for answers in sorted({*ANSWERS, pool.budget()}):
                gain = pool.gain(answer_until(review, expert, answers))
                rows.append({"case": case, "answers": answers, "repeat": repeat, "gain": gain})
    real.write(rows, out)
