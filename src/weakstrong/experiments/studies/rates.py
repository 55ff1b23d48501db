"""Each annotator alone at several query rates, of which the paper took that with the widest gap."""

from functools import partial

import pandas as pd

from weakstrong.experiments.arms import Arm, arms_for
from weakstrong.experiments.calibration import calibrate
from weakstrong.experiments.studies.job import Study, step_for

RATES = (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.35)  # beside the main experiment's
# A run's time is cubic in its labels, and with very few it measures only the first draws.
FEWEST_LABELS, MOST_LABELS = 10, 4500


def swept_rates(study: Study) -> list[float]:
    rates = [rate for rate in RATES if FEWEST_LABELS <= rate * len(study.task) <= MOST_LABELS]
    return sorted({*(rates[-2:] if study.quick else rates), study.base.target_rate})


def weak_only_at(study: Study, rates: list[float]) -> dict[float, Arm]:
    base = study.base
    others = [rate for rate in rates if rate != base.target_rate]
    at_rate = partial(calibrate, study.task, base, seed=study.seed, seed_set=study.seed_set)
    found = dict(zip(others, study.each(at_rate, others), strict=True))
    return {rate: found.get(rate, base) for rate in rates}


def rates(study: Study) -> pd.DataFrame:
    bases = weak_only_at(study, swept_rates(study)).values()
    ends = [arm for base in bases for arm in arms_for(base, ["random"], [0, 1])]
    return study.run(study.at_equal_rate(ends))


write = step_for(rates)
