"""The algorithm on each world: against its baselines, and against Lemmas 3 and 5."""

from itertools import product

import numpy as np
import pandas as pd

from weakstrong.experiments.teachers.methods import compare, fit_algorithm, score, train_and_score
from weakstrong.experiments.teachers.trials import (
    DIMENSIONS,
    ETA,
    PLANAR,
    SETUPS,
    Plan,
    Sizes,
    Trial,
    draw,
)
from weakstrong.teachers.balls import WeakSample
from weakstrong.teachers.classifier import WeakTeacherClassifier
from weakstrong.teachers.mildness import conservativeness, missed_mass, niceness
from weakstrong.teachers.teacher import RULES

TOLERANCE = 0.1  # ε₀


class Guarantees:
    """The bounds of Lemmas 3 and 5 for one weak sample.

    ψ, φ and γ come from the test sample. On T itself the bounds would hold by construction.
    """

    def __init__(self, trial: Trial, radius: float) -> None:
        self._pi, self._labels = trial.smoothed(trial.test), trial.test_truth
        estimate = WeakSample(trial.S, trial.weak).votes(trial.test, radius).estimate
        self.gamma = missed_mass(estimate, self._pi, TOLERANCE)

    def mislabelled(self, eta: float) -> float:
        return conservativeness(self._pi, self._labels, eta + TOLERANCE) + self.gamma

    def strong_share(self, eta: float) -> float:
        return niceness(self._pi, eta - TOLERANCE) + self.gamma


def sweep_eta(plan: Plan) -> dict[str, pd.DataFrame]:
    methods, lemma3, lemma5, corollary = [], [], [], []
    for world, repeat in product([*PLANAR, "breast-cancer"], range(plan.repeats)):
        trial = draw(world, plan.seed, repeat, plan.sizes)
        radius = trial.setup.radius or WeakSample(trial.S, trial.weak).choose_radius()
        models = [fit_algorithm(trial, radius, eta=eta) for eta in plan.etas]
        scores = compare(trial, models)
        methods += [{"world": world, "repeat": repeat} | row for row in scores.to_dict("records")]
        if world not in PLANAR:
            continue  # there S is T, so the lemmas' independent samples do not exist
        bounds = Guarantees(trial, radius)
        gains = scores.loc[scores["method"] == "random", "algorithm_gain"]
        for eta, model, gain in zip(plan.etas, models, gains, strict=True):
            keys = {"world": world, "eta": eta, "repeat": repeat, "gamma": bounds.gamma}
            wrong, share = np.mean(model.labels_ != trial.truth), model.queried_.mean()
            lemma3.append(keys | beside(wrong, bounds.mislabelled(eta)))
            lemma5.append(keys | beside(share, bounds.strong_share(eta)))
            saving = beside(4 * share, 4 * bounds.strong_share(eta))
            corollary.append(keys | saving | {"gain_over_random": gain})
    tables = {"methods": methods, "lemma3": lemma3, "lemma5": lemma5, "corollary1": corollary}
    return {name: pd.DataFrame(rows) for name, rows in tables.items()}


def beside(measured: float, bound: float) -> dict[str, float]:
    """A measurement and its bound, for a quantity that says nothing once its bound reaches 1."""
    return {"measured": measured, "bound": bound, "vacuous": bound >= 1}


def vary_teacher(plan: Plan) -> pd.DataFrame:
    """The halfspace under each teacher and similarity."""
    rows = []
    for similarity, teacher, repeat in product(
        ("gaussian", "landfill"), RULES, range(plan.repeats)
    ):
        trial = draw("halfspace", plan.seed, repeat, plan.sizes, teacher, similarity)
        keys = {"similarity": similarity, "teacher": teacher, "repeat": repeat}
        rows.append(keys | _outcome(trial, fit_algorithm(trial, trial.setup.radius, eta=ETA)))
    return pd.DataFrame(rows)


def vary_dimension(plan: Plan) -> pd.DataFrame:
    """The halfspace in more dimensions, with the radius chosen from the weak sample."""
    sizes = Sizes(plan.sizes.weak // 2, plan.sizes.train, plan.sizes.test)
    rows = []
    for dimension, repeat in product(DIMENSIONS, range(plan.repeats)):
        trial = draw(f"halfspace-{dimension}d", plan.seed, repeat, sizes)
        model, pi = fit_algorithm(trial, None, eta=ETA), trial.smoothed(trial.T)
        keys = {"dimension": dimension, "repeat": repeat, "radius": model.radius_}
        miss = np.nanmean(np.abs(model.estimate_ - pi))
        rows.append(
            keys | _outcome(trial, model) | {"psi": niceness(pi, ETA), "estimate_error": miss}
        )
    return pd.DataFrame(rows)


def _outcome(trial: Trial, model: WeakTeacherClassifier) -> dict[str, float]:
    error = score(trial, model.predict(trial.test))["error"]
    strong = train_and_score(trial, np.arange(len(trial.T)), trial.truth)["error"]
    random = train_and_score(trial, trial.order[: model.n_strong_queries_], trial.truth)["error"]
    return {
        "strong_share": model.queried_.mean(),
        "mislabelled": np.mean(model.labels_ != trial.truth),
        "error": error,
        "all_strong_error": strong,
        "random_error": random,
        "excess_error": error - strong,
        "gain_over_random": random - error,
    }


def pictures(plan: Plan) -> pd.DataFrame:
    """The first draw of each 2-D world, point by point."""
    parts = []
    for world in PLANAR:
        trial = draw(world, plan.seed, 0, plan.sizes)
        parts.append(picture(trial, fit_algorithm(trial, SETUPS[world].radius, eta=ETA)))
    return pd.concat(parts, keys=PLANAR, names=["world"]).reset_index("world")


def picture(trial: Trial, model: WeakTeacherClassifier, shown: int = 2500) -> pd.DataFrame:
    """Rows `layer, x, y, value`: the first points of S, and the points of T that are of note."""
    S = trial.S[:shown]
    wrong = model.labels_ != trial.truth
    assert trial.setup.world is not None
    layers = {
        "truth": (S, trial.setup.world.label(S)),
        "weak": (S, trial.weak[:shown]),
        "estimate": (S, WeakSample(trial.S, trial.weak).votes(S, model.radius_).estimate),
        "trusted": (trial.T[~model.queried_ & ~wrong], np.nan),
        "asked": (trial.T[model.queried_], np.nan),
        "mislabelled": (trial.T[wrong], np.nan),
    }
    return pd.concat(
        pd.DataFrame({"layer": name, "x": X[:, 0], "y": X[:, 1], "value": value}).round(4)
        for name, (X, value) in layers.items()
    )
