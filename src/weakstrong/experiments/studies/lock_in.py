"""Is it the query rule's doing that some runs find next to no positives?"""

from dataclasses import replace

import pandas as pd

from weakstrong.experiments.studies.job import Study, step_for


def lock_in(study: Study) -> pd.DataFrame:
    """Each annotator alone: under the paper's rule, with spare questions, and with no rule."""
    ends = study.at_equal_rate(study.ends())
    persistent = [replace(arm, rule="persistent-ss") for arm in ends]
    at_random = [replace(arm, rule="at-random", K=arm.target_rate) for arm in ends]
    return study.run([replace(arm, variant="reference") for arm in ends] + persistent + at_random)


write = step_for(lock_in)
