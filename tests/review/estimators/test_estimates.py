from dataclasses import replace
from math import comb

import numpy as np
import pandas as pd
import pytest
from made_up_pools import corrections, made_up_task, reviewer
from scipy.stats import t

from weakstrong.review.estimators.closing import bounds, draw_check, most_marked, planned_size
from weakstrong.review.experiments.task import answer_until
from weakstrong.review.experiments.truths import Truths, holds, with_sizes
from weakstrong.review.model.questions import SKIPPED
from weakstrong.review.state.records import StoredPlan

# A fifth of the rows are copies of ten items.
ITEMS = np.concatenate([np.arange(400), np.arange(100) % 10])
TASK = made_up_task(items=ITEMS)
TASK = replace(TASK, data=with_sizes(TASK))
TRUTH, reviewed = TASK.gold, reviewer(TASK)
SHARES = np.bincount(TRUTH) / len(TRUTH)


def assert_unbiased_and_covered(tables, truth=SHARES):
    found = np.array([table.share for table in tables])
    assert (abs(found.mean(axis=0) - truth) < 3.5 * found.std(axis=0) / len(found) ** 0.5).all()
    assert np.mean([holds(table, truth) for table in tables]) > 0.91


@pytest.mark.parametrize("goal", ["both", "labels"])
def test_shares_are_the_documented_formula_written_out(goal):
    review = reviewed(goal=goal)
    review.tell(3, TRUTH[3])  # known, but no example
    answer_until(review, TRUTH, 70)
    plans, copies = {one.id: one for one in review.logged(StoredPlan)}, TASK.votes.copies
    known, values, moves, weights, reaches = [], [], [], [], []
    for item, _, probability, _, plan, *_ in review.history.questions.values():
        if probability:
            guesses, odds = plans[plan].arrays["guesses"] / 255, plans[plan].arrays["odds"] * 1.0
            guesses[known], odds = np.eye(3)[TRUTH[known]], odds.astype(float)
            moves.append(
                copies[item] * (np.eye(3)[TRUTH[item]] - guesses[item]) / probability / 500
            )
            values.append(copies @ guesses / 500 + moves[-1])
            weights.append(min((plans[plan].learned + 20) / 60, 1) / (400 - len(known)))
            reaches.append(
                copies / 500 * np.delete(odds, known).sum() / np.where(odds, odds, np.inf)
            )
            assert probability == pytest.approx(odds[item] / np.delete(odds, known).sum())
        known.append(item)
    w = np.array(weights) / sum(weights)
    mean, unseen = w @ values, (w**2 @ reaches).max()
    half = t.ppf(0.975, len(w) - 1) * np.sqrt(w**2 @ (moves - w @ moves) ** 2 + unseen**2 / 2)
    floor = np.bincount(TRUTH[known], copies[known]) / 500
    expected = np.clip([mean, mean - half, mean + half], floor, floor + 1 - floor.sum())
    np.testing.assert_allclose(review.shares().T, expected, atol=1e-9)


def test_chosen_labels_and_a_change_of_goal_bias_nothing():
    chosen, tables = np.flatnonzero((TRUTH[:400] == 2) & (TASK.votes.given[:400] != 2))[:30], []
    for seed in range(60):
        review = reviewed(20, seed, goal="errors", strong=TASK.only(chosen))
        review.configure(goal="both")
        tables.append(answer_until(review, TRUTH, 50).shares())
    assert_unbiased_and_covered(tables)


def test_a_pilots_answers_and_a_closing_checks_are_draws():
    pilots, checks = [], []
    for seed in range(50):
        rows = np.random.default_rng(seed).permutation(500)[:80]
        pilots.append(reviewed(0, seed, pilot=TASK.only(rows)).shares())
        review = reviewed(10, seed, goal="labels", random_share=0)
        review.check(errors=0.3)
        checks.append(answer_until(review, TRUTH, 999).shares())
    for tables in (pilots, checks):
        assert_unbiased_and_covered(tables)
        assert np.mean([table.high - table.low for table in tables]) < 0.4


def test_an_expert_who_skips_one_class_cannot_hide_it():
    tables = [
        reviewed(100, seed, np.where(TRUTH == 2, SKIPPED, TRUTH)).shares() for seed in range(10)
    ]
    assert all(table.share[2] < SHARES[2] - 0.1 for table in tables)  # the guess is fooled
    assert np.mean([holds(table, SHARES) for table in tables]) > 0.9


def test_draws_that_wait_void_no_later_ones():
    tables, free = [], []
    for seed in range(50):
        review = reviewed(0, seed)
        review.deal("lead"), review.send_batch("away", 40)
        tables.append(answer_until(review, TRUTH, 141).shares())
        free.append(reviewed(100, seed).shares())
    assert_unbiased_and_covered(tables)
    ours, theirs = (np.mean([one.high - one.low for one in each]) for each in (tables, free))
    assert ours < 1.15 * theirs


def test_an_expert_who_answers_only_the_easy_rows_of_a_batch_biases_nothing():
    tables = []
    for seed in range(30):
        review = reviewed(30, seed)
        batch = review.send_batch("Ann", 80)
        for item in batch.items:
            if TASK.votes.given[item] == TRUTH[item]:
                review.change(item, str(TRUTH[item]), "Ann", batch=batch.code)
        assert (review.snapshot().sample.draws.labels < 0).sum() > 15
        tables.append(answer_until(review, TRUTH, 150).annotators())
    assert np.mean([holds(one, np.mean(TASK.votes.given != TRUTH)) for one in tables]) > 0.9


def test_the_estimates_are_of_the_whole_file_when_it_grows_or_shrinks():
    task = made_up_task(rows=900)
    task = replace(
        task, gold=np.where(np.arange(900) < 600, task.gold, 2)
    )  # no old draw could tell
    old, new = task.take(np.arange(600)), task.take(np.arange(150, 900))
    before, model = reviewer(old), new.model(0)
    at_once, later, truth = [], [], np.bincount(new.gold) / 750
    for seed in range(40):
        review = before(60, seed)
        review.follow(new.items, model)
        at_once.append(holds(review.shares(), truth))
        later.append(answer_until(review, new.gold, 150).shares())
    assert np.mean(at_once) > 0.95 and np.mean([one.high - one.low for one in later]) < 0.3
    assert_unbiased_and_covered(later, truth)


def test_deleting_the_rows_that_were_found_wrong_does_not_flatter_the_annotator():
    task = made_up_task()
    wrong, begin, covered = task.votes.given != task.gold, reviewer(task), []
    for seed in range(12):
        review = begin(150, seed)
        rest = task.take(np.flatnonzero(~wrong | (review.snapshot().strong < 0)))
        review.follow(rest.items, rest.model(0))
        covered.append(holds(review.annotators(), np.mean(rest.votes.given != rest.gold)))
    assert np.mean(covered) > 0.9


def test_every_kind_of_interval_holds_and_ends_exact():
    rng = np.random.default_rng(0)
    weak = np.column_stack(
        [TASK.votes.weak, np.where(rng.random(500) < 0.3, rng.integers(-1, 3, 500), TRUTH)]
    )
    task = replace(TASK, votes=replace(TASK.votes, weak=weak))
    truths, begin = Truths(task), reviewer(task)
    covered = pd.DataFrame(
        [truths.covered(begin(120, seed).snapshot()) for seed in range(30)]
    ).mean()
    assert len(covered) == 12 and covered.min() >= 0.9
    whole = begin(999).snapshot()
    assert min(truths.covered(whole).values()) == 1
    for table in (whole.shares("third"), whole.class_scores("0"), whole.confusions("1")):
        assert (table.high - table.low).max() < 1e-9
    # The control: a wrong truth is noticed.
    assert Truths(replace(task, gold=(TRUTH + 1) % 3)).covered(whole)["error_rate_covered"] == 0


def test_the_bound_is_the_hypergeometric_one():
    def tail(marked):
        return sum(comb(marked, k) * comb(200 - marked, 40 - k) for k in range(3)) / comb(200, 40)

    most = most_marked(2, 40, 200)
    assert tail(most) > 0.05 >= tail(most + 1)


@pytest.mark.parametrize("tilt", [1, 4])
def test_a_closing_check_holds_and_usually_reaches_what_was_planned(tilt):
    rng = np.random.default_rng(0)
    truth = (rng.random(3000) < 0.3).astype(int)
    labels = truth ^ (np.arange(3000) < 120)
    size, recall = planned_size(0.07 * 3000, 120, 3000), labels[truth == 1].mean()
    checks = [draw_check(labels, np.full(3000, -1), size, rng, tilt) for _ in range(100)]
    found = [bounds(check, truth, True) for check in checks]
    assert np.mean([one.errors >= 0.04 for one in found]) >= 0.93
    assert np.mean([recall - 0.25 < one.recall <= recall for one in found]) >= 0.9
    assert tilt > 1 or 0.7 <= np.mean([one.errors <= 0.07 for one in found]) < 1
    # The expert skips just the wrong ones.
    assert bounds(checks[0], np.where(labels == truth, truth, -1), True).errors == found[0].errors


def test_a_forecast_holds_the_real_review():
    task = made_up_task(rows=2500, noise=0.4)
    begin, held = reviewer(task), []
    for seed in range(10):
        review = begin(
            0, seed, pilot=task.only(np.random.default_rng(seed).permutation(2500)[:400])
        )
        told = review.snapshot().forecast([100], 2100).iloc[0]
        wrong = np.mean(corrections(answer_until(review, task.gold, 100)).labels != task.gold)
        held.append(told.wrong_low <= wrong <= told.wrong_high < told.wrong_low + 0.08)
    assert sum(held) >= 7
