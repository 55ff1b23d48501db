"""What does it buy to declare a group, a regression, a total or a comparison at the start?"""

from collections.abc import Container, Iterator
from dataclasses import replace
from math import inf
from pathlib import Path
from typing import Any
from warnings import catch_warnings

import numpy as np
from scipy.special import expit, ndtri
from scipy.stats import binomtest

from weakstrong.review.experiments import names, ppi_rival
from weakstrong.review.experiments.coverage import ANSWERS, plain_width
from weakstrong.review.experiments.task import PoolTask, answer_until
from weakstrong.review.experiments.totals import GRADED, totals
from weakstrong.review.experiments.truths import coefficients, scored, scored_difference
from weakstrong.review.formula import design
from weakstrong.review.model.votes import NO_LABEL
from weakstrong.seeds import rng_for

Row = dict[str, Any]
GROUPS = {"politeness": "Feature_10"}  # whose smaller group has 7% of the rows
FORMULAS = {"politeness": "Feature_1 + Feature_3", "misinfo": "topic", "babe": "type"}
PAIRS = {"babe": ("GPT-4 minus Zephyr", [0, -1])}  # by their places among the weak columns
SCREENED = ("appendicitis", "neuropathy", "calcium", "nudging")
FOR_REGRESSION, FOR_A_PAIR = 300, 150  # answers
RECALL, FEWER_SEEDS = 0.9, 3  # a check of recall takes many answers, and is exact anyway


def group(task: PoolTask, seed: int, repeats: int, with_rival: bool) -> Iterator[Row]:
    """The share of class 1 in the smallest group."""
    column = GROUPS[task.about["dataset"]]
    model = task.model(seed)
    values = task.items.column(column)
    smallest = values.value_counts().idxmin()
    rows = (values == smallest).to_numpy()
    truth, guesses = task.gold[rows].mean(), ppi_rival.predictions_of(task)[rows, 1]
    for repeat, own in task.seeds(seed, repeats):
        at = {"question": names.GROUP, "about": column, "repeat": repeat}
        for method, by in ((names.DECLARED, [column]), (names.LATER, [])):
            review = answer_until(task.review(model, own, by=by), task.gold, ANSWERS)
            found = review.snapshot().shares(column).loc[smallest].iloc[1]
            yield at | scored(method, found.low, found.high, truth) | _cost(task, review)
        yield at | {
            "method": names.PLAIN,
            "width": plain_width(truth, ANSWERS * rows.mean(), rows.sum()),
        }
        drawn = ppi_rival.uniform(len(task.gold), ANSWERS, own)[rows]
        if with_rival and drawn.sum() > 1:
            ends = ppi_rival.mean_interval(task.gold[rows], guesses, drawn)
            yield at | scored(names.PPI, *ends, truth)


def regression(task: PoolTask, seed: int, repeats: int, with_rival: bool) -> Iterator[Row]:
    """About the population, as ppi_py's intervals are. The whole file's fit is the truth."""
    formula = FORMULAS[task.about["dataset"]]
    model = task.model(seed)
    terms, X, *_ = design(formula, task.items)
    truth = coefficients(X, task.gold)
    used, guesses = X.any(axis=1), ppi_rival.predictions_of(task)[:, 1]
    for repeat, own in task.seeds(seed, repeats):
        ends, costs = {}, {}
        for method, declared in ((names.DECLARED, formula), (names.LATER, None)):
            review = task.review(model, own, regress=declared)
            snapshot = answer_until(review, task.gold, FOR_REGRESSION).snapshot()
            found = snapshot.regression(formula, False, None)
            ends[method] = found.population[["low", "high"]].to_numpy().T
            costs[method] = _cost(task, review)
        ends[names.NAIVE] = _plain_logit(X[used], snapshot.corrections.labels[used])
        drawn = ppi_rival.uniform(len(task.gold), FOR_REGRESSION, own)
        ends[names.PLAIN] = _plain_logit(X[used & drawn], task.gold[used & drawn])
        if with_rival:
            ends[names.PPI] = ppi_rival.logit_intervals(
                X[used], task.gold[used], guesses[used], drawn[used]
            )
        for method, (low, high) in ends.items():
            for at in range(1, len(terms)):  # the intercept is seldom of interest
                row = scored(method, low[at], high[at], truth[at]) | costs.get(method, {})
                yield {"question": names.COEFFICIENT, "about": terms[at], "repeat": repeat} | row


def pair(task: PoolTask, seed: int, repeats: int, with_rival: bool) -> Iterator[Row]:
    """How often does the interval tell which of two annotators is better?"""
    about, places = PAIRS[task.about["dataset"]]
    task = replace(task, votes=replace(task.votes, weak=task.votes.weak[:, places]))
    weak, model = task.votes.weak, task.model(seed)
    both = (weak != NO_LABEL).all(axis=1)
    wrong = weak != task.gold[:, None]
    leads = both * (1 * wrong[:, 0] - wrong[:, 1])
    truth = leads[both].mean()
    for repeat, own in task.seeds(seed, repeats):
        at = {"question": names.DIFFERENCE, "about": about, "repeat": repeat}
        for method, goal in ((names.DECLARED, "annotators"), (names.LATER, None)):
            review = answer_until(task.review(model, own, goal=goal), task.gold, FOR_A_PAIR)
            found = review.difference("0", "1")
            yield at | scored_difference(method, found.low, found.high, truth) | _cost(task, review)
        order = rng_for(own, "ppi").permutation(len(leads))
        samples = {names.PLAIN: order, "a sample of their disagreements": order[leads[order] != 0]}
        for method, rows in samples.items():
            signs = np.sign(truth) * leads[rows[:FOR_A_PAIR]]
            right, count = int((signs > 0).sum()), int((signs != 0).sum())
            decided = float(2 * right > count and binomtest(right, count).pvalue < 0.05)
            yield at | {"method": method, "decided": decided}


def recall_check(task: PoolTask, seed: int, repeats: int, with_rival: bool) -> Iterator[Row]:
    model = task.model(seed)
    for repeat, own in task.seeds(seed, -(-repeats // FEWER_SEEDS)):
        review = answer_until(task.review(model, own), task.gold, ANSWERS)
        truth = np.mean(review.snapshot().corrections.labels[task.gold == 1] == 1)
        size = review.check(recall=RECALL)
        found = answer_until(review, task.gold, inf).checks().iloc[0]
        at = {"question": names.RECALL_CHECK, "about": f"{RECALL:.0%}", "repeat": repeat}
        row = {"method": names.DECLARED, "covered": float(found.found <= truth + 1e-9)}
        row |= {"decided": float(found.met), "recall": truth, "read": size / len(task.gold)}
        yield at | row


def write(task: Path, out: Path, seed: int, repeats: int, with_rival: bool) -> None:
    pool = PoolTask.load(task)
    parts: dict[Any, Container[str]] = {
        group: GROUPS,
        regression: FORMULAS,
        pair: PAIRS,
        recall_check: SCREENED,
        totals: GRADED,
    }
    own = [part for part, datasets in parts.items() if pool.about["dataset"] in datasets]
    pool.write((row for part in own for row in part(pool, seed, repeats, with_rival)), out)


def _cost(task: PoolTask, review: Any) -> Row:
    """What the aim takes from the rest of the review."""
    snapshot = review.snapshot()
    shares = snapshot.shares()
    return {
        "errors_removed": task.errors_removed(snapshot.corrections.labels),
        "share_width": (shares.high - shares.low).mean(),
    }


def _plain_logit(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    with catch_warnings(action="ignore"):
        beta = coefficients(X, y)
        fitted = expit(X @ beta)
    half = ndtri(0.975) * np.sqrt(np.diag(np.linalg.pinv(X.T * fitted * (1 - fitted) @ X)))
    return np.array([beta - half, beta + half])
