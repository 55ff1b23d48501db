"""The main experiment: errors removed against the expert's share of the rows."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from weakstrong.experiments.pool import cleanlab_rival, rivals
from weakstrong.experiments.pool.task import MAIN_SHARE, PoolTask, answer_until
from weakstrong.pool.estimates import Estimator
from weakstrong.pool.evidence import Evidence, Recipe
from weakstrong.pool.outlook import MORE, outlook
from weakstrong.pool.reviewer import Reviewer
from weakstrong.pool.votes import NO_LABEL

SHARES = (0, 0.01, 0.02, MAIN_SHARE, 0.1, 0.2)
OURS, BY_HAND = "review", "review, final_label"
RIVALS = {
    "random": rivals.random,
    "lowest confidence": rivals.lowest_confidence,
    "majority": rivals.majority,
    "urner": rivals.urner,
}
CLEANLAB = ("cleanlab", "cleanlab, relabelling")
FIRST_ONLY = ", first annotator"
BINS = 10


def ours(task: PoolTask, seed: int) -> Iterator[dict[str, Any]]:
    method = Reviewer(Evidence(task.views, task.votes, Recipe(), seed), seed=seed)
    sampler = Estimator(method).sampler
    for share in SHARES:
        labels, chances = answer_until(method, task.gold, task.budget(share)).corrected()
        row = {"method": OURS, "budget_share": share, "errors_removed": task.errors_removed(labels)}
        unseen, left = method.strong() == NO_LABEL, int((labels != task.gold).sum())
        row["calibration_error"] = calibration_error(chances[unseen], (labels == task.gold)[unseen])
        row |= {"longest_run": longest_run(method), "errors_left": left}
        by_hand = {"method": BY_HAND, "errors_removed": task.errors_removed(method.final())}
        if share == MAIN_SHARE and (found := outlook(method, sampler)):
            row |= {f"outlook_{name}": value for name, value in found._asdict().items()}
            questions = list(method.questions)
            later = answer_until(method, task.gold, len(questions) + MORE).corrected().labels
            row["next_hundred"] = left - int((later != task.gold).sum())
            method.restart(questions)
        yield from (row, {"budget_share": share} | by_hand)


def others(task: PoolTask, seed: int, memory: dict, with_rival: bool) -> Iterator[dict[str, Any]]:
    votes, budgets = task.votes, [task.budget(share) for share in SHARES]
    setting = rivals.Setting(
        task.views, votes, budgets, task.gold[votes.first_rows].take, seed, memory
    )
    found = {name: list(rival(setting)) for name, rival in RIVALS.items()}
    settings = {"": setting} if with_rival and votes.classes > 1 else {}
    if settings and votes.weak.shape[1] > 1:  # poor annotators can outvote a good one
        settings[FIRST_ONLY] = setting._replace(votes=replace(votes, weak=votes.weak[:, :1]))
    for suffix, own in settings.items():
        for name, each in zip(CLEANLAB, zip(*cleanlab_rival.rounds(own), strict=True), strict=True):
            found[name + suffix] = list(each)
    for name, by_budget in found.items():
        for share, labels in zip(SHARES, by_budget, strict=False):
            removed = task.errors_removed(labels[votes.items])
            yield {"method": name, "budget_share": share, "errors_removed": removed}


def calibration_error(chances: np.ndarray, right: np.ndarray) -> float:
    """Over ten bins of equal width: how far the chance is from the share that is right."""
    bins = np.minimum((chances * BINS).astype(int), BINS - 1)
    return float(np.abs(np.bincount(bins, chances - right)).sum() / max(len(chances), 1))


def longest_run(method: Reviewer) -> int:
    changes = np.flatnonzero(np.diff([-9, *(label for _, label in method.lessons), -9]))
    return int(np.diff(changes).max(initial=0))


def write(task: Path, out: Path, seed: int, repeats: int, with_rival: bool) -> None:
    pool, rows = PoolTask.load(task), []
    memory: dict = {}
    for repeat, own in pool.seeds(seed, repeats):
        found = [*ours(pool, own), *others(pool, own, memory, with_rival)]
        rows += [{"repeat": repeat} | row for row in found]
    pool.write(rows, out)
