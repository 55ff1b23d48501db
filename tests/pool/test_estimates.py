from dataclasses import replace
from math import comb

import numpy as np
import pytest
from made_up_pools import evidence_and_truth, made_up
from scipy.stats import t

from weakstrong.experiments.pool.task import answer_until
from weakstrong.pool.closing import bounds, draw_check, most_marked, planned_size
from weakstrong.pool.estimates import Estimator
from weakstrong.pool.evidence import Evidence, Recipe
from weakstrong.pool.fits import refits
from weakstrong.pool.forecast import forecast
from weakstrong.pool.questions import DRAWS, GIVEN, OLD_DRAW, PILOT, SKIPPED, Question
from weakstrong.pool.reviewer import Reviewer

# A fifth of the rows are copies of ten items.
ITEMS = np.concatenate([np.arange(400), np.arange(100) % 10])
EVIDENCE, TRUTH = evidence_and_truth(items=ITEMS)
SHARES = np.bincount(TRUTH) / len(TRUTH)


def holds(table, truth):
    return ((table.low <= truth + 1e-9) & (truth - 1e-9 <= table.high)).to_numpy()


@pytest.mark.parametrize(("goal", "uniform_part"), [("labels", 1), ("estimate", 0.4)])
def test_shares_are_the_documented_formula_written_out(goal, uniform_part):
    method = Reviewer(EVIDENCE, goal)
    method.tell(3, TRUTH[3])  # known, but no lesson
    answer_until(method, TRUTH, 70)
    copies, values, weights, reaches = EVIDENCE.votes.copies, [], [], []
    for place, (row, reason, chance, label) in enumerate(method.questions):
        if reason in DRAWS:
            guesses = method.fits.after(method.lessons[: refits(place - 1)[-1]])[1].astype(float)
            error = np.eye(3)[label] - guesses[ITEMS[row]]
            left = 500
            for item, known in list(method.answers.items())[:place]:
                guesses[item], left = np.eye(3)[known], left - copies[item]
            values.append((copies @ guesses + copies[ITEMS[row]] * error / chance) / 500)
            weights.append(min((place - 1 + 20) / 60, 1) / left)
            reaches.append(left / 500 / uniform_part)
    w = np.array(weights) / sum(weights)
    mean, unseen = w @ values, w**2 @ reaches
    half = unseen + t.ppf(0.975, len(w) - 1) * np.sqrt(w**2 @ (values - mean) ** 2 + unseen**2)
    known = np.bincount(method.strong() + 1)[1:] / 500
    expected = np.clip([mean, mean - half, mean + half], known, known + 1 - known.sum())
    found = Estimator(method).shares(3)[["share", "low", "high"]]
    np.testing.assert_allclose(found.T, expected, atol=1e-5)


def test_chosen_labels_and_a_change_of_goal_bias_nothing():
    found, covered = [], []
    chosen = np.flatnonzero((TRUTH[:400] == 2) & (EVIDENCE.votes.given[:400] != 2))[:30]
    for seed in range(60):
        first = Reviewer(EVIDENCE, "errors", seed)
        first.restart(Question(row, GIVEN, label=2) for row in chosen.tolist())
        second = Reviewer(EVIDENCE, "estimate", seed)
        second.restart(answer_until(first, TRUTH, 50).questions)
        table = Estimator(answer_until(second, TRUTH, 80)).shares(3)
        found.append(table.share)
        covered.append(holds(table, SHARES))
    error = np.mean(found, axis=0) - SHARES
    assert (abs(error) < 3 * np.std(found, axis=0) / 60**0.5).all() and np.mean(covered) > 0.93


def test_an_expert_who_skips_one_class_cannot_hide_it():
    skipping = np.where(TRUTH == 2, SKIPPED, TRUTH)
    tables = [
        Estimator(answer_until(Reviewer(EVIDENCE, "estimate", seed), skipping, 100)).shares(3)
        for seed in range(10)
    ]
    assert all(table.share[2] < SHARES[2] - 0.1 for table in tables)  # the guess is fooled
    assert np.mean([holds(table, SHARES) for table in tables]) > 0.9


def test_draws_count_only_up_to_one_that_waits():
    method = answer_until(Reviewer(EVIDENCE, "estimate"), TRUTH, 80)
    before = Estimator(method).shares(3)
    for _ in range(30):
        method.put(method.propose())
    for question in method.questions[81:]:
        if TRUTH[question.row] == 0:
            method.tell(question.row, 0)
    np.testing.assert_allclose(Estimator(method).shares(3).share, before.share)


def test_a_first_releases_draws_say_nothing_of_rows_with_no_weak_label():
    views, votes, truth = made_up(noise=0)
    weak = np.where(np.arange(600)[:, None] < 200, -1, votes.weak)
    truth[:200] = 1  # whatever their texts suggest
    method = Reviewer(Evidence(views, replace(votes, weak=weak), Recipe()))
    rows = np.random.default_rng(0).permutation(np.arange(200, 600))[:150].tolist()
    method.restart(Question(row, OLD_DRAW, label=truth[row]) for row in rows)
    estimator = Estimator(method)
    assert holds(estimator.shares(3), np.bincount(truth) / 600).all()
    rate = estimator.error_rates(3)
    assert holds(rate, np.mean(weak[200:, 0] != truth[200:])).all()
    assert (rate.high - rate.low).item() < 0.15


def test_every_table_holds_its_truth_and_ends_exact():
    groups, weak = (np.arange(500) % 2 * (TRUTH > 0)), EVIDENCE.votes.given
    within = np.array(
        [np.bincount(TRUTH[groups == g], minlength=3) / sum(groups == g) for g in (0, 1)]
    )
    truths = {
        "by_group": within.ravel(),
        "differences": within[0] - within[1],
        "error_rates": np.mean(weak != TRUTH),
        "confusions": np.array(
            [np.mean(TRUTH[weak == a] == b) for a in range(3) for b in range(3)]
        ),
    }
    method = Reviewer(EVIDENCE, "estimate")
    estimator = Estimator(method, groups)
    assert estimator.shares(3).share.isna().all()
    for answers, widest in ((150, 0.45), (400, 1e-6)):
        answer_until(method, TRUTH, answers)
        for name, truth in truths.items():
            table = getattr(estimator, name)(3)
            assert holds(table, truth).all() and (table.high - table.low).max() < widest, name


def test_the_bound_is_the_hypergeometric_one():
    def tail(marked):
        return sum(comb(marked, k) * comb(200 - marked, 40 - k) for k in range(3)) / comb(200, 40)

    most = most_marked(2, 40, 200)
    assert tail(most) > 0.05 >= tail(most + 1)


def test_a_closing_check_holds_and_usually_reaches_what_was_planned():
    rng = np.random.default_rng(0)
    truth = (rng.random(3000) < 0.3).astype(int)
    labels = truth ^ (np.arange(3000) < 120)
    size, recall = planned_size(0.07, 120, 3000, 3000), labels[truth == 1].mean()
    checks = [draw_check(labels, np.full(3000, -1), size, rng) for _ in range(100)]
    found = [bounds(check, truth, True) for check in checks]
    assert np.mean([one.errors >= 0.04 for one in found]) >= 0.93
    assert np.mean([recall - 0.15 < one.recall <= recall for one in found]) >= 0.9
    assert 0.7 <= np.mean([one.errors <= 0.07 for one in found]) < 1
    # The expert skips just the wrong ones.
    assert bounds(checks[0], np.where(labels == truth, truth, -1), True).errors == found[0].errors


def test_a_forecast_holds_the_real_review():
    evidence, truth = evidence_and_truth(rows=2500, noise=0.4)
    held = []
    for seed in range(10):
        method, pilot = Reviewer(evidence, seed=seed), np.random.default_rng(seed).permutation(2500)
        method.restart(Question(row, PILOT, label=truth[row]) for row in pilot[:400].tolist())
        told = forecast(method, [100], 2100).iloc[0]
        wrong = np.mean(answer_until(method, truth, 500).corrected().labels != truth)
        held.append(told.wrong_low <= wrong <= told.wrong_high < told.wrong_low + 0.08)
    assert sum(held) >= 7
