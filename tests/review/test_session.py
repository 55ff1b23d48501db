"""The session and its state file, with one expert and with several."""

from pathlib import Path

import pytest
from reviews import begin_in_format_1, exported, opened, review, sql
from sklearn.metrics import cohen_kappa_score
from user_files import labelled_texts

from weakstrong.pool.questions import SKIPPED
from weakstrong.pool.sampling import draws
from weakstrong.review.agreement import agreements
from weakstrong.review.dealer import Dealer

ITEMS = labelled_texts(120)
TRUTH = ITEMS.strong.to_numpy()


@pytest.fixture(autouse=True)
def items(folder):
    ITEMS.to_csv("items.csv", index=False)


def answer(session, count=1000, labels=TRUTH):
    dealer = Dealer(session)
    while count and (row := dealer.next()) is not None:
        session.answer(row, int(labels[row]))
        count -= 1
    return [one[:3] for one in session.answers]


def test_resuming_undoing_and_raising_the_budget_lead_to_the_same_decisions():
    with opened("straight", budget=50) as it:
        straight, chances = answer(it.session), it.session.method.chances()
    assert len(straight) == 50
    for undos in (0, 1, 3):
        with opened(budget=40) as it:
            answer(it.session, 11)
            # A question that was put stays, so none may have been chosen after the wrong answer.
            for left in range(undos, 0, -1):
                answer(it.session, 1, TRUTH if left > 1 else 1 - TRUTH)
            assert all(it.session.undo() for _ in range(undos))
            assert answer(it.session, 0) == straight[: len(it.session.answers)]
    with opened(budget=50) as it:
        assert answer(it.session) == straight
        assert it.session.method.chances().tolist() == chances.tolist()


def test_answers_that_this_release_would_not_have_asked_for_still_count():
    begin_in_format_1("state.db", "items.csv", [(row, "yes", "another rule") for row in range(10)])
    with opened(budget=5) as it:
        assert Dealer(it.session).next() is None and it.session.spent == 10
        assert not draws(it.session.method)  # they were no random sample
    with opened(budget=30) as it:
        assert len({item for item, *_ in answer(it.session)}) == 30
        assert it.session.method.strong()[:10].tolist() == [1] * 10


def test_skips_are_free_and_only_they_stay_unknown():
    ITEMS[:30].to_csv("items.csv", index=False)
    with opened() as it:
        it.session.answer(Dealer(it.session).next(), SKIPPED)
        assert sorted(item for item, *_ in answer(it.session)) == list(range(30))
        found = it.estimator.error_rates(2).iloc[0]
        assert it.session.spent == 29 and found.high - found.low <= 1 / 30 + 1e-6


def test_experts_share_only_the_overlap_and_the_budget_holds():
    said = {"Ann": {}, "Bob": {}, "Cy": {}}
    with opened(budget=60) as it:
        session, dealer = it.session, Dealer(it.session, overlap=0.3, patience=60)
        while turns := [(name, row) for name in said if (row := dealer.next(name)) is not None]:
            for name, row in turns:
                assert row not in said[name]
                said[name][row] = int(TRUTH[row]) ^ (name == "Bob" and row % 2)
                session.answer(row, said[name][row], name)
        counts = [sum(row in one for one in said.values()) for row in range(120)]
        assert session.spent == 60 and max(counts) == 2 and 10 <= counts.count(2) <= 26
        for (one, other), items, _, kappa in agreements(session.ledger):
            both = said[one].keys() & said[other].keys()
            pairs = ([said[name][row] for row in both] for name in (one, other))
            assert items == len(both)
            assert kappa is None or kappa == pytest.approx(cohen_kappa_score(*pairs))
        before, (first, *rest) = agreements(session.ledger), session.ledger.disputed()
        session.revise(first, label := 1 - int(session.method.strong()[first]), "Dee")
        assert session.ledger.disputed() == rest and agreements(session.ledger) == before
    assert "Disagreements to settle" in review()
    labels = exported()
    assert labels.loc[first, ["final_label", "review_status", "review_expert"]].tolist() == [
        label, "settled", "Dee",
    ]  # fmt: skip
    assert (
        set(labels.review_status[rest]) == {"disputed"} and "Bob: " in labels.review_answers[first]
    )


def test_an_item_stays_with_its_expert_over_a_restart_but_not_for_ever():
    with opened() as it:
        ann, bob = (Dealer(it.session, patience=60).next(name) for name in ("Ann", "Bob"))
    with opened() as it:
        dealer = Dealer(it.session, patience=60)
        it.session.answer(bob, 1, "Bob")
        assert dealer.next("Bob") not in (ann, bob) and dealer.next("Ann") == ann
        assert it.session.undo("Ann") is None and it.session.known_as(" bob") == "Bob"
    sql("UPDATE holds SET time = '2001-01-01'")
    with opened() as it:
        dealer = Dealer(it.session, patience=60)
        assert dealer.next("Cy") == ann and dealer.next("Ann") != ann


def test_the_disk_is_asked_for_a_full_sync():
    with opened() as it:
        ask = it.session.state._database.execute
        assert [ask(f"PRAGMA {one}").fetchone()[0] for one in ("synchronous", "fullfsync")] == [
            2,
            1,
        ]


def overwrite(start, end):
    content = Path("state.db").read_bytes()
    Path("state.db").write_bytes(content[:start] + b"x" * (end - start) + content[end:])


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda: sql("PRAGMA application_id = 7"), "another program's"),
        (lambda: sql("PRAGMA user_version = 3"), "has format 3"),
        (lambda: Path("state.db").write_text("my notes\n" * 100), "not a review's state"),
        (lambda: Path("state.db").write_bytes(Path("state.db").read_bytes()[:9000]), "damaged"),
        (lambda: overwrite(3 * 4096, 4 * 4096), "damaged"),
        (lambda: sql("UPDATE settings SET value = '{' WHERE name = 'text'"), "damaged"),
        (lambda: sql("UPDATE settings SET value = '[]' WHERE name = 'budget'"), "damaged"),
        (lambda: sql("DELETE FROM settings"), "damaged"),
        (lambda: sql("DROP TABLE questions"), "damaged"),
        (lambda: sql("UPDATE log SET item = 'x'"), "damaged"),
        (lambda: sql("UPDATE log SET item = 5000"), "damaged"),
        (lambda: sql("UPDATE log SET answer = 'perhaps'"), "damaged"),
        (lambda: sql("""INSERT INTO checks VALUES (1, '', '{"wanted": 1}')"""), "damaged"),
    ],
)
def test_other_and_damaged_files_are_refused_and_left_alone(harm, cause):
    review("y")
    harm()
    before = Path("state.db").read_bytes()
    assert cause in review("y", status=1) and Path("state.db").read_bytes() == before
