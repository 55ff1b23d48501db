"""Which parts of this project's method earn its gain?"""

from dataclasses import replace

import pandas as pd

from weakstrong.experiments.arms import SHARE
from weakstrong.experiments.studies.job import Study, step_for
from weakstrong.online.routers.table import BEST

ASKING = ("random", "paper", BEST)
LEARNING = ("as it is", "down-weighted", "with a bias", "down-weighted, with a bias")
PARTS = ("learned blend", "fallback and caution")  # the baselines study leaves out the others


def grid(study: Study) -> pd.DataFrame:
    """Whom to ask, against how to learn the weak labels that nobody checked."""
    base = study.base
    arms = [replace(base.routed(who, SHARE), learning=how) for who in ASKING for how in LEARNING]
    return study.run(study.at_equal_rate(study.ends() + arms))


def ablation(study: Study) -> pd.DataFrame:
    """This project's method without each of its parts, and other routers that see the margin."""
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


write_grid = step_for(grid)
write_ablation = step_for(ablation)
