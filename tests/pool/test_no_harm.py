"""Three ways in which corrections, or what is said of them, could leave a user worse off."""

import numpy as np
import pytest
from made_up_pools import made_up, screening
from scipy.stats import binomtest

from weakstrong.experiments.pool.task import answer_until
from weakstrong.pool.evidence import Evidence, Recipe
from weakstrong.pool.held_out import accuracy, errors_unseen
from weakstrong.pool.outlook import outlook
from weakstrong.pool.overruling import Overruling
from weakstrong.pool.questions import GIVEN, OLD_DRAW, PICKED, PILOT, SKIPPED, Question
from weakstrong.pool.reviewer import Reviewer

VIEWS, VOTES, TRUTH = made_up(1500, classes=2)
# With a few of the terms, the texts tell little, as real ones do.
EVIDENCE = Evidence(VIEWS._replace(terms=2 * VIEWS.terms[:, :6]), VOTES, Recipe())
WEAK = VOTES.given


def errors(labels):
    return int((labels != TRUTH).sum())


@pytest.mark.parametrize("answers", [50, 100, 200])
def test_a_rare_class_keeps_its_recall_unless_the_fewest_errors_are_asked_for(answers):
    evidence, truth = screening()

    def outcome(**options):
        reviews = (Reviewer(evidence, seed=seed, **options) for seed in range(3))
        labels = np.array([answer_until(one, truth, answers).corrected().labels for one in reviews])
        return labels[:, truth == 1].mean(), (labels != truth).mean()

    (recall, wrong), (unguarded_recall, fewest) = outcome(), outcome(fewest_errors=True)
    assert recall >= 0.97 and unguarded_recall < 0.8
    assert fewest < wrong < np.mean(evidence.votes.given != truth)


def test_a_correction_must_help_both_the_errors_and_the_mean_recall():
    rng = np.random.default_rng(0)
    shares, chances = np.array([0.8, 0.15, 0.05]), rng.dirichlet(np.ones(3), 2000)
    weak = rng.integers(-1, 3, 2000)
    for p, a, b in zip(chances, weak, Overruling(0, shares).labels(chances, weak), strict=True):
        helps = (p > p[a]) & (p / shares > p[a] / shares[a])
        assert b == p.argmax() if a < 0 else helps[b] if helps.any() else b == a


def test_questions_aim_at_the_threshold_that_is_used():
    evidence, truth = screening()
    method = answer_until(Reviewer(evidence), truth, 100)
    chances = method.chances()[:, 1]
    nearest = np.argsort(-method.worth(method.chances()))[:20]
    assert abs(chances[nearest] - chances.mean()).max() < 0.1 and chances.mean() < 0.2


@pytest.mark.parametrize("further", [0, 100])
@pytest.mark.parametrize("chosen", [WEAK != TRUTH, TRUTH == 0, WEAK >= 0])
def test_given_labels_are_no_sample_of_the_annotator(chosen, further):
    rows = np.flatnonzero(chosen[:300]).tolist()
    method = Reviewer(EVIDENCE)
    for row in rows:
        method.tell(row, TRUTH[row])
    answer_until(method, TRUTH, len(rows) + further)
    assert errors(method.corrected().labels) <= (0.9 if further else 1) * errors(method.final())
    np.testing.assert_array_equal(method.corrected().labels[rows], TRUTH[rows])


def test_a_pilot_teaches_and_so_would_mislead_if_it_were_corrections():
    def removed(rows):
        method = Reviewer(EVIDENCE)
        method.restart(Question(row, PILOT, label=TRUTH[row]) for row in rows)
        return 1 - errors(method.corrected().labels) / errors(method.final())

    assert (
        removed(range(300)) > 0.1 and removed(np.flatnonzero(WEAK != TRUTH)[:100].tolist()) < -0.5
    )


def test_many_given_labels_help_through_the_texts():
    views, votes, truth = made_up(1500, classes=2, noise=0.6)
    strong = np.where(np.arange(1500) < 1000, truth, -1)

    def right(**known):
        chances = Reviewer(Evidence(views, votes, Recipe(), **known)).chances()
        return np.mean(chances[1000:].argmax(axis=1) == truth[1000:])

    assert right(strong=strong) > right() + 0.05


def test_with_only_uniform_draws_the_range_is_clopper_and_pearsons():
    method = answer_until(Reviewer(EVIDENCE, random_share=1), TRUTH, 40)
    method.restart(one._replace(chance=1 / 1500) for one in method.questions)
    wrong = np.zeros(1500, bool)
    wrong[[one.row for one in method.questions[::5]]] = True
    found = errors_unseen(method, wrong, np.ones(1500, bool))
    exact = np.multiply([0.2, *binomtest(8, 40).proportion_ci()], 1460)
    np.testing.assert_allclose(found[:3], exact, rtol=0.15)


@pytest.mark.parametrize("goal", ["labels", "estimate"])
@pytest.mark.parametrize("skipped", [0, 0.6])
def test_the_range_of_the_errors_left_holds_also_where_errors_are_skipped(goal, skipped):
    found, left = [], []
    for seed in range(25):
        skips = (WEAK != TRUTH) & (np.random.default_rng(seed).random(1500) < skipped)
        method = answer_until(Reviewer(EVIDENCE, goal, seed), np.where(skips, SKIPPED, TRUTH), 130)
        found.append(outlook(method).left)
        left.append(errors(method.corrected().labels))
    count, low, high = np.array(found).T[:3]
    assert np.mean((low <= left) & (left <= high)) >= 0.92
    if skipped:
        assert all(one.is_rough for one in found)
    else:
        assert abs(np.mean(count - left)) < 3 * np.std(count - left) / 5
        assert np.mean(high - low) < (600 if goal == "labels" else 250)


def test_the_errors_left_follow_the_draws_where_the_model_is_fooled():
    views, votes, truth = made_up(1500, noise=0)
    truth = np.where(np.random.default_rng(1).random(1500) < 0.3, (truth + 1) % 3, truth)
    stubborn = Evidence(views, votes, Recipe(softening=0.3))
    method = answer_until(Reviewer(stubborn, random_share=1), truth, 200)
    (labels, chances), found = method.corrected(), outlook(method).left
    assert (1 - chances).sum() < found.low < (labels != truth).sum() < found.high


def test_picked_and_given_answers_give_no_range():
    method = Reviewer(EVIDENCE)
    method.restart(Question(n, (PICKED, GIVEN)[n % 2], label=TRUTH[n]) for n in range(200))
    assert outlook(method) is None


def test_a_first_releases_draws_do_not_reach_rows_with_no_weak_label():
    views, votes, truth = made_up()
    votes.weak[:200] = -1
    method = Reviewer(Evidence(views, votes, Recipe()))
    method.restart(Question(row, OLD_DRAW, label=truth[row]) for row in range(200, 260))
    assert outlook(method).left.rows == 400


def test_a_classifiers_accuracy_is_that_on_all_rows():
    def always_no(labels, weights, others):
        return np.zeros(len(others), int)

    reviews = [answer_until(Reviewer(EVIDENCE, "estimate", seed), TRUTH, 100) for seed in range(50)]
    right, low, high = np.array([accuracy(method, always_no) for method in reviews]).T
    truth = np.mean(TRUTH == 0)
    assert np.mean((low < truth) & (truth < high)) >= 0.92 and np.mean(high - low) < 0.25
    assert abs(right.mean() - truth) < 3 * right.std() / 50**0.5
