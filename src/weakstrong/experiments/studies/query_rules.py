"""SS against BBQ and DGS-Mod, on strong labels, each calibrated to the same query rate."""

from dataclasses import replace

import pandas as pd

from weakstrong.experiments.studies.job import Study, step_for
from weakstrong.online.query_rules import QUERY_RULES


def query_rules(study: Study) -> pd.DataFrame:
    strong_only = study.base.routed("random", 1)
    others = [replace(strong_only, rule=name) for name in QUERY_RULES if name != "ss"]
    return study.run([replace(strong_only, variant="reference"), *map(study.calibrated, others)])


write = step_for(query_rules)
