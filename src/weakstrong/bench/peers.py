"""Other libraries' stream samplers. They fit logistic regression by SGD, a simpler model.

Each function prepares a stream outside the timing, and returns a pass that takes its settings.
"""

from collections.abc import Callable, Iterator
from importlib.util import find_spec
from itertools import product
from typing import Any

import numpy as np

from weakstrong.experiments.evaluation import classification_scores
from weakstrong.experiments.streams import Stream

Pass = Callable[..., tuple[np.ndarray, int]]  # settings -> predictions, labels taken


def river_pass(stream: Stream) -> Pass:
    from river import active, linear_model, optim

    X = stream.X
    spans = zip(X.indptr, X.indptr[1:], strict=False)
    rows = [dict(zip(X.indices[a:b].tolist(), X.data[a:b].tolist(), strict=True)) for a, b in spans]
    labels = (stream.strong > 0).tolist()

    def run(step: float, weight: float, discount: float) -> tuple[np.ndarray, int]:
        loss = optim.losses.Log(weight_pos=weight)
        logistic = linear_model.LogisticRegression(optim.SGD(step), loss)
        model = active.EntropySampler(logistic, discount_factor=discount, seed=0)
        predictions, taken = [], 0
        for x, y in zip(rows, labels, strict=True):
            predicted, ask = model.predict_one(x)
            predictions.append(predicted)
            if ask:
                model.learn_one(x, y)
                taken += 1
        return np.array(predictions), taken

    return run


def activeml_pass(stream: Stream) -> Pass:
    """Its budget manager is called directly, since its query strategies want dense rows."""
    from skactiveml.stream.budgetmanager import VariableUncertaintyBudgetManager
    from sklearn.linear_model import SGDClassifier

    X, y = stream.X, stream.strong

    def run(step: float, weight: float) -> tuple[np.ndarray, int]:
        manager = VariableUncertaintyBudgetManager(budget=0.2)
        model = SGDClassifier("log_loss", penalty=None, learning_rate="constant", eta0=step)
        margins, taken = np.zeros(len(y)), 0
        for t in range(len(y)):
            if taken:
                span = slice(X.indptr[t], X.indptr[t + 1])
                margins[t] = model.coef_[0, X.indices[span]] @ X.data[span] + model.intercept_[0]
            doubt = np.array([1 / (1 + np.exp(abs(margins[t])))])
            queried = manager.query_by_utility(doubt)
            manager.update(doubt[:, None], queried)
            if len(queried):
                weights = [weight if y[t] > 0 else 1]
                model.partial_fit(X[t : t + 1], y[t : t + 1], [-1, 1], weights)
                taken += 1
        return margins, taken

    return run


PEERS: dict[str, tuple[str, Callable[[Stream], Pass], dict[str, list[float]]]] = {
    "river EntropySampler": (
        "river",
        river_pass,
        {"step": [0.5, 1, 2, 4, 8], "weight": [1, 2, 4], "discount": [1, 3, 8, 20, 60]},
    ),
    "scikit-activeml VariableUncertainty": (
        "skactiveml",
        activeml_pass,
        {"step": [0.1, 0.3, 1], "weight": [1, 2.5]},
    ),
}


def tuned_peers(
    tuning: Stream, timed: Stream, most_labels: int
) -> Iterator[tuple[str, dict[str, Any], Pass]]:
    """Each installed peer, with its best settings within `most_labels` on another stream order."""
    for name, (module, prepare, grid) in PEERS.items():
        if find_spec(module) is None:
            continue
        run, trials = prepare(tuning), []
        for values in product(*grid.values()):
            settings = dict(zip(grid, values, strict=True))
            predictions, taken = run(**settings)
            f1 = classification_scores(predictions, tuning.strong)["f1"]
            trials.append((-max(taken - most_labels, 0), f1, settings))
        yield name, max(trials, key=lambda trial: trial[:2])[2], prepare(timed)
