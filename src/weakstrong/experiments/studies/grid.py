"""Whom to ask, against how to learn the weak labels that nobody checked."""

from dataclasses import replace

import pandas as pd

from weakstrong.experiments.studies.job import Study, step_for
from weakstrong.online.routers.table import BEST

SHARE = 0.1
ASKING = ("random", "paper", BEST)
LEARNING = ("as it is", "down-weighted", "with a bias", "down-weighted, with a bias")


def grid(study: Study) -> pd.DataFrame:
    base = study.base
    arms = [replace(base.routed(who, SHARE), learning=how) for who in ASKING for how in LEARNING]
    return study.run(study.at_equal_rate(study.ends() + arms))


write = step_for(grid)
