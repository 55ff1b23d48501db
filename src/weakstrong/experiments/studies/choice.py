"""The candidates for this project's method, on stream orders that no other table reports."""

from dataclasses import replace

import pandas as pd

from weakstrong.experiments.studies.grid import grid_arms
from weakstrong.experiments.studies.job import Study, step_for
from weakstrong.experiments.summaries import summarize_runs

DROPPED = ("text", "error costs", "text and error costs", "learned blend", "fading")
ORDERS = 8  # at most. With fewer, chance decides among the best candidates
SMALL_TASK = 5000  # items. Such a task's F1 varies more between orders, and its runs are cheap
SMALL_TASK_TIMES = 8


def choice(study: Study) -> pd.DataFrame:
    arms = grid_arms(replace(study.base, primed=False))  # users have no seed set
    arms += [replace(arms[-1], without=part, variant=f"no {part}") for part in DROPPED]
    repeats = min(study.repeats, ORDERS) * (SMALL_TASK_TIMES if len(study.task) < SMALL_TASK else 1)
    unreported = replace(study, purpose="choice", repeats=repeats)
    ends = unreported.run(study.at_equal_rate(study.ends()))
    if summarize_runs(ends).recovered.isna().all():  # no gap, so nothing to choose by
        return ends
    return pd.concat([ends, unreported.run(study.at_equal_rate(arms))])


write = step_for(choice)
