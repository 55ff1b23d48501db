"""This project's router: it uses the weak label and the margin, which Algorithm 1 ignores.

A Gaussian-process classifier, updated by one Newton step for each strong label, estimates the
chance that a weak label is wrong. The costliest doubts go to the expert. The other weak labels
are learned with less weight the more they are doubted. docs/informed.md has the reasons.
"""

from math import tanh
from typing import Any

import numpy as np

from weakstrong.online.routers.base import Query, Route, Router, RouterSetup
from weakstrong.online.routers.kernel_ridge import GrowingKernelRidge
from weakstrong.online.routers.steering import Steering

# The log-odds of a positive strong label, before any has been seen.
WEAK_LOG_ODDS, MARGIN_LOG_ODDS = 1.2, 2.0
# Prior variances of what is learned on top of that.
WEAK_VARIANCE, MARGIN_VARIANCE, TEXT_VARIANCE = 1.0, 4.0, 4.0
LEAST_CURVATURE = 0.05  # bounds the Newton step after a confident mistake
LEAST_TRUST = 0.1
AUDIT_PART = 0.1  # of the strong labels, spent at random

PARTS = ("text", "learned blend", "error costs", "down-weighting", "audits")


class StrongLabelModel:
    """P(strong label is positive), given the item, its weak label and its margin."""

    def __init__(self, without: str) -> None:
        self._blend = float(without != "learned blend")
        self._text = TEXT_VARIANCE * (without != "text")
        self._ridge = GrowingKernelRidge()
        self._numbers = np.empty(0, dtype=int)
        self._margins = np.empty(0)
        self._same_weak = {-1: np.empty(0), 1: np.empty(0)}
        self._last: tuple[Query, np.ndarray, float] | None = None

    def chance_positive(self, query: Query) -> float:
        return self._chance(query, self._ridge.predict(self._kernel_values(query)[0]))

    def update(self, query: Query, strong: int) -> None:
        values, own = self._kernel_values(query)
        learned = self._ridge.predict(values)
        chance = self._chance(query, learned)
        curvature = max(chance * (1 - chance), LEAST_CURVATURE)
        self._ridge.add(values, own, learned + ((strong > 0) - chance) / curvature, curvature)
        self._numbers = np.append(self._numbers, query.number)
        self._margins = np.append(self._margins, query.margin)
        for weak, same in self._same_weak.items():
            self._same_weak[weak] = np.append(same, weak == query.weak)

    def _chance(self, query: Query, learned: float) -> float:
        log_odds = WEAK_LOG_ODDS * query.weak + MARGIN_LOG_ODDS * query.margin + learned
        return (1 + tanh(log_odds / 2)) / 2

    def _kernel_values(self, query: Query) -> tuple[np.ndarray, float]:
        """With the strongly labelled items and with itself; kept for the update that may follow."""
        if self._last is None or self._last[0] is not query:
            dots, square = query.inner_products()
            same = self._same_weak[query.weak]
            values = self._kernel(dots.take(self._numbers), self._margins * query.margin, same)
            self._last = query, values, self._kernel(square, query.margin**2, 1.0)
        return self._last[1:]

    def _kernel(self, dots: Any, margin_products: Any, same_weak: Any) -> Any:
        """Items with different weak labels share half of what the text and the margin teach."""
        shared = self._text / 2 * dots + self._blend * MARGIN_VARIANCE / 2 * margin_products
        return shared + same_weak * (shared + self._blend * WEAK_VARIANCE)


class Informed(Router):
    reweights = True

    def __init__(self, setup: RouterSetup) -> None:
        super().__init__(setup)
        self._model = StrongLabelModel(setup.without)
        self._steering = Steering(setup.share)
        self._audit_chance = AUDIT_PART * setup.share * (setup.without != "audits")
        # Least squares weighs positives more, so a missed positive does it more harm.
        self._miss_cost = 1.0 if setup.without == "error costs" else setup.relevance_c
        self._doubt = 0.0 if setup.without == "down-weighting" else 2.0
        self._luck, self._coin = setup.rng.random(2).tolist()

    def route(self, query: Query) -> Route:
        positive = self._model.chance_positive(query)
        wrong = positive if query.weak < 0 else 1 - positive
        score = wrong * self._miss_cost if query.weak < 0 else wrong
        rate = max(self._steering.rate - self._audit_chance, 0.0) / (1 - self._audit_chance)
        chance = 1.0 if self._steering.picks(score, self._luck, rate) else self._audit_chance
        # 1 − 2·wrong is the expected product of the weak and the strong label.
        trust = max(1 - self._doubt * wrong, LEAST_TRUST)
        return Route(self._coin < chance, score, chance, trust)

    def learn(self, query: Query, route: Route, strong: int | None) -> None:
        if strong is not None:
            self._model.update(query, strong)
        self._steering.record(route.score, self._luck, strong is not None)
        self._luck, self._coin = self.setup.rng.random(2).tolist()
