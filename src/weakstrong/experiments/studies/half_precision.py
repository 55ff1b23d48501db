"""The half oracle as the paper names it, at the low shares of which the paper speaks."""

import pandas as pd

from weakstrong.experiments.arms import arms_for
from weakstrong.experiments.studies.job import Study, step_for

ROUTER, LOW_SHARE = "oracle-half-precision", 0.15


def half_precision(study: Study) -> pd.DataFrame:
    low = [share for share in sorted(study.fractions) if 0 < share <= LOW_SHARE]
    return study.run(study.at_equal_rate(arms_for(study.base, [ROUTER], low)))


write = step_for(half_precision)
