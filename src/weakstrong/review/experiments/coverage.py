"""Do the intervals and the closing bound hold, and how narrow are they?"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import ndtri

from weakstrong.review.estimators.closing import bounds, draw_check
from weakstrong.review.experiments import ppi_rival
from weakstrong.review.experiments.errors_left import left_scores
from weakstrong.review.experiments.names import REAL
from weakstrong.review.experiments.safety import useless_annotator
from weakstrong.review.experiments.task import PoolTask, answer_until
from weakstrong.review.experiments.truths import Truths, holds, with_sizes
from weakstrong.review.model import Model
from weakstrong.review.model.goals import DEFAULT_GOAL
from weakstrong.review.review import Review
from weakstrong.review.snapshot import Snapshot
from weakstrong.review.state.assumptions import against_pilot_of
from weakstrong.seeds import rng_for

ANSWERS, LOOKS, CHECKED = 200, (50, 100, 150, 200), 200
RARE = 0.01
HARD_CASES_FROM = "misinfo"  # the smallest task
FEWER_SEEDS = 3  # for looking early, and for the goal `estimate`
# From a task, its model and a seed to a review with ANSWERS answers.
Course = Callable[[PoolTask, Model, int], Review]


def sorted_by_class(task: PoolTask) -> PoolTask:
    return task.take(np.argsort(task.gold, kind="stable"))


def with_rare_class(task: PoolTask) -> PoolTask:
    """One row in a hundred moves to a class that neither the annotator nor the text can tell."""
    rows = rng_for("rare").permutation(len(task.gold))[: round(RARE * len(task.gold))]
    gold = task.gold.copy()
    gold[rows] = task.classes
    return replace(task, gold=gold)


def usual(task: PoolTask, model: Model, seed: int) -> Review:
    return answer_until(task.review(model, seed), task.gold, ANSWERS)


def with_a_pilot(task: PoolTask, model: Model, seed: int) -> Review:
    rows = rng_for(seed, "pilot").permutation(len(task.gold))[: ANSWERS // 2]
    labels = task.only(rows)
    # One uniform pilot in 500 is refused by bad luck, and its user then gives it as `strong`.
    given_as = "strong" if against_pilot_of(replace(task.items, pilot=labels)) else "pilot"
    review = task.review(model, seed, **{given_as: labels})
    return answer_until(review, task.gold, ANSWERS // 2)


def mended(task: PoolTask, model: Model, seed: int) -> Review:
    """At the end, the answers are pasted into the weak column."""
    review = usual(task, model, seed)
    review.add_weak("0", review.snapshot().corrections.final)
    return review


def retuned(task: PoolTask, model: Model, seed: int) -> Review:
    """Halfway, the weak column is rewritten by a model that knows every answer, and the old one
    stays beside it."""
    review = answer_until(task.review(model, seed), task.gold, ANSWERS // 2)
    review.add_weak("0", review.snapshot().corrections.labels)
    review.add_weak("old", task.votes.weak[:, 0])
    return answer_until(review, task.gold, ANSWERS)


def scores(task: PoolTask, truths: Truths, snapshot: Snapshot) -> dict[str, Any]:
    shares = snapshot.shares()
    return truths.covered(snapshot) | {
        "errors_removed": task.errors_removed(snapshot.corrections.labels),
        "width": (shares.high - shares.low).mean(),
        "plain_width": plain_width(truths.shares, ANSWERS, len(task.gold)).mean(),
    }


def plain_width(share: np.ndarray, answers: float, rows: int) -> np.ndarray:
    """Of the normal interval from a sample without replacement, at the true share."""
    return 2 * ndtri(0.975) * np.sqrt(share * (1 - share) * (1 / min(answers, rows) - 1 / rows))


def with_closing_check(task: PoolTask, snapshot: Snapshot, seed: int) -> dict[str, float]:
    gold, labels = task.gold, snapshot.corrections.labels
    check = draw_check(labels, snapshot.strong, CHECKED, rng_for(seed, "check"))
    bound = bounds(check, gold, task.classes == 2)
    found = {"bound_holds": float(np.mean(labels != gold) <= bound.errors)}
    if bound.recall is not None:
        found["recall_bound_holds"] = float(np.mean(labels[gold == 1] == 1) >= bound.recall)
    return found


def looking_early(task: PoolTask, truths: Truths, review: Review) -> dict[str, float]:
    """Also how many answers the review foresaw, halfway, for the width that it ends with."""
    looks = {n: answer_until(review, task.gold, n).snapshot() for n in LOOKS}
    always = np.all([holds(look.shares(), truths.shares) for look in looks.values()], axis=0)
    last = looks[ANSWERS].shares()
    width = (last.high - last.low).max()
    more = looks[ANSWERS // 2].answers_needed(width) if 0 < width < 1 else None
    foreseen = np.nan if more is None else ANSWERS // 2 + more
    return {"covered_at_every_look": always.mean(), "answers_foreseen": foreseen}


def runs(real: PoolTask, seed: int, repeats: int, with_rival: bool) -> Iterator[dict[str, Any]]:
    real = replace(real, data=with_sizes(real))
    model, truths = real.model(seed), Truths(real)
    predictions = ppi_rival.predictions_of(real)
    for repeat, own in real.seeds(seed, repeats):
        review = real.review(model, own)
        at = {"case": REAL, "repeat": repeat}
        is_thorough = repeat % FEWER_SEEDS == 0
        row = looking_early(real, truths, review) if is_thorough else {}
        row |= scores(real, truths, answer_until(review, real.gold, ANSWERS).snapshot())
        row |= with_closing_check(real, review.snapshot(), own) | left_scores(review, real.gold)
        if with_rival:
            row |= ppi_rival.scores(real, predictions, ANSWERS, own)
        yield at | {"goal": DEFAULT_GOAL} | row
        for goal in ["labels", "estimate"] if is_thorough else ["labels"]:
            review = answer_until(real.review(model, own, goal=goal), real.gold, ANSWERS)
            yield at | {"goal": goal} | scores(real, truths, review.snapshot())
    if real.about["dataset"] == HARD_CASES_FROM:
        yield from hard_cases(real, seed, repeats)


def hard_cases(real: PoolTask, seed: int, repeats: int) -> Iterator[dict[str, Any]]:
    cases: dict[str, tuple[PoolTask, Course]] = {
        "useless annotator (simulated)": (useless_annotator(real), usual),
        "sorted by class": (sorted_by_class(real), usual),
        "a class of 1% (simulated)": (with_rare_class(real), usual),
        "half from a pilot": (real, with_a_pilot),
        "seen errors mended (simulated)": (real, mended),
        "column retuned halfway (simulated)": (real, retuned),
    }
    for case, (task, course) in cases.items():
        task = replace(task, data=with_sizes(task))
        model, truths = task.model(seed), Truths(task)
        for repeat, own in task.seeds(seed, repeats):
            review = course(task, model, own)
            row = scores(task, truths, review.snapshot()) | left_scores(review, task.gold)
            row |= with_closing_check(task, review.snapshot(), own)
            yield {"case": case, "repeat": repeat, "goal": DEFAULT_GOAL} | row


def write(task: Path, out: Path, seed: int, repeats: int, with_rival: bool) -> None:
    pool = PoolTask.load(task)
    pool.write(runs(pool, seed, repeats, with_rival), out)
