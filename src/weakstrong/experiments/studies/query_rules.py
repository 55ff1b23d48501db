"""SS against BBQ and DGS-Mod, on strong labels, each calibrated to the same query rate."""

from dataclasses import replace

import pandas as pd

from weakstrong.experiments.studies.job import Study, step_for

RIVALS = ("bbq", "dgs-mod")


def query_rules(study: Study) -> pd.DataFrame:
    strong_only = replace(study.base.routed("random", 1), one_K=False)
    others = [replace(strong_only, rule=name, K=0.0) for name in RIVALS]
    reference = study.at_equal_rate([replace(strong_only, variant="reference")])
    return study.run([*reference, *map(study.calibrated, others)])


write = step_for(query_rules)
