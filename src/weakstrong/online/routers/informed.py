"""This project's routers: they use the weak label and the margin, which Algorithm 1 ignores.

They estimate the chance that a weak label is wrong, and send the costliest doubts to the expert.
docs/our-method.md has the reasons.
"""

from dataclasses import replace

from weakstrong.online.routers.base import Query, Route, Router, RouterSetup
from weakstrong.online.routers.doubt import Doubt
from weakstrong.online.routers.parts import Part
from weakstrong.online.routers.steering import Steering

LEAST_SPOT_CHECKS = 0.1  # the part of the strong labels that is always spent at random


class Informed(Router):
    learning = "down-weighted with skill"
    reweights = True
    by_default = in_figure1 = in_studies = False

    def __init__(self, setup: RouterSetup) -> None:
        super().__init__(setup)
        self.doubt = Doubt(setup.without)
        self._steering = Steering(setup.share)
        self._luck, self._coin = setup.rng.random(2).tolist()

    def route(self, query: Query) -> Route:
        score = self.doubt.chance_wrong(query)
        if query.weak < 0 and Part.ERROR_COSTS not in self.setup.without:
            score *= query.c  # least squares weighs positives more, so missing one hurts more

        rate = self._steering.rate
        spot = max((1 - self.doubt.skill) * rate, LEAST_SPOT_CHECKS * self.setup.share)
        chosen = spot < rate and self._steering.picks(score, self._luck, (rate - spot) / (1 - spot))
        chance = 1.0 if chosen else spot
        swayed = chosen and self._coin >= spot and self.setup.share < 1
        return Route(self._coin < chance, score, chance, swayed=swayed)

    def learn(self, query: Query, route: Route, strong: int | None) -> None:
        self.doubt.learn(query, strong)
        self._steering.record(route.score, self._luck, strong is not None)
        self._luck, self._coin = self.setup.rng.random(2).tolist()

    def adopt(self, query: Query, strong: int | None) -> None:
        self.doubt.learn(query, strong)


class Debiased(Informed):
    """The best combination that we found. Two of `Informed`'s parts did not earn a place in it."""

    learning = "down-weighted, with a bias"
    by_default = in_studies = True

    def __init__(self, setup: RouterSetup) -> None:
        super().__init__(replace(setup, without=setup.without | {Part.TEXT, Part.ERROR_COSTS}))
