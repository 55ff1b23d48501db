"""How to learn a weak label that nobody checked. Any way here goes with any router.

A down-weighted label weighs 1 − 2·P(wrong). With a bias, a strong label teaches f and a weak one
f + b, and predictions use f alone. That corrects all weak labels while the expert has said little.
"""

from math import exp

from weakstrong.errors import InputError
from weakstrong.linalg.rows import Rows
from weakstrong.online.relevance.base import Relevance
from weakstrong.online.relevance.table import Learner
from weakstrong.online.routers.base import Query, Route, Router
from weakstrong.online.routers.doubt import Doubt
from weakstrong.online.routers.strong_label_model import WEAK_LOG_ODDS

LEAST_TRUST = 0.1
FIRST_DOUBT = 1 / (1 + exp(WEAK_LOG_ODDS))  # of any weak label, before the expert has spoken
BIAS_VARIANCE = 0.03
# Counts of strong labels. By then the down-weighting knows the bias, and the estimate adds noise.
FADE_FROM, FADE_TO = 30, 100


class AsItIs:
    """Algorithm 1, line 11. `trust` must change nothing."""

    needs_weights = False

    def __init__(self, router: Router) -> None:
        self.router = router

    def model_for(self, rows: Rows, learner: Learner) -> Relevance:
        return learner.model(rows)

    def trust(self, query: Query) -> float:
        """The part of its usual weight that this weak label gets."""
        return 1.0

    def teach(
        self, query: Query, route: Route, strong: int | None, label: float, weight: float
    ) -> None:
        """Give the relevance classifier this item's label: the strong one, if there is one."""
        query.relevance.learn(query.position, label, weight)


class DownWeighted(AsItIs):
    """The more a weak label is doubted, the less it weighs."""

    needs_weights = True

    def __init__(self, router: Router) -> None:
        super().__init__(router)
        self.doubt = router.doubt or Doubt()

    def trust(self, query: Query) -> float:
        # 1 − 2·P(wrong) is the expected product of the weak and the strong label.
        return max(1 - 2 * self.probability_wrong(query), LEAST_TRUST)

    def probability_wrong(self, query: Query) -> float:
        """A model without skill gains no F1 by saying yes less often, so it is not pushed to."""
        wrong = self.doubt.probability_wrong(query)
        if query.weak < 0:
            return wrong
        return wrong - (1 - self.doubt.skill) * max(wrong - FIRST_DOUBT, 0)

    def teach(
        self, query: Query, route: Route, strong: int | None, label: float, weight: float
    ) -> None:
        self.update_doubt(query, strong)
        super().teach(query, route, strong, label, weight)

    def update_doubt(self, query: Query, strong: int | None) -> None:
        """Unless it is the router's, which has done so."""
        if query.weak and self.doubt is not self.router.doubt:
            self.doubt.learn(query, strong)


class DownWeightedWithSkill(DownWeighted):
    """Doubts count only as far as the relevance model has shown skill."""

    def probability_wrong(self, query: Query) -> float:
        return self.doubt.skill * self.doubt.probability_wrong(query)


class WithBias(AsItIs):
    """A strong label teaches f, and a weak one f + b, where the constant b is learned too."""

    def model_for(self, rows: Rows, learner: Learner) -> Relevance:
        self._model = learner.model_with_offset(rows, BIAS_VARIANCE)
        return self._model

    def teach(
        self, query: Query, route: Route, strong: int | None, label: float, weight: float
    ) -> None:
        self._model.learn(query.position, label, weight, is_off=_has_bias(route, strong))
        self._model.remove(self._model.offset)


class DownWeightedWithBias(DownWeighted):
    """The bias corrects all weak labels at once, early on. The down-weighting then takes over."""

    def model_for(self, rows: Rows, learner: Learner) -> Relevance:
        self._model = learner.model_with_offset(rows, BIAS_VARIANCE)
        self._strong_labels = 0
        return self._model

    def teach(
        self, query: Query, route: Route, strong: int | None, label: float, weight: float
    ) -> None:
        self.update_doubt(query, strong)
        if strong is not None:
            self._strong_labels += 1
        self._model.learn(query.position, label, weight, is_off=_has_bias(route, strong))
        bias = self._model.offset
        if bias > 0:  # taking it out would make the model say yes less often
            bias *= self.doubt.skill
        not_faded = max(FADE_TO - self._strong_labels, 0) / (FADE_TO - FADE_FROM)
        self._model.remove(bias * min(not_faded, 1))


def _has_bias(route: Route, strong: int | None) -> bool:
    """A strong label that was bought because of its weak one is no fair witness of f. It counts
    among the weak labels, of which it is a repaired one."""
    return strong is None or route.swayed


LEARNINGS: dict[str, type[AsItIs]] = {
    "as it is": AsItIs,
    "down-weighted": DownWeighted,
    "with a bias": WithBias,
    "down-weighted, with a bias": DownWeightedWithBias,
    "down-weighted with skill": DownWeightedWithSkill,
}


def check_pair(router: type[Router], learner: Learner) -> None:
    """Refuse a router that this learner cannot serve."""
    if router.learning not in LEARNINGS:
        raise InputError(
            f"{router.__name__}.learning is {router.learning!r}. Choose from: "
            f"{', '.join(map(repr, LEARNINGS))}."
        )
    if (router.reweights or LEARNINGS[router.learning].needs_weights) and not learner.takes_weights:
        raise InputError(
            f"The router {router.__name__} gives doubted labels less weight, and the `fit` of "
            f"{learner.name} takes no sample_weight. Choose another router or learner."
        )
