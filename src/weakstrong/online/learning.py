"""How to learn a weak label that nobody checked. Any way here goes with any router."""

from math import exp

from weakstrong.linalg.blocks import LeastSquares, form_for
from weakstrong.linalg.kernels import Kernel
from weakstrong.linalg.offset import OffsetLeastSquares
from weakstrong.linalg.rows import Rows
from weakstrong.online.routers.base import Query, Route, Router
from weakstrong.online.routers.doubt import Doubt
from weakstrong.online.routers.parts import NO_PART, Part, Parts
from weakstrong.online.routers.strong_label_model import WEAK_LOG_ODDS

LEAST_TRUST = 0.1
FIRST_DOUBT = 1 / (1 + exp(WEAK_LOG_ODDS))  # of any weak label, before the expert has spoken
BIAS_VARIANCE = 0.03
# Counts of strong labels. By then the down-weighting knows the bias, and the estimate adds noise.
FADE_FROM, FADE_TO = 30, 100


class AsItIs:
    """Algorithm 1, line 11. `trust` must change nothing."""

    def __init__(self, router: Router, without: Parts = NO_PART) -> None:
        self._without = without

    def model_for(self, rows: Rows, kernel: Kernel) -> LeastSquares:
        return LeastSquares(form_for(rows, kernel))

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

    def __init__(self, router: Router, without: Parts = NO_PART) -> None:
        super().__init__(router, without)
        self._borrowed = isinstance(getattr(router, "doubt", None), Doubt)
        self._doubt: Doubt = vars(router)["doubt"] if self._borrowed else Doubt(without)

    def trust(self, query: Query) -> float:
        # 1 − 2·wrong is the expected product of the weak and the strong label.
        return max(1 - 2 * self._heeded(query, self._doubt.chance_wrong(query)), LEAST_TRUST)

    def teach(
        self, query: Query, route: Route, strong: int | None, label: float, weight: float
    ) -> None:
        self._note(query, strong)
        query.relevance.learn(query.position, label, weight)

    def _heeded(self, query: Query, wrong: float) -> float:
        """A model without skill gains no F1 by saying yes less often, so it is not pushed to."""
        if query.weak < 0 or Part.CAUTION in self._without:
            return wrong
        return wrong - (1 - self._doubt.skill) * max(wrong - FIRST_DOUBT, 0)

    def _note(self, query: Query, strong: int | None) -> None:
        if query.weak and not self._borrowed:
            self._doubt.learn(query, strong)


class DownWeightedWithSkill(DownWeighted):
    """Doubts count only as far as the relevance model has shown skill."""

    def _heeded(self, query: Query, wrong: float) -> float:
        return self._doubt.skill * wrong


class WithBias(AsItIs):
    """A strong label teaches f, and a weak one f + b, where the constant b is learned too.

    A strong label that was bought because of its weak one is no fair witness of f. It counts
    among the weak labels, of which it is a repaired one.
    """

    def model_for(self, rows: Rows, kernel: Kernel) -> LeastSquares:
        self._model = OffsetLeastSquares(rows, kernel, BIAS_VARIANCE)
        return self._model

    def teach(
        self, query: Query, route: Route, strong: int | None, label: float, weight: float
    ) -> None:
        self._learn(query, route, strong, label, weight)
        self._model.remove(self._model.offset)

    def _learn(
        self, query: Query, route: Route, strong: int | None, label: float, weight: float
    ) -> None:
        self._model.learn(query.position, label, weight, is_off=strong is None or route.swayed)


class DownWeightedWithBias(WithBias, DownWeighted):
    """The bias corrects all weak labels at once, early on. The down-weighting then takes over."""

    _strong_labels = 0

    def teach(
        self, query: Query, route: Route, strong: int | None, label: float, weight: float
    ) -> None:
        self._note(query, strong)
        self._strong_labels += strong is not None and Part.FADING not in self._without
        self._learn(query, route, strong, label, weight)
        offset = self._model.offset
        if offset > 0 and Part.CAUTION not in self._without:
            offset *= self._doubt.skill
        left = max(FADE_TO - self._strong_labels, 0) / (FADE_TO - FADE_FROM)
        self._model.remove(offset * min(left, 1))


LEARNINGS: dict[str, type[AsItIs]] = {
    "as it is": AsItIs,
    "down-weighted": DownWeighted,
    "with a bias": WithBias,
    "down-weighted, with a bias": DownWeightedWithBias,
    "down-weighted with skill": DownWeightedWithSkill,
}
