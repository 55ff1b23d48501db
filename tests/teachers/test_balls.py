import tracemalloc

import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.preprocessing import normalize

from weakstrong.teachers.balls import WeakSample
from weakstrong.teachers.mildness import missed_mass
from weakstrong.teachers.similarity import Gaussian
from weakstrong.teachers.teacher import WeakTeacher
from weakstrong.teachers.worlds import Halfspace, smoothed

FORMS = [np.asarray, sparse.csr_array]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("weak_form", FORMS)
@pytest.mark.parametrize(("width", "radius"), [(1, 0.01), (2, 0.2), (4, 0.9), (12, 3.5)])
def test_counts_equal_brute_force(width, radius, form, weak_form):
    rng = np.random.default_rng(width)
    S, X, w = rng.normal(size=(900, width)), rng.normal(size=(70, width)), rng.random(900) < 0.3
    votes, inside = WeakSample(weak_form(S), w).votes(form(X), radius), cdist(X, S) < radius
    assert (votes.positive == inside[:, w].sum(axis=1)).all()
    assert (votes.total == inside.sum(axis=1)).all()
    assert votes.total.any()


@pytest.mark.parametrize("form", FORMS)
def test_the_ball_is_open(form):
    sample = WeakSample(form(np.array([[3.0, 4.0], [0.0, 4.999]])), [True, False])
    assert np.array(sample.votes(form(np.zeros((1, 2))), 5)).tolist() == [[1], [0]]


def test_wide_rows_far_from_the_origin_keep_their_distances():
    S = np.random.default_rng(0).normal(size=(300, 8)) + 1e9
    votes = WeakSample(S, np.ones(300)).votes(S, 3)
    assert (votes.total == (cdist(S, S) < 3).sum(axis=1)).all()


def test_cosine_balls_on_sparse_rows_need_no_matrix_of_all_pairs():
    S = normalize(sparse.random_array((6000, 20_000), density=0.001, format="csr", rng=0))
    tracemalloc.start()
    votes = WeakSample(S, np.arange(6000) % 2).votes(S, np.sqrt(2 - 2 * 0.1))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 6000**2 * 8 / 3
    assert (votes.total == ((S @ S.T) > 0.1).sum(axis=1)).all()


def test_the_chosen_radius_beats_much_smaller_and_larger_ones():
    rng, pi = np.random.default_rng(1), smoothed(Halfspace(), Gaussian(0.1))
    S, X = Halfspace().sample(10_000, rng), Halfspace().sample(2000, rng)
    sample = WeakSample(S, WeakTeacher(pi)(S))
    radius = sample.choose_radius()
    small, chosen, large = (
        missed_mass(sample.votes(X, radius * factor).estimate, pi(X), 0.1)
        for factor in (0.25, 1, 4)
    )
    assert chosen < min(small, large) / 2
    assert WeakSample(S * 1000, sample.positive).choose_radius() == pytest.approx(radius * 1000)


@pytest.mark.parametrize("S", [[[1.0]], [[0.0], [1.0]], [[2.0]] * 9, [[0.0]] * 50 + [[1.0]] * 50])
def test_a_radius_is_found_for_tiny_and_repeated_samples(S):
    sample = WeakSample(np.array(S), np.array(S)[:, 0] > 0.5)
    votes = sample.votes(np.array(S), sample.choose_radius())
    assert (votes.estimate == sample.positive).all()
