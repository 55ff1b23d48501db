"""The simulated annotators, the pilot's measures, and the forecast of what routing gains."""

import numpy as np
import pandas as pd
import pytest

from weakstrong.experiments.routing import forecast, simulation
from weakstrong.experiments.routing.annotators import (
    SIDES,
    Errors,
    sample_texts,
    topics_of,
    with_errors,
)
from weakstrong.experiments.routing.pilot import measure_pilot
from weakstrong.files import read_table, write_json, write_table
from weakstrong.reporting import routing
from weakstrong.sources.task import Task


@pytest.fixture(scope="module")
def task():
    rng = np.random.default_rng(0)
    strong = np.where(rng.random(2000) < 0.3, 1, -1)
    X = rng.normal(size=(2000, 12)) + 0.8 * strong[:, None] * np.eye(12)[0]
    weak = np.where(X[:, 1] > 1.2, -strong, strong)
    return Task("made-up", X / np.linalg.norm(X, axis=1)[:, None], weak, strong, np.arange(2000))


@pytest.fixture(scope="module")
def texts(task):
    return sample_texts(task, 1000, 0.2, seed=0)


def annotated(texts, *errors):
    return with_errors(texts, topics_of(texts), Errors(*errors), np.random.default_rng(1))


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("pattern", [0, 0.7, 1])
def test_the_pattern_leaves_the_errors_rate_and_side_as_they_are(texts, side, pattern):
    made = annotated(texts, side, 0.1, pattern)
    assert (made.strong > 0).sum() == 200 and (made.weak != made.strong).sum() == 100
    assert (made.weak < made.strong).sum() == 100 * SIDES[side]


def test_a_pilot_sees_the_pattern_and_counts_the_errors_per_positive(texts):
    none, whole = (
        measure_pilot(annotated(texts, "false alarms", 0.1, pattern), np.random.default_rng(0))
        for pattern in (0, 1)
    )
    assert none["auc"] < 0.65 and whole["auc"] > 0.9
    assert whole["missed"] == 0 and whole["false_alarms"] == pytest.approx(0.5, abs=0.15)


def test_a_pilot_with_too_few_errors_predicts_none(texts):
    assert measure_pilot(texts, np.random.default_rng(0))["auc"] == 0.5


def made_up_runs():
    rng = np.random.default_rng(0)
    runs = pd.DataFrame(rng.uniform(0.5, 1, (30, 3)), columns=forecast.MEASURED)
    gain = (2 * runs.auc - 1) * (0.3 * runs.missed + 0.1 * runs.false_alarms)
    return runs.assign(side="both", rate=0.04, pattern=1.0, gain=gain)


def test_the_forecast_is_fitted_on_the_simulation_and_never_on_the_real_gains():
    pilots = pd.DataFrame(
        {"dataset": ["a", "b"], "auc": [0.75, 0.4], "missed": 1, "false_alarms": 2}
    )
    for gain in (0.0, 0.9):
        observed = pd.DataFrame({"dataset": ["a", "b"], "over_random": gain})
        tasks = forecast.compute(made_up_runs(), pilots, observed)["tasks"]
        assert tasks.forecast.tolist() == pytest.approx([0.25, 0]) and set(tasks.gain) == {gain}


def test_the_steps_go_from_a_task_to_the_figure(task, tmp_path):
    stored, part, card, seen = (tmp_path / name for name in ("made-up.npz", "p.csv", "c", "s.csv"))
    task.save(stored)
    simulation.write(stored, part, seed=0, seed_set=5, repeats=2, preset="quick")
    about = {"dataset": task.name, "title": "Made up", "simulated": False, "design_task": True}
    write_json(about | {"control": False}, card)
    gain = {"over_random": 0.02, "over_random_low": 0.01, "over_random_high": 0.03}
    write_table(pd.DataFrame([{"dataset": task.name, "variant": "paper"} | gain]), seen)
    out = [tmp_path / f"{name}.csv" for name in ("runs", "kinds", "tasks")]
    forecast.write([part], [stored], [card], seen, out, seed=0, repeats=2)
    runs, kinds, tasks = map(read_table, out)
    assert len(runs) == 2 * len(kinds) == 12 and tasks.gain.tolist() == [0.02]
    figure = routing.routing({"kinds": kinds, "tasks": tasks})
    assert "Simulated" in figure.get_suptitle()
    assert sum(text.get_text() == "A" for ax in figure.axes[:3] for text in ax.texts) == 1
