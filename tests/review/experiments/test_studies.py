from dataclasses import replace
from importlib.util import find_spec

import numpy as np
import pandas as pd
import pytest
from made_up_pools import made_up
from sklearn.linear_model import RidgeClassifier
from sklearn.metrics import f1_score, recall_score
from user_files import labelled_texts

from weakstrong import Review, WeakTeacherClassifier
from weakstrong.features.words import unit_rows
from weakstrong.review.experiments import coverage, declared, methods, ppi_rival, rivals, totals
from weakstrong.review.experiments.prepare import prepare
from weakstrong.review.experiments.report import coverage_figure
from weakstrong.review.experiments.summaries import collect
from weakstrong.review.experiments.task import PoolTask, answer_until
from weakstrong.sources.pools import Pool

ABOUT = {
    "dataset": "made-up",
    "title": "Made up",
    "simulated": True,
    "split": "development set",
    "features": "words",
}


@pytest.fixture(scope="module")
def task():
    views, votes, truth = made_up(500, classes=2)
    rng = np.random.default_rng(0)
    weak = np.column_stack([votes.weak, np.where(rng.random(500) < 0.2, -1, truth)])
    return PoolTask(ABOUT, views, replace(votes, weak=weak, confidence=rng.random(500)), truth)


def test_no_rival_asks_for_more_than_its_budget(task):
    each = list(methods.RIVALS.values())
    if find_spec("cleanlab"):
        each += methods.CLEANLAB_SETUPS.values()
    for rival in each:
        asked = set()

        def ask(items, asked=asked):
            asked.update(items.tolist())
            return task.gold[items]

        setting = rivals.Setting(task.views, task.votes, [0, 10, 40], ask, 0, {})
        assert [len(asked) for _ in rival(setting)] == [0, 10, 40], rival


def test_urners_rival_is_the_classifiers_algorithm(task):
    (labels,) = rivals.urner(
        rivals.Setting(task.views, task.votes, [0], task.gold.take, 0, memory := {})
    )
    X = unit_rows(task.views.terms)
    model = WeakTeacherClassifier(RidgeClassifier(), budget=0)
    model.fit(X, X_weak=X, y_weak=task.votes.given, strong=task.gold.take)
    untied = np.ptp(memory["balls"], axis=1) > 0
    np.testing.assert_array_equal(labels[untied], model.labels_[untied])


def test_the_scores(task):
    wrong = np.flatnonzero(task.votes.weak[:, 0] != task.gold)
    labels = task.votes.weak[:, 0].copy()
    labels[wrong[:10]] = task.gold[wrong[:10]]
    assert task.errors_removed(labels) == pytest.approx(10 / len(wrong))
    probabilities, right = (
        np.array([0.95] * 6 + [0.55] * 4),
        np.array([1, 1, 1, 0, 0, 0, 1, 1, 1, 1]),
    )
    assert methods.calibration_error(probabilities, right) == pytest.approx(0.6 * 0.45 + 0.4 * 0.45)


def test_recall_and_f1_are_scikit_learns(task):
    labels = np.where(np.arange(500) < 20, -1, task.votes.weak[:, 0])
    options = {"labels": [0, 1], "average": "macro"}
    scores = task.scores(labels)
    assert scores["mean_recall"] == pytest.approx(recall_score(task.gold, labels, **options))
    assert scores["macro_f1"] == pytest.approx(f1_score(task.gold, labels, **options))


def test_a_sorted_file_is_the_same_task(task):
    ordered = coverage.sorted_by_class(task)
    assert (np.diff(ordered.gold) >= 0).all()
    assert ordered.errors_removed(ordered.votes.weak[:, 1]) == task.errors_removed(
        task.votes.weak[:, 1]
    )
    positives = [one.views.terms[one.gold == 1].sum(axis=0) for one in (task, ordered)]
    np.testing.assert_allclose(*positives, rtol=1e-4)


def test_a_pilot_that_is_refused_by_bad_luck_does_not_end_the_study(task, monkeypatch):
    monkeypatch.setattr("weakstrong.review.state.assumptions.PILOT_RISK", np.inf)
    snapshot = coverage.with_a_pilot(task, task.model(0), 0).snapshot()
    assert snapshot.sample.answered == coverage.ANSWERS // 2 < (snapshot.strong >= 0).sum()


def test_the_study_of_coverage_reaches_its_figure(tmp_path):
    about = ABOUT | {"dataset": coverage.HARD_CASES_FROM}
    PoolTask(about, *made_up(1700)).save(tmp_path / "task")
    coverage.write(tmp_path / "task", tmp_path / "coverage", 0, 2, bool(find_spec("ppi_py")))
    table, figure = tmp_path / "coverage.csv", tmp_path / "coverage.png"
    collect("coverage", [tmp_path / "coverage"], tmp_path / "runs.csv", table)
    summary = pd.read_csv(table)
    assert len(summary) == 9 and summary.covered.mean() > 0.8 and summary.efficiency[0] > 1
    coverage_figure.draw([table], [figure])
    assert figure.stat().st_size


def test_what_is_declared_is_measured_beside_its_rivals(tmp_path):
    views, votes, truth = made_up(1200, classes=2, noise=0.1)
    rng = np.random.default_rng(0)
    weak = np.column_stack([votes.weak, truth ^ (rng.random(1200) < 0.35)])
    data = pd.DataFrame({f"Feature_{n}": (rng.random(1200) < 0.1) * 1 for n in (1, 3, 10)})
    data["type"], parts = rng.choice(["left", "right"], 1200), []
    data = data.assign(query=np.arange(1200) % 20, grade=weak[:, 0], gold_grade=truth)
    for name in ("politeness", "babe", "nudging", "passages"):
        task = PoolTask(ABOUT | {"dataset": name}, views, replace(votes, weak=weak), truth, data)
        task.save(tmp_path / "task")
        parts.append(tmp_path / name)
        declared.write(tmp_path / "task", parts[-1], 0, 2, bool(find_spec("ppi_py")))
    collect("declared", parts, tmp_path / "runs.csv", tmp_path / "summary.csv")
    summary = pd.read_csv(tmp_path / "summary.csv").set_index(["question", "method"]).sort_index()
    for question in ("group", "coefficient", "difference", "total"):
        ours, later = (
            summary.width[question, one].mean() for one in ("declared", "asked for later")
        )
        assert ours < later
    assert summary.covered["recall check", "declared"].item() == 1


def test_a_crowds_task_is_the_review_that_a_user_gets(tmp_path, monkeypatch):
    table, rng = labelled_texts(300).drop_duplicates("text"), np.random.default_rng(0)
    gold, rows = table.strong.to_numpy(), np.repeat(np.arange(len(table)), 3)
    workers = rng.random((len(table), 7)).argsort(axis=1)[:, :3].ravel()
    labels = gold[rows] ^ (rng.random(len(rows)) < 0.07 * workers)
    votes = pd.DataFrame({"row": rows, "annotator": workers, "label": labels})
    pool = Pool(table.text.tolist(), None, gold[:, None], gold, votes=votes)
    monkeypatch.setattr("weakstrong.sources.pools.read", lambda: pool)
    prepare("weakstrong.sources.pools", [], {}, ABOUT, True, [], [], 1, tmp_path / "task")
    task = PoolTask.load(tmp_path / "task")
    measured = answer_until(task.review(task.model(0), 0), gold, 30)
    users = Review(table.text.to_numpy()[rows], labels, ids=rows, annotator=workers)
    answer_until(users, gold[rows], 30)
    np.testing.assert_allclose(measured.corrected_chances()[rows], users.corrected_chances())


def test_dawid_and_skenes_rival_finds_who_guesses(task):
    rng = np.random.default_rng(0)
    weak = task.gold[:, None] ^ (rng.random((500, 7)) < [0.5, 0.5, 0.5, 0.5, 0.1, 0.1, 0.1])
    setting = rivals.Setting(task.views, replace(task.votes, weak=weak), [0], task.gold.take, 0, {})
    (weighed,), (plain,) = rivals.dawid_skene(setting), rivals.majority(setting)
    assert np.mean(weighed != task.gold) < 0.05 < 0.12 < np.mean(plain != task.gold)


@pytest.mark.parametrize("tuned", [True, False])
def test_ppis_interval_is_as_wide_as_its_estimate_varies(tuned):
    """With 40% of the rows drawn, scaling the interval for a population would be far too wide."""
    ppi_py, rng = pytest.importorskip("ppi_py"), np.random.default_rng(0)
    gold = rng.random(500) < 0.4
    guesses = (gold ^ (rng.random(500) < 0.05)).astype(float)
    samples = [ppi_rival.uniform(500, 200, seed) for seed in range(600)]
    ends = np.array([ppi_rival.mean_interval(gold, guesses, drawn, tuned) for drawn in samples])
    middles = ends.mean(axis=1)
    assert np.ptp(ends, axis=1).mean() == pytest.approx(2 * 1.96 * middles.std(), rel=0.1)
    assert middles.mean() == pytest.approx(gold.mean(), abs=0.003)
    if tuned:
        given = 1.0 * gold[samples[0]], guesses[samples[0]], guesses[~samples[0]]
        assert middles[0] == pytest.approx(ppi_py.ppi_mean_pointestimate(*given).item())


def test_a_systems_weights_give_its_precision_and_its_dcg(monkeypatch):
    monkeypatch.setattr(totals, "NOISE", 0)
    data = pd.DataFrame({"query": 0, "gold_grade": range(12), "grade": range(12, 0, -1)})
    relevant = np.arange(12) >= 9  # the first system's top three, and the second's tenth
    found = [weights @ relevant for weights in totals.differences(data).values()]
    assert found == pytest.approx([0.3 - 0.1, 1 + 1 / np.log2(3) + 1 / 2 - 1 / np.log2(11)])
