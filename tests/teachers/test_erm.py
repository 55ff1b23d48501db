import numpy as np
import pytest

from weakstrong.teachers.bounds import cover_size, threshold_sample_size
from weakstrong.teachers.erm import ThresholdERM
from weakstrong.teachers.worlds import LINE, LINE_BEST_ERROR


@pytest.mark.parametrize("seed", range(20))
def test_no_threshold_makes_fewer_mistakes(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(8, size=(15, 1)), (rng.random(15) < seed / 19).astype(int)
    best = min(((X[:, 0] >= cut) != y).sum() for cut in range(9))
    assert (ThresholdERM().fit(X, y).predict(X) != y).sum() == best


def test_the_sample_size_is_enough_for_noisy_labels():
    rng, size = np.random.default_rng(0), threshold_sample_size(0.1, 0.1)
    excess = []
    for _ in range(50):
        X = rng.random((size, 1))
        cut = ThresholdERM().fit(X, (X[:, 0] >= 0.5) ^ (rng.random(size) < 0.35)).threshold_
        excess.append(abs(cut - 0.5) * (1 - 2 * 0.35))
    assert np.mean(np.array(excess) > 0.1) <= 0.1


def test_the_lines_best_error_is_as_stated():
    X = np.linspace(-1, 1, 20_001)[:, None]
    assert 1 - ThresholdERM().fit(X, LINE.label(X)).score(X, LINE.label(X)) == pytest.approx(
        LINE_BEST_ERROR, abs=1e-4
    )


def test_the_cover_is_of_squares_inside_balls_of_half_the_radius():
    side = 2 / cover_size(0.06, 2) ** 0.5
    assert 0.029 < np.hypot(side / 2, side / 2) <= 0.03
