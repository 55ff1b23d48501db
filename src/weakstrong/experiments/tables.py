"""Reading the result tables back, and the arms that their rows describe."""

from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

import pandas as pd

from weakstrong.experiments.arms import Arm
from weakstrong.files import read_table


def arm_of(row: Mapping[Any, Any]) -> Arm:
    return Arm(**{field.name: row[field.name] for field in fields(Arm)})


def stack(paths: list[Path]) -> pd.DataFrame:
    tables = [read_table(path) for path in paths]
    filled = [table for table in tables if len(table)]
    return pd.concat(filled, ignore_index=True) if filled else pd.DataFrame(columns=["dataset"])
