"""The test set and the development set, which tables and figures keep apart."""

import pandas as pd

from weakstrong.sources.dataset import Split


def in_each_set(rows: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    return rows[rows.split == Split.TEST], rows[rows.split == Split.DEVELOPMENT]


def marked(rows: pd.DataFrame) -> pd.DataFrame:
    """With the test set's titles saying so."""
    if "split" not in rows:
        return rows
    return rows.assign(title=rows.title.mask(rows.split == Split.TEST, rows.title + ", test set"))
