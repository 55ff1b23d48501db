"""This project's routers: they use the weak label and the margin, which Algorithm 1 ignores.

They estimate the probability that a weak label is wrong, and ask the expert where it is highest.
Some checks stay random, and more of them the poorer the relevance model is.
"""

from weakstrong.online.routers.base import Query, Route, Router, RouterSetup
from weakstrong.online.routers.doubt import Doubt
from weakstrong.online.routers.steering import Steering
from weakstrong.online.routers.strong_label_model import TextModel

LEAST_SPOT_CHECKS = 0.1  # the part of the strong labels that is always spent at random


class Debiased(Router):
    """Asks where a blend of the weak label and the margin most doubts that label."""

    learning = "down-weighted, with a bias"
    reweights = True
    doubt: Doubt

    def __init__(self, setup: RouterSetup) -> None:
        super().__init__(setup)
        self.doubt = Doubt()
        self._steering = Steering(setup.share)
        self._luck, self._coin = setup.rng.random(2).tolist()

    def score(self, query: Query) -> float:
        return self.doubt.probability_wrong(query)

    def route(self, query: Query) -> Route:
        score = self.score(query)
        rate = self._steering.rate
        spot = max((1 - self.doubt.skill) * rate, LEAST_SPOT_CHECKS * self.setup.share)
        chosen = spot < rate and self._steering.picks(score, self._luck, (rate - spot) / (1 - spot))
        probability = 1.0 if chosen else spot
        swayed = chosen and self._coin >= spot and self.setup.share < 1
        return Route(self._coin < probability, score, probability, swayed=swayed)

    def learn(self, query: Query, route: Route, strong: int | None) -> None:
        self.doubt.learn(query, strong)
        self._steering.record(route.score, self._luck, strong is not None)
        self._luck, self._coin = self.setup.rng.random(2).tolist()

    def adopt(self, query: Query, strong: int | None) -> None:
        self.doubt.learn(query, strong)


class Informed(Debiased):
    """Its doubt also compares the texts, and counts what each kind of error costs."""

    learning = "down-weighted with skill"

    def __init__(self, setup: RouterSetup) -> None:
        super().__init__(setup)
        self.doubt = Doubt(TextModel())

    def score(self, query: Query) -> float:
        # Least squares weighs positives more, so missing one hurts more.
        cost = query.c if query.weak < 0 else 1.0
        return cost * super().score(query)
