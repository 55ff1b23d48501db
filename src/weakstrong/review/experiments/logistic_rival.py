"""What a good engineer would write in an hour, with the features and the guard that ours has."""

from collections.abc import Iterator
from warnings import catch_warnings

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from weakstrong.review.experiments.rivals import Setting
from weakstrong.review.model.crowd import crowd_of
from weakstrong.review.model.evidence import second_opinions
from weakstrong.review.model.overruling import Overruling

BATCH = 10


def logistic(setting: Setting) -> Iterator[np.ndarray]:
    """Logistic regression on the answers, with uncertainty sampling and no tuning."""
    X, weak, copies = _features(setting), setting.weak, setting.votes.copies
    asked, answers = np.empty(0, int), np.empty(0, int)
    labels, order = weak.copy(), setting.shuffled
    for budget in setting.budgets:
        while len(asked) < min(budget, len(weak)):
            count = min(max(BATCH, len(asked) // 16), budget - len(asked))
            items = order[~np.isin(order, asked)][:count]
            asked, answers = np.append(asked, items), np.append(answers, setting.ask(items))
            if len(np.unique(answers)) > 1:
                probabilities = _probabilities(X, asked, answers, weak, setting.votes.classes)
                shares = copies @ probabilities / copies.sum()
                rule = Overruling.after(len(asked), shares)
                labels = rule.labels(probabilities, weak)
                order = rule.guarded(probabilities, weak).max(axis=1).argsort(kind="stable")
            labels[asked] = answers
        yield labels.copy()


def _features(setting: Setting) -> np.ndarray:
    """The weak label and its confidence, each vote and their shares, and the text's opinions."""
    votes = setting.votes
    tables = [votes.shares(votes.weak[:, 0])]
    if crowd := crowd_of(votes):
        tables += [crowd.cast, sparse.csr_array(normalize(crowd.counts, "l1"))]
    if votes.confidence is not None:
        tables.append(votes.shares(votes.weak[:, 0], votes.sureness()))
    opinions = setting.opinions
    if opinions is None:
        opinions = second_opinions(setting.views, votes, setting.seed)
    return np.hstack([*(table.toarray() for table in tables), *opinions])


def _probabilities(
    X: np.ndarray, asked: np.ndarray, answers: np.ndarray, weak: np.ndarray, classes: int
) -> np.ndarray:
    """A weak label stands where no answer has been of its class, which the model so cannot say."""
    with catch_warnings(action="ignore", category=UserWarning):  # of many classes on few rows
        model = LogisticRegression(max_iter=1000).fit(X[asked], answers)
    probabilities = np.zeros((len(X), max(classes, answers.max() + 1)))
    probabilities[:, model.classes_] = model.predict_proba(X)
    unmet = (weak >= 0) & ~np.isin(weak, model.classes_)
    probabilities[unmet] = np.eye(probabilities.shape[1])[weak[unmet]]
    return probabilities
