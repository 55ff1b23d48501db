"""State files of format 2, as it was released. They must open, whole, in every later release.

Commit dc07e8f wrote all that is in `format2/`. Never write it again. `team` has several experts,
notes, an undo, a skip, a settled and an open disagreement, a file that grew, and a batch that is
out. `checked` has three classes, a `--strong` column and a finished closing check.
"""

import shutil
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from reviews import exported, run, sql

MODELS_OWN = ["model_score", "corrected_label", "corrected_chance"]


@pytest.fixture(autouse=True)
def format_2(folder):
    shutil.copytree(Path(__file__).with_name("format2"), ".", dirs_exist_ok=True)


def status(name, but=MODELS_OWN):
    """Returns the screen, once the export is known to be as it was then."""
    screen, then = run(f"status {name}.sqlite --out now.csv"), exported(f"{name}-exported.csv")
    then = then.drop(columns=but)
    pd.testing.assert_frame_equal(exported("now.csv")[list(then)], then)
    return screen


def test_a_teams_review_opens_whole():
    screen = status("team")
    assert {"settled", "disputed", "skipped", "waiting"} <= set(exported("now.csv").review_status)
    assert "Answers: 19." in screen and "first and second: 4 of 6 items" in screen
    assert "the 70 rows from before the file grew" in screen
    assert "From 9 answers drawn at random, and 1 skipped" in screen


def test_its_batch_is_taken_in_and_the_review_goes_on():
    stored = sql("SELECT * FROM log ORDER BY id", "team.sqlite")
    book = openpyxl.load_workbook("batch.xlsx")
    for row in range(4, 9):
        book.active.cell(row, 3, "yes")
    book.save("batch.xlsx")
    assert "new answers: 5" in run("collect team.sqlite batch.xlsx")
    run("review team.csv --text text --weak weak --id id --state team.sqlite", keys="nq")
    now = sql("SELECT * FROM log ORDER BY id", "team.sqlite")
    assert now[: len(stored)] == stored and len(now) == len(stored) + 6


def test_a_finished_check_keeps_its_labels_and_its_bound():
    screen = status("checked", but=["model_score", "corrected_chance"])
    assert "13 of 21 rows drawn at random were wrong" in screen and "at most 48.4%" in screen
    assert "the 8 labels from --strong" in screen
