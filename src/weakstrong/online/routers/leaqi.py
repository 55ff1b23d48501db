"""LEAQI (Brantley, Sharaf and Daumé III, 2020): a difference classifier, with apple tasting.

The rule for asking is that of commit 9244355 of xkianteb/leaqi. It differs in four ways. The
threshold is steered to a share, where theirs is set to miss few disagreements. Tasting takes at
most half of the share, which it would otherwise overspend. The classifier is exact least squares.
The learner and the query rule are those that every router has.
"""

from math import sqrt

import numpy as np

from weakstrong.linalg.kernel_ridge import GrowingKernelRidge
from weakstrong.online.routers.base import Query, Route, Router, RouterSetup
from weakstrong.online.routers.steering import Steering

MOST_TASTING = 0.5  # of the strong labels. On a short stream, the rule alone would spend them all


class DifferenceClassifier:
    """Least squares on −weak·strong with an intercept, for the items of one weak class."""

    def __init__(self) -> None:
        self._ridge = GrowingKernelRidge()
        self._numbers = np.empty(0, dtype=int)

    def margin(self, query: Query) -> float:
        return self._ridge.predict(query.inner_products()[0].take(self._numbers) + 1)

    def update(self, query: Query, strong: int) -> None:
        dots, square = query.inner_products()
        self._ridge.add(dots.take(self._numbers) + 1, square + 1, -query.weak * strong, 1.0)
        self._numbers = np.append(self._numbers, query.number)


class Leaqi(Router):
    """Asks where a disagreement is predicted, and elsewhere with probability √((m + 1)/t).

    In the item's weak class, t counts the queries, and m the disagreements that such checks found.
    """

    def __init__(self, setup: RouterSetup) -> None:
        super().__init__(setup)
        self._classifiers = {-1: DifferenceClassifier(), 1: DifferenceClassifier()}
        self._queries, self._found = {-1: 0, 1: 0}, {-1: 0, 1: 0}
        self._steering = Steering(setup.share)
        self._luck, self._coin = setup.rng.random(2).tolist()

    def route(self, query: Query) -> Route:
        score, rate = self._classifiers[query.weak].margin(query), self._steering.rate
        tasting = sqrt((self._found[query.weak] + 1) / (self._queries[query.weak] + 1))
        tasting = min(tasting, MOST_TASTING * rate)
        predicted = self._steering.picks(score, self._luck, (rate - tasting) / (1 - tasting))
        probability = 1.0 if predicted else tasting
        return Route(self._coin < probability, score, probability)

    def learn(self, query: Query, route: Route, strong: int | None) -> None:
        self._queries[query.weak] += 1
        if strong is not None:
            self.update(query, strong)
            if route.probability < 1 and strong != query.weak:
                self._found[query.weak] += 1
        self._steering.record(route.score, self._luck, strong is not None)
        self._luck, self._coin = self.setup.rng.random(2).tolist()

    def update(self, query: Query, strong: int) -> None:
        self._classifiers[query.weak].update(query, strong)
