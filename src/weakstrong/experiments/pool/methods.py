"""The main experiment: errors removed against the expert's share of the rows."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from weakstrong.experiments.pool import cleanlab_rival, rivals
from weakstrong.experiments.pool.logistic_rival import logistic
from weakstrong.experiments.pool.task import MAIN_SHARE, PoolTask, answer_until
from weakstrong.pool.evidence import Evidence, Recipe, second_opinions
from weakstrong.pool.outlook import MORE, outlook
from weakstrong.pool.reviewer import Reviewer
from weakstrong.pool.votes import NO_LABEL

SHARES = (0, 0.01, 0.02, MAIN_SHARE, 0.1, 0.2)
OURS, BY_HAND, FEWEST = "review", "review, final_label", "review, fewest errors"
RIVALS = {
    "logistic regression": logistic,
    "random": rivals.random,
    "commonest class": rivals.commonest_class,
    "lowest confidence": rivals.lowest_confidence,
    "majority": rivals.majority,
    "urner": rivals.urner,
}
CLEANLAB = ("cleanlab", "cleanlab, relabelling")
FIRST_ONLY = ", first annotator"
BINS = 10


def ours(task: PoolTask, evidence: Evidence, seed: int) -> Iterator[dict[str, Any]]:
    method, unguarded = (
        Reviewer(evidence, seed=seed),
        Reviewer(evidence, seed=seed, fewest_errors=True),
    )
    for share in SHARES:
        labels, chances = answer_until(method, task.gold, task.budget(share)).corrected()
        at, unseen = {"budget_share": share}, method.strong() == NO_LABEL
        row = {"method": OURS} | at | task.scores(labels) | {"longest_run": longest_run(method)}
        row["calibration_error"] = calibration_error(chances[unseen], (labels == task.gold)[unseen])
        yield row | (_next_hundred(task, method) if share == MAIN_SHARE else {})
        yield {"method": BY_HAND} | at | task.scores(method.final())
        labels = answer_until(unguarded, task.gold, task.budget(share)).corrected().labels
        yield {"method": FEWEST} | at | task.scores(labels)


def _next_hundred(task: PoolTask, method: Reviewer) -> dict[str, float]:
    if not (found := outlook(method)):
        return {}
    questions, before = list(method.questions), np.sum(method.corrected().labels != task.gold)
    later = answer_until(method, task.gold, len(questions) + MORE).corrected().labels
    method.restart(questions)
    removed = float(before - np.sum(later != task.gold))
    return {"next_hundred": removed, "outlook_next_hundred": found.next_hundred}


def others(task: PoolTask, setting: rivals.Setting, with_rival: bool) -> Iterator[dict[str, Any]]:
    votes = task.votes
    found = {name: list(rival(setting)) for name, rival in RIVALS.items()}
    settings = {"": setting} if with_rival and votes.classes > 1 else {}
    if settings and votes.weak.shape[1] > 1:  # poor annotators can outvote a good one
        settings[FIRST_ONLY] = setting._replace(votes=replace(votes, weak=votes.weak[:, :1]))
    for suffix, own in settings.items():
        for name, each in zip(CLEANLAB, zip(*cleanlab_rival.rounds(own), strict=True), strict=True):
            found[name + suffix] = list(each)
    for name, by_budget in found.items():
        for share, labels in zip(SHARES, by_budget, strict=False):
            yield {"method": name, "budget_share": share} | task.scores(labels[votes.items])


def calibration_error(chances: np.ndarray, right: np.ndarray) -> float:
    """Over ten bins of equal width: how far the chance is from the share that is right."""
    bins = np.minimum((chances * BINS).astype(int), BINS - 1)
    return float(np.abs(np.bincount(bins, chances - right)).sum() / max(len(chances), 1))


def longest_run(method: Reviewer) -> int:
    changes = np.flatnonzero(np.diff([-9, *(label for _, label in method.lessons), -9]))
    return int(np.diff(changes).max(initial=0))


def write(task: Path, out: Path, seed: int, repeats: int, with_rival: bool) -> None:
    pool, rows = PoolTask.load(task), []
    views, votes, memory = pool.views, pool.votes, dict[str, Any]()
    budgets, ask = [pool.budget(share) for share in SHARES], pool.gold[votes.first_rows].take
    for repeat, own in pool.seeds(seed, repeats):
        opinions = second_opinions(views, votes, own)
        evidence = Evidence(views, votes, Recipe(), own, opinions)
        setting = rivals.Setting(views, votes, budgets, ask, own, memory, opinions)
        found = [*ours(pool, evidence, own), *others(pool, setting, with_rival)]
        rows += [{"repeat": repeat} | row for row in found]
    pool.write(rows, out)
