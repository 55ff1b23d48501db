import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from weakstrong import WeakTeacherClassifier

RNG = np.random.default_rng(0)
S, X = RNG.uniform(-1, 1, (1500, 2)), RNG.uniform(-1, 1, (200, 2))
W, Y = (S[:, 0] + RNG.normal(0, 0.15, 1500) > 0).astype(int), (X[:, 0] > 0).astype(int)


class Expert:
    def __init__(self, labels=Y):
        self.labels, self.asked = labels, []

    def __call__(self, rows):
        self.asked += list(rows)
        return self.labels[rows]


def fit(X=X, X_weak=S, y_weak=W, strong=None, estimator=None, **settings):
    model = WeakTeacherClassifier(estimator or LogisticRegression(), **{"radius": 0.1} | settings)
    return model.fit(X, X_weak=X_weak, y_weak=y_weak, strong=strong or Expert())


@pytest.mark.parametrize("eta", [0, 0.1, 0.25, 0.5])
@pytest.mark.parametrize("radius", [0.03, 0.2])
def test_it_is_the_papers_algorithm(eta, radius):
    asked, labels = [], []
    for row, x in enumerate(X):
        ball = W[np.linalg.norm(S - x, axis=1) < radius]
        if not len(ball) or min(ball.mean(), (1 - ball).mean()) >= eta:
            asked.append(row)
        labels.append(Y[row] if row in asked else int(ball.mean() >= 0.5))
    expert = Expert()
    model = fit(strong=expert, eta=eta, radius=radius)
    assert expert.asked == asked
    assert model.n_strong_queries_ == len(asked)
    assert model.labels_.tolist() == labels
    assert (model.predict(S) == LogisticRegression().fit(X, labels).predict(S)).all()


@pytest.mark.parametrize("budget", [0, 1, 30, 200, 999])
def test_a_budget_is_spent_exactly(budget):
    expert = Expert()
    model = fit(strong=expert, budget=budget)
    assert (
        len(set(expert.asked)) == len(expert.asked) == model.n_strong_queries_ == min(budget, 200)
    )


def test_a_budget_goes_where_eta_would():
    by_eta = fit(eta=0.2, radius=0.05)
    assert (fit(budget=by_eta.n_strong_queries_, radius=0.05).queried_ == by_eta.queried_).all()


CODINGS = [np.array(pair) for pair in ([0, 1], [-1, 1], [False, True], [0.0, 1.0])]


@pytest.mark.parametrize(
    ("weak", "strong"),
    [(a, b) for a in CODINGS for b in CODINGS]
    + [(np.array(pair),) * 2 for pair in (["ham", "spammy"], [1, 2])],
)
def test_predictions_are_written_as_the_weak_labels_are(weak, strong):
    predicted = fit(y_weak=weak[W], strong=Expert(strong[Y])).predict(S)
    assert predicted.dtype == weak.dtype
    assert (predicted == weak[fit().predict(S)]).all()


def test_it_works_on_tf_idf_with_the_radius_chosen():
    rng = np.random.default_rng(1)
    topics = np.arange(400) % 2
    texts = [" ".join(f"w{word}" for word in rng.integers(40, size=8) + 30 * t) for t in topics]
    rows = TfidfVectorizer().fit_transform(texts)
    weak = topics ^ (rng.random(400) < 0.15)
    model = fit(rows, rows, weak, Expert(topics), radius=None, budget=40)
    assert np.mean(model.labels_ != topics) < np.mean(weak != topics) / 4
    assert model.score(rows, topics) > 0.97


def test_it_keeps_scikit_learns_conventions():
    learner = LogisticRegression()
    model = WeakTeacherClassifier(learner, eta=0.3).set_params(estimator__C=5)
    with pytest.raises(NotFittedError):
        model.predict(X)
    before = model.get_params()
    assert model.fit(X, X_weak=S, y_weak=W, strong=Expert()) is model
    assert model.get_params() == before and not hasattr(learner, "coef_")
    assert is_classifier(model) and clone(model).eta == 0.3 and model.estimator_.C == 5
    assert (pickle.loads(pickle.dumps(model)).predict_proba(X) == model.predict_proba(X)).all()
    assert not hasattr(fit(estimator=SVC()), "predict_proba")
    assert not hasattr(fit(estimator=DecisionTreeClassifier()), "decision_function")
    with pytest.raises(ValueError, match="features"):
        model.predict(X[:, :1])
    piped = Pipeline([("m", clone(model))]).fit(X, m__X_weak=S, m__y_weak=W, m__strong=Expert())
    assert (piped.predict(X) == model.predict(X)).all()


@pytest.mark.filterwarnings("error")
def test_data_frames_keep_their_column_names():
    frame, weak = (pd.DataFrame(rows, columns=["a", "b"]) for rows in (X, S))
    model = fit(frame, weak, pd.Series(W, dtype=object))
    assert (model.predict(frame) == fit().predict(X)).all()
    with pytest.raises(ValueError, match="same columns"):
        fit(frame, weak[["b", "a"]])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        *[({"eta": eta}, "eta") for eta in (-0.1, 0.6, np.nan, "0.2")],
        *[({"radius": radius}, "radius") for radius in (0, -1, np.nan, np.inf, "auto")],
        *[({"budget": budget}, "budget") for budget in (-1, 0.5)],
        ({"eta": 0.2, "budget": 5}, "not both"),
        ({"estimator": "svm"}, "classifier"),
        ({"estimator": LogisticRegression(C=-1)}, "'C'"),
        ({"X_weak": S[:, :1]}, "X_weak has 1"),
        ({"X_weak": S[:0], "y_weak": W[:0]}, "0 sample"),
        ({"y_weak": W[1:]}, "1500 labels"),
        ({"X": np.where(X > 0.9, np.nan, X)}, "X contains NaN"),
        ({"X_weak": np.where(S > 0.9, np.nan, S)}, "X_weak contains NaN"),
        ({"y_weak": np.where(W, 1, np.nan)}, "missing"),
        ({"y_weak": np.where(W, 1, None)}, "missing"),
        ({"y_weak": np.arange(1500) % 3}, "two classes"),
    ],
)
def test_bad_input_is_refused_before_the_expert_is_asked(arguments, message):
    expert = Expert()
    with pytest.raises(ValueError, match=message):
        fit(strong=expert, **arguments)
    assert not expert.asked


@pytest.mark.parametrize(
    ("strong", "message"),
    [
        (lambda rows: Y, "one a row"),
        (lambda rows: np.full(len(rows), np.nan), "missing"),
        (lambda rows: np.full(len(rows), 7), "answered"),
        (lambda rows: ["yes"] * len(rows), "answered"),
        (list(Y), "function"),
    ],
)
def test_bad_answers_are_refused(strong, message):
    with pytest.raises(ValueError, match=message):
        fit(strong=strong)


def test_with_every_ball_empty_the_expert_labels_everything():
    with pytest.warns(UserWarning, match="empty"):
        model = fit(radius=1e-9)
    assert model.n_strong_queries_ == 200 and (model.labels_ == Y).all()


def test_empty_balls_beyond_the_budget_take_the_nearest_weak_label():
    with pytest.warns(UserWarning, match="empty"):
        model = fit(radius=1e-9, budget=0)
    assert (model.labels_ == W[np.linalg.norm(X[:, None] - S, axis=2).argmin(axis=1)]).all()


@pytest.mark.parametrize("label", [0, 1, -1, True])
def test_one_class_is_always_predicted(label):
    with pytest.warns(UserWarning, match="always predicted"):
        model = fit(y_weak=np.full(1500, label), radius=0.3)
    assert (model.predict(X) == label).all() and model.n_strong_queries_ == 0


@pytest.mark.parametrize(("lone", "truth"), [(1, 2 * Y - 1), (True, Y == 1), (0, Y)])
def test_the_expert_can_supply_the_second_class(lone, truth):
    model = fit(y_weak=np.full(1500, lone), strong=Expert(truth), eta=0)
    assert (model.labels_ == truth).all()
