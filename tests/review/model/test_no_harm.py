"""Three ways in which corrections, or what is said of them, could leave a user worse off."""

from dataclasses import replace

import numpy as np
import pytest
from made_up_pools import corrections, made_up_task, reviewer, screening
from scipy.stats import binomtest

from weakstrong.review.estimators.held_out import accuracy, errors_unseen
from weakstrong.review.experiments.task import answer_until
from weakstrong.review.model.goals import worth_checking
from weakstrong.review.model.overruling import Overruling
from weakstrong.review.model.questions import SKIPPED

TASK = made_up_task(rows=1500, classes=2)
# With a few of the terms, the texts tell little, as real ones do.
TASK = replace(TASK, views=TASK.views._replace(terms=2 * TASK.views.terms[:, :6]))
TRUTH, WEAK, reviewed = TASK.gold, TASK.votes.given, reviewer(TASK)


def errors(labels):
    return int((labels != TRUTH).sum())


@pytest.mark.parametrize("goal", ["both", "labels"])
@pytest.mark.parametrize("answers", [50, 100, 200])
def test_a_rare_class_keeps_its_recall_unless_the_fewest_errors_are_asked_for(answers, goal):
    begin = reviewer(task := screening())

    def outcome(**options):
        reviews = (begin(answers, seed, goal=goal, **options) for seed in range(12))
        labels = np.array([corrections(one).labels for one in reviews])
        return labels[:, task.gold == 1].mean(), (labels != task.gold).mean()

    (recall, wrong), (unguarded_recall, fewest) = outcome(), outcome(fewest_errors=True)
    assert recall >= 0.97 and unguarded_recall < 0.8
    assert fewest < wrong < np.mean(task.votes.given != task.gold)


def test_a_correction_must_help_both_the_errors_and_the_mean_recall():
    rng = np.random.default_rng(0)
    shares, probabilities = np.array([0.8, 0.15, 0.05]), rng.dirichlet(np.ones(3), 2000)
    weak = rng.integers(-1, 3, 2000)
    for p, a, b in zip(
        probabilities, weak, Overruling(0, shares).labels(probabilities, weak), strict=True
    ):
        helps = (p > p[a]) & (p / shares > p[a] / shares[a])
        assert b == p.argmax() if a < 0 else helps[b] if helps.any() else b == a


def test_picks_aim_at_the_threshold_that_is_used():
    snapshot = reviewer(screening())(100, goal="labels").snapshot()
    probabilities = snapshot.corrections.model
    nearest = np.argsort(-worth_checking(snapshot.chooser.belief(probabilities, 100)))[:20]
    assert (
        abs(probabilities[nearest, 1] - probabilities[:, 1].mean()).max()
        < 0.1
        > probabilities[:, 1].mean() / 2
    )


@pytest.mark.parametrize("further", [0, 100])
@pytest.mark.parametrize("chosen", [WEAK != TRUTH, TRUTH == 0, WEAK >= 0])
def test_given_labels_are_no_sample_of_the_annotator(chosen, further):
    rows, review = np.flatnonzero(chosen[:300]).tolist(), reviewed(goal="labels")
    for row in rows:
        review.tell(row, TRUTH[row])
    found = corrections(answer_until(review, TRUTH, len(rows) + further))
    assert errors(found.labels) <= (0.9 if further else 1) * errors(found.final)
    np.testing.assert_array_equal(found.labels[rows], TRUTH[rows])


def test_a_pilot_teaches_and_so_must_not_be_corrections():
    def removed(rows):
        found = corrections(reviewed(pilot=TASK.only(rows)))
        return 1 - errors(found.labels) / errors(found.final)

    assert removed(np.random.default_rng(0).permutation(len(TRUTH))[:300]) > 0.1
    with pytest.raises(ValueError, match="corrects its weak label"):
        removed(np.flatnonzero(WEAK != TRUTH)[:100])


def test_many_given_labels_help_through_the_texts():
    task = made_up_task(rows=1500, classes=2, noise=0.6)

    def right(**known):
        probabilities = corrections(task.review(task.model(0, **known), 0)).model
        return np.mean(probabilities[1000:].argmax(axis=1) == task.gold[1000:])

    assert right(strong=task.only(np.arange(1000))) > right() + 0.05


def test_with_only_uniform_draws_the_range_is_near_clopper_and_pearsons():
    review = reviewed(200, random_share=1)
    wrong = np.isin(np.arange(1500), list(review.history.questions)[::5])
    exact = np.multiply([0.2, *binomtest(40, 200).proportion_ci()], 1300)
    np.testing.assert_allclose(errors_unseen(review.snapshot().sample, wrong)[:3], exact, rtol=0.05)


@pytest.mark.parametrize("goal", ["labels", "both"])
@pytest.mark.parametrize("skipped", [0, 0.6])
def test_the_range_of_the_errors_left_holds_also_where_errors_are_skipped(goal, skipped):
    found, left = [], []
    for seed in range(25):
        skips = (WEAK != TRUTH) & (np.random.default_rng(seed).random(1500) < skipped)
        snapshot = reviewed(130, seed, np.where(skips, SKIPPED, TRUTH), goal=goal).snapshot()
        found.append(snapshot.outlook.left)
        left.append(errors(snapshot.corrections.labels))
    count, low, high = np.array(found).T[:3]
    assert np.mean((low <= left) & (left <= high)) >= 0.92
    if skipped:
        assert all(one.is_rough for one in found)
    else:
        assert abs(np.mean(count - left)) < 3 * np.std(count - left) / 5
        assert np.mean(high - low) < (600 if goal == "labels" else 250)


def test_the_errors_left_follow_the_draws_where_the_model_is_fooled(monkeypatch):
    monkeypatch.setattr("weakstrong.review.model.evidence.TEMPERATURE", 0.3)
    task = made_up_task(rows=1500, noise=0)
    truth = np.where(np.random.default_rng(1).random(1500) < 0.3, (task.gold + 1) % 3, task.gold)
    snapshot = reviewer(task)(200, 0, truth, random_share=1).snapshot()
    found, left = snapshot.corrections, snapshot.outlook.left
    assert (1 - found.probabilities).sum() < left.low < (found.labels != truth).sum() < left.high


def test_picked_and_given_answers_give_no_range():
    review = reviewed(100, random_share=0, strong=TASK.only(np.arange(100)))
    assert review.snapshot().outlook is None


def test_a_classifiers_accuracy_is_that_on_all_rows():
    def always_no(labels, weights, others):
        return np.zeros(len(others), int)

    snapshots = [reviewed(100, seed, goal="estimate").snapshot() for seed in range(50)]
    right, low, high = np.array([accuracy(s.corrections, s.sample, always_no) for s in snapshots]).T
    truth = np.mean(TRUTH == 0)
    assert np.mean((low < truth) & (truth < high)) >= 0.92 and np.mean(high - low) < 0.25
    assert abs(right.mean() - truth) < 3 * right.std() / 50**0.5
