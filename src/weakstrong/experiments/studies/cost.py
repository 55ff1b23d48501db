"""Runs over query rates and shares, from which F1 is compared at equal cost."""

from functools import partial
from math import floor

import pandas as pd

from weakstrong.experiments.arms import Arm, arms_for
from weakstrong.experiments.calibration import calibrate
from weakstrong.experiments.studies.job import Study, step_for
from weakstrong.linalg.memory import label_limit
from weakstrong.online.routers.table import studied_routers

RATES = (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.35)  # beside the main experiment's
SHARES, SHARES_AT_MAIN_RATE = [0.1], [0.1, 0.25]  # the main experiment has run the latter already
# A run's time is cubic in its labels, and with very few it measures only the first draws.
FEWEST_LABELS, FEWEST_TO_MIX, MOST_LABELS, MOST_WEAK_LABELS = 10, 80, 4500, 12_000


def cost_arms(study: Study, routers: list[str]) -> list[Arm]:
    """Single annotators at every rate, mixes up to the main rate, and weak labels for all items.

    Each has weak-only's K for its rate.
    """
    base, items, arms = study.base, len(study.task), []
    rates = [rate for rate in RATES if FEWEST_LABELS <= rate * items <= MOST_LABELS]
    rates = sorted({*(rates[-2:] if study.quick else rates), base.target_rate})
    highest = min(floor(100 * min(MOST_WEAK_LABELS, label_limit()) / items) / 100, 1.0)
    others = [rate for rate in rates if rate != base.target_rate] + [highest] * (
        highest > rates[-1]
    )
    at_rate = partial(calibrate, study.task, base, seed=study.seed, seed_set=study.seed_set)
    weak_only = dict(zip(others, study.each(at_rate, others), strict=True))
    for rate in rates:
        arm = weak_only.pop(rate, base)
        arms += arms_for(arm, ["random"], [0, 1])
        if rate == base.target_rate:
            arms += arms_for(arm, routers, SHARES_AT_MAIN_RATE)
        elif FEWEST_TO_MIX / items <= rate < base.target_rate:
            arms += arms_for(arm, routers, SHARES)
    return [*arms, *weak_only.values()]


def cost(study: Study) -> pd.DataFrame:
    return study.run(study.at_equal_rate(cost_arms(study, studied_routers())))


write = step_for(cost)
