"""The weak annotator's error rate among queried items, from a router's logged chances."""

from math import nan
from typing import NamedTuple

import numpy as np
from scipy.special import betaincinv

from weakstrong.online.trace import Trace


class ErrorRate(NamedTuple):
    estimate: float
    low: float
    high: float


def weak_error_rate(trace: Trace, weak_label: int | None = None, level: float = 0.95) -> ErrorRate:
    """How often the weak label (or one value of it) is wrong, where an audit was possible.

    Items that the router chose are counted exactly. The rest had one and the same chance of an
    audit, so the audited ones are a random sample of them, with a Clopper-Pearson interval.
    Queried items are the hard ones: this says little about the whole collection.
    """
    covered = trace.chances > 0
    if weak_label is not None:
        covered &= trace.weak == weak_label
    if not covered.any():
        return ErrorRate(nan, nan, nan)
    wrong = trace.escalated & (trace.strong != trace.weak)
    rest = covered & (trace.chances < 1)
    audits, errors = int((rest & trace.escalated).sum()), int((rest & wrong).sum())
    tail = (1 - level) / 2
    rates = (
        errors / audits if audits else nan,
        betaincinv(errors, audits - errors + 1, tail) if errors else 0.0,
        betaincinv(errors + 1, audits - errors, 1 - tail) if errors < audits else 1.0,
    )
    unseen = np.multiply(rates, rest.sum()) if rest.any() else np.zeros(3)
    return ErrorRate(*(((covered & ~rest & wrong).sum() + unseen) / covered.sum()).tolist())
