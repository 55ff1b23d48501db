import numpy as np
import pytest
from sklearn.linear_model import Ridge
from streams import text_like

from weakstrong.linalg.kernels import Kernel
from weakstrong.linalg.offset import OffsetLeastSquares

VARIANCE = 0.3


@pytest.mark.parametrize("dense", [False, True])
def test_the_offset_is_one_more_column_of_a_ridge_regression(dense):
    X, _, y = text_like(120, 30, seed=1)
    rng = np.random.default_rng(1)
    is_off, weights = rng.random(120) < 0.7, rng.uniform(0.1, 4, 120)
    rows = X.toarray() if dense else X
    model = OffsetLeastSquares(rows, Kernel(), VARIANCE)
    model.open(rows)
    for item in range(100):
        model.prepare(item, range(item + 1, len(model.margins)))
        model.learn(item, y[item], weights[item], is_off[item])
    model.remove(model.offset)

    wide = np.column_stack([X.toarray(), np.sqrt(VARIANCE) * is_off])
    ridge = Ridge(fit_intercept=False).fit(wide[:100], y[:100], weights[:100])
    assert model.offset == pytest.approx(np.sqrt(VARIANCE) * ridge.coef_[-1])
    np.testing.assert_allclose(model.margins[100:], X[100:] @ ridge.coef_[:-1], atol=1e-9)


@pytest.mark.parametrize(("terms", "dense"), [(30, False), (30, True), (140, True)])
def test_both_fits_carry_over_from_block_to_block(terms, dense):
    X, _, y = text_like(220, terms, seed=2)
    is_off = np.random.default_rng(2).random(220) < 0.7
    rows = X.toarray() if dense else X
    model = OffsetLeastSquares(rows, Kernel(), VARIANCE)
    for start in range(0, 200, 50):
        model.open(rows[start : start + 50])
        for position in range(50):
            model.prepare(position, range(position + 1, 50))
            model.learn(position, y[start + position], 1.0, is_off[start + position])
    model.remove(model.offset)
    model.open(rows[200:])

    wide = np.column_stack([X.toarray(), np.sqrt(VARIANCE) * is_off])
    expected = X[200:] @ Ridge(fit_intercept=False).fit(wide[:200], y[:200]).coef_[:-1]
    np.testing.assert_allclose(model.margins, expected, atol=1e-9)
    np.testing.assert_allclose(model.predict(rows[200:]), expected, atol=1e-9)
