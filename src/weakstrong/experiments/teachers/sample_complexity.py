"""Theorem 2 and Corollary 1 as they are stated, with exact ERM over thresholds on a line."""

from itertools import product

import numpy as np
import pandas as pd

from weakstrong.experiments.teachers.comparisons import Guarantees
from weakstrong.experiments.teachers.trials import SETUPS, Plan, Sizes, draw
from weakstrong.teachers.bounds import threshold_sample_size
from weakstrong.teachers.classifier import WeakTeacherClassifier
from weakstrong.teachers.erm import ThresholdERM
from weakstrong.teachers.worlds import LINE, LINE_BEST_ERROR

EPSILON, DELTA = 0.1, 0.1
SIGMAS = (0.1, 0.4)


def run_theorem2(plan: Plan) -> pd.DataFrame:
    size = threshold_sample_size(EPSILON / 2, DELTA / 2)
    plain_size = threshold_sample_size(EPSILON, DELTA)
    # D is uniform, so evenly spaced points give a threshold's error to within 0.00001.
    grid = (np.arange(-100_000, 100_000)[:, None] + 0.5) / 100_000
    truth = LINE.label(grid)

    def excess(learner: ThresholdERM) -> float:
        return float(np.mean(learner.predict(grid) != truth)) - LINE_BEST_ERROR

    rows, radius = [], SETUPS["line"].radius
    assert radius is not None
    for sigma, repeat in product(SIGMAS, range(plan.repeats)):
        trial = draw("line", plan.seed, repeat, Sizes(20_000, size, plan.sizes.test), sigma=sigma)
        bounds = Guarantees(trial, radius)
        for eta in plan.etas:
            model = WeakTeacherClassifier(ThresholdERM(), radius=radius, eta=eta)
            model.fit(trial.T, X_weak=trial.S, y_weak=trial.weak, strong=trial.truth.take)
            calls, share = model.n_strong_queries_, bounds.strong_share(eta)
            plain = trial.order[:calls]
            rows.append(
                {"sigma": sigma, "eta": eta, "repeat": repeat, "epsilon": EPSILON, "delta": DELTA}
                | {"gamma": bounds.gamma, "premise": 2 * bounds.mislabelled(eta) <= EPSILON / 2}
                | {"excess_error": excess(model.estimator_), "train_size": size, "calls": calls}
                | {"calls_bound": share * size, "vacuous": share >= 1, "plain_size": plain_size}
                | {"promised": 4 * share < 1, "saved": calls < plain_size}
                | {"random_excess": excess(ThresholdERM().fit(trial.T[plain], trial.truth[plain]))}
            )
    return pd.DataFrame(rows)
