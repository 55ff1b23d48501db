import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression

from weakstrong.linalg.softmax import Design, fit_softmax, softmax

RNG = np.random.default_rng(0)
TERMS = sparse.random_array((200, 30), density=0.1, rng=RNG, format="csr")
DENSE = RNG.normal(size=(200, 3))
LABELS = (DENSE + RNG.normal(size=(200, 3))).argmax(axis=1)
TARGETS = np.eye(3)[LABELS]


def test_it_is_scikit_learns_logistic_regression():
    zeros = np.zeros((200, 3))
    weights = fit_softmax(Design(TERMS, DENSE, zeros[..., None][..., :0], zeros), TARGETS)
    X = np.hstack([TERMS.toarray(), DENSE])
    oracle = LogisticRegression(fit_intercept=False, tol=1e-8).fit(X, LABELS)
    ours = softmax(weights.own_part(TERMS, DENSE))
    np.testing.assert_allclose(ours, oracle.predict_proba(X), atol=3e-3)


def test_shared_weights_and_an_offset_minimize_the_loss_written_out():
    shared, offset = (RNG.normal(size=size) for size in ((200, 3, 2), (200, 3)))
    shared[:, :, 0] += TARGETS

    def loss(point):
        logits = DENSE @ point[:9].reshape(3, 3) + shared @ point[9:] + offset
        return point @ point / 2 - (TARGETS * log_softmax(logits, axis=1)).sum()

    weights = fit_softmax(Design(TERMS[:, :0], DENSE, shared, offset), TARGETS)
    best = minimize(loss, np.zeros(11)).x
    np.testing.assert_allclose([*weights.dense.ravel(), *weights.shared], best, atol=5e-3)
