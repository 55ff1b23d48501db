"""The main experiment: errors removed against the expert's share of the rows."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from weakstrong.review.estimators.outlook import MORE
from weakstrong.review.experiments import cleanlab_rival, rivals
from weakstrong.review.experiments.logistic_rival import logistic
from weakstrong.review.experiments.names import (
    BY_HAND,
    CLEANLAB,
    DAWID_SKENE,
    FEWEST,
    FOR_LABELS,
    MAIN_SHARE,
    OURS,
)
from weakstrong.review.experiments.task import PoolTask, answer_until
from weakstrong.review.model import Model
from weakstrong.review.model.evidence import second_opinions
from weakstrong.review.model.votes import NO_LABEL
from weakstrong.review.review import Review
from weakstrong.sources.task import EMBEDDED

SHARES = (0, 0.01, 0.02, MAIN_SHARE, 0.1, 0.2)
OTHER_SETTINGS: dict[str, dict[str, Any]] = {
    FOR_LABELS: {"goal": "labels"},
    FEWEST: {"goal": "labels", "fewest_errors": True},
}
RIVALS: dict[str, Callable[[rivals.Setting], Iterator[np.ndarray]]] = {
    "logistic regression": logistic,
    "random": rivals.random,
    "commonest class": rivals.commonest_class,
    "lowest confidence": rivals.lowest_confidence,
    "majority": rivals.majority,
    DAWID_SKENE: rivals.dawid_skene,
    f"{DAWID_SKENE}, stopped early": partial(rivals.dawid_skene, fit=rivals.StoppedEarly),
    "urner": rivals.urner,
}
ACTIVE_LAB = f"{CLEANLAB}, ActiveLab"
CLEANLAB_SETUPS: dict[str, Callable[[rivals.Setting], cleanlab_rival.Rounds]] = {
    CLEANLAB: cleanlab_rival.label_quality,
    f"{CLEANLAB}, CROWDLAB": cleanlab_rival.crowdlab,
    ACTIVE_LAB: partial(cleanlab_rival.crowdlab, active=True),
}
BINS = 10


def ours(task: PoolTask, model: Model, seed: int) -> Iterator[dict[str, Any]]:
    review = task.review(model, seed)
    others = {name: task.review(model, seed, **own) for name, own in OTHER_SETTINGS.items()}
    for share in SHARES:
        at, budget = {"budget_share": share}, task.budget(share)
        found = answer_until(review, task.gold, budget).snapshot().corrections
        unseen, right = found.strong == NO_LABEL, found.labels == task.gold
        row = {"method": OURS} | at | task.scores(found.labels)
        row["calibration_error"] = calibration_error(found.probabilities[unseen], right[unseen])
        if share == MAIN_SHARE:
            row |= _next_hundred(task, answer_until(task.review(model, seed), task.gold, budget))
        yield row
        yield {"method": BY_HAND} | at | task.scores(found.final)
        for name, other in others.items():
            labels = answer_until(other, task.gold, budget).snapshot().corrections.labels
            yield {"method": name} | at | task.scores(labels)


def _next_hundred(task: PoolTask, review: Review) -> dict[str, float]:
    if not (before := review.snapshot()).outlook:
        return {}
    later = answer_until(review, task.gold, len(review.history.questions) + MORE).snapshot()
    wrong = [np.sum(snapshot.corrections.labels != task.gold) for snapshot in (before, later)]
    return {
        "next_hundred": wrong[0] - wrong[1],
        "outlook_next_hundred": before.outlook.next_hundred,
    }


def others(task: PoolTask, setting: rivals.Setting, with_rival: bool) -> Iterator[dict[str, Any]]:
    votes = task.votes
    found = {name: list(rival(setting)) for name, rival in RIVALS.items()}
    if with_rival and votes.classes > 1:
        for name, setup in CLEANLAB_SETUPS.items():
            # It takes longer than all the others together.
            if name == ACTIVE_LAB and task.about["features"] == EMBEDDED:
                continue
            rounds = list(setup(setting))
            found[name] = [labels for labels, _ in rounds]
            found[f"{name}, relabelling"] = [labels for _, labels in rounds]
    for name, by_budget in found.items():
        for share, labels in zip(SHARES, by_budget, strict=False):
            yield {"method": name, "budget_share": share} | task.scores(labels[votes.items])


def calibration_error(probabilities: np.ndarray, right: np.ndarray) -> float:
    """Over ten bins of equal width: how far the probability is from the share that is right."""
    bins = np.minimum((probabilities * BINS).astype(int), BINS - 1)
    return float(
        np.abs(np.bincount(bins, probabilities - right)).sum() / max(len(probabilities), 1)
    )


def write(task: Path, out: Path, seed: int, repeats: int, with_rival: bool) -> None:
    pool, rows = PoolTask.load(task), []
    views, votes = pool.views, pool.votes
    memory: dict[str, Any] = {}
    budgets = [pool.budget(share) for share in SHARES]
    ask = pool.gold[votes.first_rows].take
    for repeat, own in pool.seeds(seed, repeats):
        opinions = second_opinions(views, votes, own)
        setting = rivals.Setting(views, votes, budgets, ask, own, memory, opinions)
        found = [
            *ours(pool, pool.model(own, opinions=opinions), own),
            *others(pool, setting, with_rival),
        ]
        rows += [{"repeat": repeat} | row for row in found]
    pool.write(rows, out)
