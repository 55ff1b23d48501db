"""Do the intervals and the closing bound hold, and how much better than a plain sample are they?"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from weakstrong.experiments.pool.errors_left import left_scores
from weakstrong.experiments.pool.safety import REAL, useless_annotator
from weakstrong.experiments.pool.task import PoolTask, answer_until
from weakstrong.pool.closing import bounds, draw_check
from weakstrong.pool.estimates import Estimator
from weakstrong.pool.evidence import Evidence, Recipe
from weakstrong.pool.reviewer import Reviewer
from weakstrong.pool.votes import NO_LABEL
from weakstrong.seeds import rng_for
from weakstrong.sources.task import EMBEDDED

ANSWERS, LOOKS, CHECKED = 200, (50, 100, 150, 200), 200
RARE = 0.01
HARD_CASES_FROM = "misinfo"  # the smallest task


def sorted_by_class(task: PoolTask) -> PoolTask:
    votes = task.votes
    items = np.argsort(task.gold[votes.first_rows], kind="stable")
    rows = np.argsort(items.argsort()[votes.items], kind="stable")
    sure = None if votes.confidence is None else votes.confidence[rows]
    moved = replace(
        votes, weak=votes.weak[rows], items=items.argsort()[votes.items[rows]], confidence=sure
    )
    return replace(task, views=task.views.take(items), votes=moved, gold=task.gold[rows])


def with_rare_class(task: PoolTask) -> PoolTask:
    """One row in a hundred moves to a class that neither the annotator nor the text can tell."""
    rows = rng_for("rare").permutation(len(task.gold))[: round(RARE * len(task.gold))]
    gold = task.gold.copy()
    gold[rows] = task.classes
    return replace(task, gold=gold)


def one_review(
    task: PoolTask, evidence: Evidence, goal: str, seed: int, peek: bool
) -> dict[str, Any]:
    method, gold = Reviewer(evidence, goal, seed), task.gold
    estimator, truth = Estimator(method), np.bincount(gold, minlength=task.classes) / len(gold)
    always = np.ones(task.classes, dtype=bool)
    for answers in LOOKS if peek else [ANSWERS]:
        answer_until(method, gold, answers)
        shares = estimator.shares(task.classes)
        covered = ((shares.low <= truth + 1e-9) & (truth <= shares.high + 1e-9)).to_numpy()
        always &= covered
    rate, main = estimator.error_rates(task.classes).iloc[0], task.votes.weak[:, 0]
    labels, strong = method.corrected().labels, method.strong()
    check = draw_check(
        labels, strong, min(CHECKED, (strong == NO_LABEL).sum()), rng_for(seed, "check")
    )
    bound, wrong = bounds(check, gold, task.classes == 2), np.mean(labels != gold)
    recall = np.mean(labels[gold == 1] == 1) if bound.recall is not None else np.nan
    # A sample of rows without replacement, in closed form.
    plain = truth @ (1 - truth) * (1 / min(ANSWERS, len(gold)) - 1 / len(gold))
    return {
        "covered": covered.mean(),
        "rarest_covered": covered[truth <= np.quantile(truth, 0.25)].mean(),
        "covered_at_every_look": always.mean() if peek else np.nan,
        "width": (shares.high - shares.low).mean(),
        "squared_error": ((shares.share - truth) ** 2).sum(),
        "plain_squared_error": plain,
        "error_rate_covered": float(
            rate.low <= np.mean((main != gold)[main != NO_LABEL]) <= rate.high
        ),
        "bound_holds": float(wrong <= bound.errors),
        "recall_bound_holds": np.nan if bound.recall is None else float(recall >= bound.recall),
    } | left_scores(method, gold)


def ppi_squared_error(task: PoolTask, seed: int) -> float:
    """PPI++ for each class, from a uniform sample and the first weak column."""
    from ppi_py import ppi_mean_pointestimate

    sample, rest = np.split(rng_for(seed, "ppi").permutation(len(task.gold)), [ANSWERS])
    error = 0.0
    for k in range(task.classes if len(rest) else 0):
        gold, weak = (task.gold == k).astype(float), (task.votes.weak[:, 0] == k).astype(float)
        found = ppi_mean_pointestimate(gold[sample], weak[sample], weak[rest])
        # It gives no number where the weak labels never vary.
        error += (np.nan_to_num(np.ravel(found)[0], nan=gold[sample].mean()) - gold.mean()) ** 2
    return error


def runs(real: PoolTask, seed: int, repeats: int, with_rival: bool) -> Iterator[dict[str, Any]]:
    """Each task has the default goal on words, and the goal `estimate` with embeddings."""
    goal = "estimate" if real.about["features"] == EMBEDDED else "labels"
    cases, is_small = {REAL: real}, real.about["dataset"] == HARD_CASES_FROM
    if is_small:
        cases["useless annotator (simulated)"] = useless_annotator(real)
        cases["sorted by class"] = sorted_by_class(real)
        cases["a class of 1% (simulated)"] = with_rare_class(real)
    for case, task in cases.items():
        evidence = Evidence(task.views, task.votes, Recipe(), seed)
        for repeat, own in task.seeds(seed, repeats):
            row = one_review(task, evidence, goal, own, peek=is_small and case == REAL)
            rival = with_rival and goal == "estimate" and case == REAL
            row["ppi_squared_error"] = ppi_squared_error(task, own) if rival else np.nan
            yield {"case": case, "goal": goal, "repeat": repeat} | row


def write(task: Path, out: Path, seed: int, repeats: int, with_rival: bool) -> None:
    pool = PoolTask.load(task)
    pool.write(runs(pool, seed, repeats, with_rival), out)
