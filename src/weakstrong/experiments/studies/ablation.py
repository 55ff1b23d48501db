"""The informed router without each of its parts, and the two rules that learn nothing."""

from dataclasses import replace

import pandas as pd

from weakstrong.experiments.studies.job import Study, step_for
from weakstrong.online.routers.informed import PARTS

SHARE = 0.1


def ablation(study: Study) -> pd.DataFrame:
    whole = replace(study.base.routed("informed", SHARE), variant="reference")
    parts = [replace(whole, without=part, variant=f"no {part}") for part in PARTS]
    rules = [
        replace(study.base.routed(name, SHARE), variant=name)
        for name in ("contradiction", "margin", "random")
    ]
    return study.run(study.at_equal_rate([whole, *parts, *rules]))


write = step_for(ablation)
