"""Do the shares and the errors left hold when the expert skips errors, or the file grows?"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from weakstrong.review.experiments.names import GROWN, SKIPS
from weakstrong.review.experiments.task import PoolTask, answer_until
from weakstrong.review.experiments.truths import holds
from weakstrong.review.model import Model
from weakstrong.review.model.questions import SKIPPED
from weakstrong.review.review import Review
from weakstrong.seeds import rng_for

SKIPPED_ERRORS, QUESTIONS = 0.6, 140
NEW_ERRORS, BEFORE_GROWTH, AFTER_GROWTH = 0.8, 100, 20


def left_scores(review: Review, gold: np.ndarray) -> dict[str, float]:
    """With too few draws a review gives no range, and so none that could fail."""
    snapshot = review.snapshot()
    sample, found = snapshot.fresh_sample, snapshot.outlook
    left = int(((snapshot.corrections.labels != gold) & sample.reached[sample.items]).sum())
    if not found:
        return {"left": left, "left_said": np.nan, "left_holds": np.nan}
    inside = found.left.low <= left <= found.left.high
    return {"left": left, "left_said": found.left.wrong, "left_holds": float(inside)}


def with_skips(task: PoolTask, model: Model, seed: int) -> Review:
    luck = rng_for(seed, "skips").random(len(task.gold))
    skips = (task.votes.given != task.gold) & (luck < SKIPPED_ERRORS)
    return answer_until(task.review(model, seed), np.where(skips, SKIPPED, task.gold), QUESTIONS)


def easy_half(task: PoolTask) -> np.ndarray:
    """Rows. Most of the weak labels' errors are in the other half."""
    first = task.votes.first_rows
    luck = rng_for(task.about["dataset"], "growth").random(len(first))
    wrong = task.votes.given[first] != task.gold[first]
    return np.flatnonzero((luck >= np.where(wrong, NEW_ERRORS, 0.5))[task.votes.items])


def runs(task: PoolTask, seed: int, repeats: int) -> Iterator[dict[str, Any]]:
    old = task.take(easy_half(task))
    whole, before = task.model(seed), old.model(seed)
    truth = np.bincount(task.gold, minlength=task.classes) / len(task.gold)
    for repeat, own in task.seeds(seed, repeats):
        grown = answer_until(old.review(before, own), old.gold, BEFORE_GROWTH)
        grown.follow(task.items, whole)
        answer_until(grown, task.gold, len(grown.history.questions) + AFTER_GROWTH)
        for case, review in ((SKIPS, with_skips(task, whole, own)), (GROWN, grown)):
            covered = holds(review.snapshot().shares(), truth).mean()
            at = {"case": case, "repeat": repeat}
            yield at | {"covered": covered} | left_scores(review, task.gold)


def write(task: Path, out: Path, seed: int, repeats: int) -> None:
    pool = PoolTask.load(task)
    pool.write(runs(pool, seed, repeats), out)
