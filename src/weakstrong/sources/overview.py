"""The step that lists every data set asked for, built or not."""

from pathlib import Path
from typing import Any

import pandas as pd

from weakstrong.files import read_json, write_table

COUNTS = ["items", "weak_positives", "strong_positives", "disagreements", "terms"]
COLUMNS = ["dataset", "status", *COUNTS, "title", "simulated", "control", "query_rate", "c"]


def write_overview(wanted: list[dict[str, Any]], cards: list[Path], out: Path) -> None:
    built = {card["dataset"]: card for card in map(read_json, cards)}
    rows = [built.get(about["dataset"], about | {"status": "unavailable"}) for about in wanted]
    write_table(pd.DataFrame(rows, columns=COLUMNS).astype(dict.fromkeys(COUNTS, "Int64")), out)
