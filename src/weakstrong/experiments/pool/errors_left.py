"""Does the range of the errors left hold when the expert skips errors, or the file grows?"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from weakstrong.experiments.pool.task import PoolTask, answer_until
from weakstrong.pool.evidence import Evidence, Recipe
from weakstrong.pool.outlook import outlook
from weakstrong.pool.questions import SKIPPED
from weakstrong.pool.reviewer import Reviewer
from weakstrong.seeds import rng_for

SKIPS, GROWN = "skips (simulated)", "growth (simulated)"
SKIPPED_ERRORS, QUESTIONS = 0.6, 140
NEW_ERRORS, BEFORE_GROWTH, AFTER_GROWTH = 0.8, 100, 20


def left_scores(
    method: Reviewer, gold: np.ndarray, covered: np.ndarray | bool = True
) -> dict[str, float]:
    """With too few draws a review gives no range, and so none that could fail."""
    left = int(((method.corrected().labels != gold) & covered).sum())
    found = outlook(method, covered)
    count, low, high = found.left[:3] if found else [np.nan] * 3
    holds = float(low <= left <= high) if found else np.nan
    return {
        "left": left,
        "left_said": count,
        "left_least": low,
        "left_most": high,
        "left_holds": holds,
    }


def with_skips(task: PoolTask, evidence: Evidence, seed: int) -> dict[str, float]:
    luck = rng_for(seed, "skips").random(len(task.gold))
    skips = (task.votes.given != task.gold) & (luck < SKIPPED_ERRORS)
    expert = np.where(skips, SKIPPED, task.gold)
    return left_scores(answer_until(Reviewer(evidence, seed=seed), expert, QUESTIONS), task.gold)


def easy_half(task: PoolTask) -> np.ndarray:
    """Items. Most of the weak labels' errors are in the other half."""
    first = task.votes.first_rows
    luck = rng_for(task.about["dataset"], "growth").random(len(first))
    wrong = task.votes.given[first] != task.gold[first]
    return np.flatnonzero(luck >= np.where(wrong, NEW_ERRORS, 0.5))


def runs(task: PoolTask, seed: int, repeats: int) -> Iterator[dict[str, Any]]:
    old = task.part(items := easy_half(task))
    covered = np.isin(task.votes.items, items)
    whole, before = (Evidence(one.views, one.votes, Recipe(), seed) for one in (task, old))
    rows = np.flatnonzero(covered).tolist()
    for repeat, own in task.seeds(seed, repeats):
        yield {"case": SKIPS, "repeat": repeat} | with_skips(task, whole, own)
        asked = answer_until(Reviewer(before, seed=own), old.gold, BEFORE_GROWTH).questions
        method = Reviewer(whole, seed=own)
        method.restart(question._replace(row=rows[question.row]) for question in asked)
        answer_until(method, task.gold, len(asked) + AFTER_GROWTH)
        yield {"case": GROWN, "repeat": repeat} | left_scores(method, task.gold, covered)


def write(task: Path, out: Path, seed: int, repeats: int) -> None:
    pool = PoolTask.load(task)
    pool.write(runs(pool, seed, repeats), out)
