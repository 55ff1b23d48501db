"""Runs over query rates and shares, from which F1 is compared at equal cost."""

from math import floor

import pandas as pd

from weakstrong.experiments.arms import LARGER_SHARE, SHARE, Arm, arms_for
from weakstrong.experiments.studies.job import Study, step_for
from weakstrong.experiments.studies.rates import swept_rates, weak_only_at
from weakstrong.linalg.memory import label_limit
from weakstrong.online.routers.table import studied_routers

SHARES, SHARES_AT_MAIN_RATE = [SHARE], [SHARE, LARGER_SHARE]  # the main experiment has run those
FEWEST_TO_MIX, MOST_WEAK_LABELS = 80, 12_000


def cost_arms(study: Study, routers: list[str]) -> list[Arm]:
    """Single annotators at every rate, mixes up to the main rate, and weak labels for all items.

    Each has weak-only's K for its rate.
    """
    rates, items, arms = swept_rates(study), len(study.task), []
    highest = min(floor(100 * min(MOST_WEAK_LABELS, label_limit()) / items) / 100, 1.0)
    weak_only = weak_only_at(study, rates + [highest] * (highest > rates[-1]))
    for rate in rates:
        arm = weak_only.pop(rate)
        arms += arms_for(arm, ["random"], [0, 1])
        if rate == study.base.target_rate:
            arms += arms_for(arm, routers, SHARES_AT_MAIN_RATE)
        elif FEWEST_TO_MIX / items <= rate < study.base.target_rate:
            arms += arms_for(arm, routers, SHARES)
    return [*arms, *weak_only.values()]


def cost(study: Study) -> pd.DataFrame:
    return study.run(study.at_equal_rate(cost_arms(study, studied_routers())))


write = step_for(cost)
