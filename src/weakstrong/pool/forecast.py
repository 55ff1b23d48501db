"""What a review would buy, from a pilot: items drawn at random that have the expert's label."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from weakstrong.pool.reviewer import Reviewer
from weakstrong.seeds import rng_for

FOLDS, RESAMPLES, LEVEL = 10, 1000, 0.9
# With x times the answers, the errors among unseen rows fall by x to a power in this range.
LEARNING_RATES, USUAL_RATE = (0.0, 0.4), 0.1


def forecast(method: Reviewer, budgets: Sequence[int], unseen: int) -> pd.DataFrame:
    """For the pilot and `unseen` more items, the share that each budget would leave wrong.

    `method` has been told the pilot. Each pilot item is predicted by a model that has not seen it,
    and so stands for the unseen items. The range resamples the pilot, and the rate of learning.
    """
    votes, rng = method.votes, rng_for(method.seed, "forecast")
    items, labels = np.array(list(dict(method.lessons).items())).T
    weak, size = votes.given[votes.first_rows[items]], len(items)
    wrong, doubt = np.zeros((2, size))
    folds = rng.permutation(size) % FOLDS
    for fold in np.unique(folds):
        held = folds == fold
        lessons = tuple(zip(items[~held].tolist(), labels[~held].tolist(), strict=True))
        chances = method.fits.after(lessons)[1]
        found = method.overruling(chances).labels(chances[items[held]], weak[held])
        wrong[held], doubt[held] = found != labels[held], method.worth(chances)[items[held]]

    order = np.argsort(-doubt, kind="stable")
    # The first resample is the pilot itself. Dirichlet weights leave no item out, however few err.
    weights = np.vstack([np.ones(size), rng.exponential(size=(RESAMPLES, size))])
    weights /= weights.sum(axis=1, keepdims=True)
    # Half an error more keeps a pilot with none from promising perfection.
    unmet = np.append(0, rng.gamma(0.5, size=RESAMPLES)) / size
    rates = np.append(USUAL_RATE, rng.uniform(*LEARNING_RATES, RESAMPLES))
    weak_errors = weights @ (weak != labels)[order] + unmet
    rows = []
    for budget in budgets:
        drawn = method.random_share * min(budget / unseen, 1)
        picked = (1 - method.random_share) * budget / unseen / max(1 - drawn, 1e-9)
        left = (weights * (weights.cumsum(axis=1) > picked)) @ wrong[order] + unmet
        left *= (1 - drawn) * (size / (size + budget)) ** rates
        # The unseen items are a sample too.
        left[1:] = rng.poisson(left[1:] * unseen) / unseen
        # The pilot's own errors are mended as well.
        kept = left * unseen / (unseen + size)
        removed = 1 - kept / np.maximum(weak_errors, 1e-9)
        rows.append((budget, *_with_range(kept), *_with_range(removed)))
    names = [
        f"{name}{end}" for name in ("wrong", "errors_removed") for end in ("", "_low", "_high")
    ]
    return pd.DataFrame(rows, columns=["budget", *names])


def _with_range(values: np.ndarray) -> tuple[float, ...]:
    low, high = np.quantile(values[1:], [(1 - LEVEL) / 2, (1 + LEVEL) / 2])
    return values[0], min(low, values[0]), max(high, values[0])
