"""Where a review stands: all that the screen and the report say about it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from weakstrong.pool.closing import Bounds, bounds, planned_size
from weakstrong.pool.outlook import Outlook, outlook
from weakstrong.pool.sampling import Draw, draws
from weakstrong.pool.votes import NO_LABEL
from weakstrong.review.opening import Opened


@dataclass
class Standing:
    """As of now. The tables have names in place of numbers."""

    review: Opened

    def __post_init__(self) -> None:
        self.session = self.review.session
        method = self.session.method
        self.rows, self.strong = len(method.votes.items), method.strong()
        self.classes = self.session.classes.names
        self.unanswered = int((self.strong == NO_LABEL).sum())
        given, labelled = method.votes.given, method.votes.given != NO_LABEL
        changed = labelled & (self.session.corrected().labels != given)
        self.changed_by_expert = int((changed & (self.strong != NO_LABEL)).sum())
        self.changed_by_model = int(changed.sum()) - self.changed_by_expert
        self.filled = int((~labelled & (self.strong == NO_LABEL)).sum())

    @cached_property
    def moves(self) -> pd.DataFrame:
        """For each class, the rows that the model takes from it and gives it, and its rows then."""
        final, corrected = self.session.method.final(), self.session.corrected().labels
        moved = final != corrected
        counted = {"lost": final[moved & (final != NO_LABEL)], "gained": corrected[moved]}
        counts = {
            name: np.bincount(labels, minlength=len(self.classes))
            for name, labels in (counted | {"rows": corrected}).items()
        }
        return pd.DataFrame(counts, self.classes)

    @cached_property
    def draws(self) -> list[Draw]:
        return draws(self.session.method)

    @cached_property
    def outlook(self) -> Outlook | None:
        return outlook(self.session.method, self.review.covered)

    @cached_property
    def bounds(self) -> Bounds | None:
        check, yes_or_no = self.session.check, self.session.classes.yes_or_no
        return bounds(check, self.strong, yes_or_no) if check else None

    def check_size(self, wanted: float) -> int:
        """With too few draws to know better, the model's own count of errors is raised by half."""
        own = float((1 - self.session.corrected().chances).sum())
        errors = self.outlook.guess if self.outlook else 1.5 * own
        return planned_size(wanted, errors, self.unanswered, self.rows)

    def table(self, name: str) -> pd.DataFrame:
        """One of the `Estimator`'s."""
        table, pool = getattr(self.review.estimator, name)(len(self.classes)), self.review.pool
        names = {"class": self.classes, "weak": self.classes, "annotator": pool.annotators}
        names |= {"group": pool.group_names, "other": pool.group_names}
        named = {key: [names[key][at] for at in table[key]] for key in names if key in table}
        return table.assign(**named)
