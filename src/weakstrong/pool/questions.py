"""A review is a list of questions, in the order in which they were put."""

from math import nan
from typing import NamedTuple

import numpy as np

WAITING, SKIPPED = -1, -2  # in place of a label

# Why a row was asked about. These words are part of the state file's format.
PICKED = "doubt"  # by the model
UNIFORM, WEIGHTED = "random", "weighted"  # drawn with a known chance
OLD_DRAW = "audit"  # format 1's draw: uniform over the rows that have a weak label
GIVEN = "given"  # brought or chosen by the expert, in a way that we do not know
PILOT = "pilot"  # brought, as a uniform random sample
CHECK = "check"  # in the closing check's sample
DRAWS = (UNIFORM, WEIGHTED, OLD_DRAW)


class Question(NamedTuple):
    row: int  # which stands for its copies too
    reason: str
    chance: float = nan  # that this draw would fall on the row's item
    label: int = WAITING

    @property
    def teaches(self) -> bool:
        """A given label may have been chosen for what it is, such as a correction. From those, the
        model would conclude that the annotator is always wrong."""
        return self.label >= 0 and self.reason != GIVEN


def brought(strong: np.ndarray | None, pilot: np.ndarray | None) -> list[Question]:
    """From columns of the expert's labels. A row that is in both counts as the pilot's."""
    found: dict[int, Question] = {}
    for reason, column in ((GIVEN, strong), (PILOT, pilot)):
        labels = enumerate([] if column is None else column.tolist())
        found |= {row: Question(row, reason, label=k) for row, k in labels if k >= 0}
    return list(found.values())
