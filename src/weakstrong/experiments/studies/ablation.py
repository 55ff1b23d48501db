"""This project's method without each of its parts, and the other routers that see the margin."""

from dataclasses import replace

import pandas as pd

from weakstrong.experiments.studies.job import Study, step_for
from weakstrong.online.routers.table import BEST

SHARE = 0.1
PARTS = ("learned blend", "fallback and caution")  # the baselines study leaves out the others


def ablation(study: Study) -> pd.DataFrame:
    whole = study.base.routed(BEST, SHARE)
    variants = {
        "reference": whole,
        "no bias": replace(whole, learning="down-weighted"),
        "no down-weighting": replace(whole, learning="with a bias"),
        **{f"no {part}": replace(whole, without=part) for part in PARTS},
        **{name: study.base.routed(name, SHARE) for name in ("contradiction", "margin")},
    }
    arms = [replace(arm, variant=name) for name, arm in variants.items()]
    return study.run(study.at_equal_rate(arms))


write = step_for(ablation)
