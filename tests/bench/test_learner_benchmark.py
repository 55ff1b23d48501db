import numpy as np
from streams import text_like

from weakstrong import SelectiveSampler
from weakstrong.bench.scale import drift
from weakstrong.bench.textbook import textbook_pass


def test_the_textbook_form_does_the_same_work():
    X, _, y = text_like(400, 60, seed=0)
    order = np.random.default_rng(0).permutation(400)
    margins, labels = textbook_pass((X @ X.T).toarray(), order, y[order], K=3, c=2)
    trace = SelectiveSampler(K=3, c=2).run(X[order], y[order])
    assert labels == trace.queried.sum()
    np.testing.assert_allclose(margins, trace.margins, rtol=0, atol=1e-8)


def test_duplicates_do_not_wear_the_margins_down():
    measured = drift(1500, terms=300)
    assert measured["labels"] > 1500
    assert measured["margin_error"] < 1e-8
