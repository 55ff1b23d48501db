"""A file with a row for each vote."""

import pickle
import re
from itertools import product

import numpy as np
import pandas as pd
import pytest
from reviews import answer, exported, opened, run
from user_files import labelled_texts

from weakstrong import Review
from weakstrong.errors import InputError
from weakstrong.review.experiments.truths import holds
from weakstrong.review.model.crowd import Crowd, crowd_of
from weakstrong.review.model.votes import Votes

ITEMS = labelled_texts(500).assign(group=np.arange(500) % 2).drop(columns="weak")
TRUTH = ITEMS.strong.to_numpy()
COMMAND = "review items.csv --text text --weak label --id item --annotator worker --state state.db"


def votes_on(items, seed=0):
    """Half of the workers guess. A positive item gets more votes, so rows would miscount."""
    rng = np.random.default_rng(seed)
    rows = [
        (item, f"w{worker}", truth ^ (rng.random() < (0.5 if worker % 2 else 0.1)))
        for item, truth in items.strong.items()
        for worker in rng.choice(12, 3 + 3 * truth, replace=False)
    ]
    table = pd.DataFrame(rows, columns=["item", "worker", "label"]).join(items, on="item")
    return table.sample(frac=1, random_state=seed).reset_index(drop=True)


VOTES = votes_on(ITEMS)


def review_of(table=VOTES, **more):
    return Review(table.text, table.label, ids=table["item"], annotator=table.worker, **more)


def ask(review, count, table=VOTES):
    for _ in range(count):
        row = review.next()
        review.tell(row, table.strong[row])
    return review


def test_the_fit_is_dawid_and_skenes_written_naively():
    rng, classes = np.random.default_rng(0), range(3)
    votes = [(i, w, rng.integers(3)) for i in range(12) for w in range(4) if rng.random() < 0.7]
    posterior = np.zeros((12, 3))
    for item, _, label in votes:
        posterior[item, label] += 1 / sum(other == item for other, _, _ in votes)
    for _ in range(Crowd.steps):
        seen = np.zeros((4, 3, 3))  # worker, class, label
        for (item, worker, label), k in product(votes, classes):
            seen[worker, k, label] += posterior[item, k]
        pooled = seen.sum(axis=0) + np.eye(3) + 1 / 3
        confusion = seen + Crowd.shrinkage * pooled / pooled.sum(axis=1, keepdims=True)
        confusion /= confusion.sum(axis=2, keepdims=True)
        posterior = np.tile(posterior.sum(axis=0) + 1, (12, 1))
        for item, worker, label in votes:
            posterior[item] *= confusion[worker, :, label]
        posterior /= posterior.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(np.exp(Crowd(*np.transpose(votes), 12, 3).log_posterior), posterior)


def test_a_lone_vote_stands_even_for_a_rare_class():
    labels = (np.arange(1000) < 5).astype(int)
    crowd = Crowd(np.arange(1000), np.arange(1000) % 7, labels, 1001, 2)
    assert crowd.consensus.tolist() == [*labels, -1]


def test_an_item_has_one_label_and_those_who_guess_count_less():
    corrected = VOTES.assign(ours=review_of().corrected_labels()).groupby("item")
    assert (corrected.ours.nunique() == 1).all()
    majority = corrected.label.mean() >= 0.5
    assert (corrected.ours.first() != TRUTH).sum() < 0.75 * (majority != TRUTH).sum()


@pytest.mark.filterwarnings("ignore:.*have no label")
def test_weak_columns_are_weighed_as_the_same_votes_in_rows_are():
    columns = VOTES.pivot(index="item", columns="worker", values="label")
    in_rows, in_columns = (
        crowd_of(r.items.votes) for r in (review_of(), Review(ITEMS.text, columns))
    )
    items = VOTES["item"].drop_duplicates()
    np.testing.assert_allclose(in_rows.log_posterior, in_columns.log_posterior[items], atol=1e-9)


def test_copies_of_an_item_are_no_further_votes():
    weak = np.array([[0, 1, -1], [0, 1, -1], [0, 1, 1], [1, 1, 0]])
    assert crowd_of(Votes(weak, 2, np.array([0, 0, 0, 1]))).counts.tolist() == [[1, 2], [1, 2]]


def test_votes_in_rows_are_fitted_once():
    votes = review_of().items.votes
    assert crowd_of(votes) is votes.poll


@pytest.mark.filterwarnings("ignore:Labels from strong")
def test_with_every_item_answered_the_numbers_are_the_items_own():
    once = VOTES.strong.mask(VOTES["item"].duplicated(keep="last"))
    review = review_of(strong=once, data=VOTES[["group"]])
    assert review.shares().share[1] == pytest.approx(TRUTH.mean())
    assert review.shares("group").share[1, 1] == pytest.approx(TRUTH[1::2].mean())
    assert review.total(VOTES["item"]).estimate == pytest.approx(ITEMS.index @ ITEMS.strong)
    found = review.annotators().drop("consensus")
    wrong = (VOTES.label != VOTES.strong).groupby(VOTES.worker)
    assert found.error.to_dict() == pytest.approx(wrong.mean().to_dict())
    assert found.rows.to_dict() == wrong.size().to_dict()


def test_the_intervals_hold_and_each_rate_says_what_it_rests_on():
    begun, rates, shares = review_of(), [], []
    wrong = (VOTES.label != VOTES.strong).groupby(VOTES.worker).mean()
    for seed in range(20):
        review = ask(Review.of_items(begun.items, begun.model, seed=seed), 80)
        found = review.annotators().loc[wrong.index]
        rates += [*holds(found, wrong)]
        shares.append(review.shares().loc[1])
    assert np.mean(rates) >= 0.92 and (found.high - found.low).mean() < 0.5
    assert holds(pd.DataFrame(shares), [TRUTH.mean()] * 20).mean() >= 0.9
    asked = VOTES["item"].isin(VOTES["item"][review.answers().row])
    assert found.draws.to_dict() == asked.groupby(VOTES.worker).sum().to_dict()


@pytest.mark.filterwarnings("ignore:400 rows have no label")
def test_a_column_with_gaps_counts_only_the_answers_on_its_rows():
    weak = pd.DataFrame({"all": ITEMS.strong, "few": ITEMS.strong[:100]})
    review = ask(Review(ITEMS.text, weak), 50, ITEMS)
    among = (review.answers().row < 100).sum()
    assert review.annotators().draws.to_dict() == {"all": 50, "few": among}


def test_the_order_and_the_case_of_names_change_nothing():
    other = VOTES[::-1].assign(worker=VOTES.worker.mask(VOTES.index % 2 == 0, VOTES.worker + " "))
    other["worker"] = other.worker.mask(other.index % 3 == 0, other.worker.str.upper())
    found = review_of(other)
    assert (found.corrected_labels()[::-1] == review_of().corrected_labels()).all()
    assert len(found.items.poll.names) == 12


def test_it_resumes_and_is_pickled_with_its_features():
    features = np.random.default_rng(0).normal(size=(500, 3))[VOTES["item"]]
    review = ask(review_of(features=features, state="s.db"), 20)
    for again in (Review.open("s.db"), pickle.loads(pickle.dumps(review))):
        assert again.next() == review.next()
        pd.testing.assert_frame_equal(again.annotators(), review.annotators())


def test_the_command_exports_every_vote_and_notices_mended_ones():
    VOTES.to_csv("items.csv", index=False)
    assert f"{len(VOTES):,} votes by 12 annotators on 500 items" in run(COMMAND)
    with opened(weak=["label"]) as review:
        answer(review, TRUTH[VOTES["item"].unique()], 150)
        asked = VOTES["item"].isin(VOTES["item"][review.answers().row])
    screen = run("status state.db --out out.csv --report report.html")
    assert (
        re.search(r"of w\d+ \(\d+ answers, \d+ votes\)", screen) and "votes changed" not in screen
    )
    labels = exported("out.csv")
    assert labels.worker.equals(VOTES.worker) and labels.row.is_unique
    assert labels.corrected_label[asked].equals(VOTES.strong[asked])
    assert (labels.groupby("item").corrected_label.nunique() == 1).all()
    VOTES[::-1].to_csv("items.csv", index=False)
    assert "votes changed" not in run("status state.db")
    VOTES.assign(label=VOTES.label.mask(asked, VOTES.strong)).to_csv("items.csv", index=False)
    assert "error rates rest on the 0 answers drawn since" in run("status state.db")


def test_compare_takes_votes_and_a_pilot_of_items():
    pilot = VOTES.assign(expert=VOTES.strong.where(VOTES["item"] % 7 == 0))
    pilot.to_csv("items.csv", index=False)
    flags = "--text text --weak label --id item --annotator worker --strong expert --out out"
    screen = run(f"compare items.csv {flags}")
    assert "of the pilot's 72 items" in screen and "--annotator worker" in screen


def test_a_pilot_of_votes_favours_items_with_many():
    votes = VOTES[(VOTES["item"] % 2 == 0) | ~VOTES["item"].duplicated()].reset_index()
    with pytest.raises(InputError, match="more or fewer votes"):
        review_of(votes, pilot=votes.strong.where(votes.index % 6 == 0))


FIRST = VOTES.index == VOTES.index[VOTES["item"].duplicated()][0]


@pytest.mark.parametrize(
    ("table", "more", "cause"),
    [
        (pd.concat([VOTES, VOTES[3:4]], ignore_index=True), {}, "votes twice .* rows 3 and"),
        (VOTES.assign(worker=VOTES.worker.mask(VOTES.index == 5)), {}, "Row 5 .* no annotator"),
        (VOTES.assign(text=VOTES.text.mask(FIRST, "other")), {}, "same id.* different texts"),
        (VOTES, {"strong": VOTES.label}, "expert's labels differ among the votes"),
        (VOTES, {"data": VOTES[["worker"]], "by": "worker"}, "differ in 'worker'"),
        (VOTES, {"aim": VOTES.index}, "differ in 'aim'"),
        (VOTES, {"confidence": VOTES.group}, "no confidence"),
    ],
)
def test_votes_that_cannot_be_used(table, more, cause):
    with pytest.raises(InputError, match=cause):
        review_of(table, **more)


def test_without_the_annotator_it_says_so():
    with pytest.raises(InputError, match="who cast each with annotator="):
        Review(VOTES.text, VOTES.label, ids=VOTES["item"])
