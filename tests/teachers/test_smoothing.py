import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import norm

from weakstrong.errors import InputError
from weakstrong.teachers.mildness import conservativeness, lipschitz, missed_mass, niceness
from weakstrong.teachers.similarity import Gaussian, Landfill
from weakstrong.teachers.smoothing import from_reference, over_rows
from weakstrong.teachers.worlds import CLUSTERS, ISLANDS, LINE, Curve, Halfspace, smoothed


def test_similarities_follow_example_1():
    distances = np.array([0, 0.1, 0.15, 0.19, 5])
    assert Landfill(0.1, 10, 0.2)(distances) == pytest.approx([1, 1, 0.5, 0.2, 0.2])
    assert Gaussian(0.1)(distances) == pytest.approx(np.exp(-(distances**2) / (2 * 0.01)))


@pytest.mark.parametrize("make", [lambda: Gaussian(0), lambda: Landfill(0.1, 10, 0)])
def test_a_similarity_outside_its_range_is_refused(make):
    with pytest.raises(InputError):
        make()


@pytest.mark.parametrize(
    ("world", "similarity"),
    [
        (Halfspace(), Gaussian(0.1)),
        (Halfspace(), Gaussian(0.5)),  # wide enough for the rim to matter everywhere
        (Halfspace(5), Gaussian(0.3)),
        (Halfspace(20), Gaussian(0.4)),
        (CLUSTERS, Gaussian(0.2)),
        (ISLANDS, Gaussian(0.2)),
        (LINE, Gaussian(0.1)),
        (Curve(), Gaussian(0.1)),
        (Halfspace(), Landfill(0.05, 5, 0.01)),
    ],
)
def test_pi_agrees_with_monte_carlo(world, similarity):
    rng = np.random.default_rng(0)
    X, Z = world.sample(40, rng), world.sample(100_000, rng)
    weights, labels = similarity(cdist(X, Z)), world.label(Z)
    weights /= weights.sum(axis=1, keepdims=True)
    naive = weights @ labels
    error = np.sqrt((weights**2 * (labels - naive[:, None]) ** 2).sum(axis=1))
    pi = smoothed(world, similarity)
    assert (np.abs(pi(X) - naive) < 4 * error + 3 * pi.error + 1e-4).all()
    assert error.max() < 0.02


def test_the_reference_sample_states_its_error_truly():
    rng = np.random.default_rng(1)
    Z, X = ISLANDS.sample(200_000, rng), ISLANDS.sample(2000, rng)
    estimate = from_reference(Z, ISLANDS.label(Z), Gaussian(0.1))
    worst = np.abs(estimate(X) - ISLANDS.gaussian_smoothed(0.1)(X)).max()
    assert estimate.error / 2 < worst < 4 * estimate.error


def test_pi_on_a_few_rows_is_their_weighted_mean():
    pi = over_rows(np.array([[0.0], [1.0]]), np.array([0, 1]), Gaussian(1))
    assert pi(np.array([[0.0], [0.5]])) == pytest.approx([1 / (1 + np.exp(0.5)), 0.5])


def test_the_halfspace_has_the_mildness_that_geometry_gives():
    world, pi = Halfspace(), smoothed(Halfspace(), Gaussian(0.1))
    X = world.sample(100_000, np.random.default_rng(2))
    inner = X[np.linalg.norm(X, axis=1) < 0.5]
    assert pi(inner) == pytest.approx(norm.cdf(inner[:, 0] / 0.1), abs=1e-4)
    strip = 2 * 2 * 0.1 * norm.ppf(0.75) / np.pi
    assert niceness(pi(X), 0.25) == pytest.approx(strip, rel=0.04)
    assert conservativeness(pi(X), world.label(X), 0.5) == 0
    assert lipschitz(pi, X[:5000]) == pytest.approx(norm.pdf(0) / 0.1, rel=0.01)


def test_the_islands_are_what_is_not_locally_conservative():
    X = ISLANDS.sample(50_000, np.random.default_rng(3))
    pi = smoothed(ISLANDS, Gaussian(0.2))(X)
    assert conservativeness(pi, ISLANDS.label(X), 0.25) == pytest.approx(6 * 0.2**2 / 4, abs=0.004)


def test_an_empty_ball_counts_as_a_miss():
    assert missed_mass(np.array([np.nan, 0.5, 0.9, 0.45]), np.full(4, 0.5), 0.1) == 0.5
