"""Which of two search systems is better? The systems are simulated, and the grades are real."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from weakstrong.review.experiments import names, ppi_rival
from weakstrong.review.experiments.coverage import ANSWERS
from weakstrong.review.experiments.task import PoolTask, answer_until
from weakstrong.review.experiments.truths import scored_difference
from weakstrong.seeds import rng_for

GRADED = ("passages",)
DEPTH = 10
NOISE = 1.5  # the deviation of a system's score from the grade that it follows


def differences(data: pd.DataFrame) -> dict[str, np.ndarray]:
    """Each row's weight in a measure of one system minus the other's, in the mean over queries.

    The first system follows the expert's grades, and the second the weak annotator's.
    """
    noise = rng_for("search systems").normal(0, NOISE, (len(data), 2))
    scores = data[["gold_grade", "grade"]] + noise
    ranks = scores.groupby(data["query"]).rank(ascending=False).to_numpy()
    gains = {f"precision at {DEPTH}": 1 / DEPTH, f"DCG at {DEPTH}": 1 / np.log2(ranks + 1)}
    signs = np.array([1, -1]) / data["query"].nunique()
    return {name: ((ranks <= DEPTH) * gain * signs).sum(axis=1) for name, gain in gains.items()}


def totals(task: PoolTask, seed: int, repeats: int, with_rival: bool) -> Iterator[dict[str, Any]]:
    """The rivals draw among the rows that have a weight, and take the grade as their guess."""
    model, guesses = task.model(seed), (task.data.grade / task.data.grade.max()).to_numpy()
    for about, weights in differences(task.data).items():
        weighted, truth = replace(task, data=pd.DataFrame({"w": weights})), weights @ task.gold
        rows = np.flatnonzero(weights)
        terms = [len(rows) * (weights * values)[rows] for values in (task.gold, guesses)]
        for repeat, own in task.seeds(seed, repeats):
            ends = {}
            for method, total in ((names.DECLARED, ["w"]), (names.LATER, None)):
                review = answer_until(weighted.review(model, own, total=total), task.gold, ANSWERS)
                found = review.snapshot().totals(weights[:, None], [about]).iloc[0]
                ends[method] = found.low, found.high
            if with_rival:
                drawn = ppi_rival.uniform(len(rows), ANSWERS, own)
                for method, tuned in ((names.PLAIN_PPI, False), (names.PPI, True)):
                    ends[method] = ppi_rival.mean_interval(terms[0], terms[1], drawn, tuned)
            at = {"question": names.TOTAL, "about": about, "repeat": repeat, "truth": truth}
            for method, (low, high) in ends.items():
                yield at | scored_difference(method, low, high, truth)
