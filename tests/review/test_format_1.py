"""A state file of format 1, as it was released. It must open, whole, in every later release.

Commit 822616a wrote `format1/review.sqlite` and `format1/exported.csv`. Never write them again.
"""

import os
import shutil
import signal
import sqlite3
from pathlib import Path

import pandas as pd
import pytest
from reviews import exported, run, sql

from weakstrong.bench.forked import Forked

REVIEW = "review items.csv --text text --weak weak --positive spam --state review.sqlite"


@pytest.fixture(autouse=True)
def format_1(folder):
    shutil.copytree(Path(__file__).with_name("format1"), ".", dirs_exist_ok=True)


def log():
    return [row[:5] for row in sql("SELECT * FROM log ORDER BY id", "review.sqlite")]


def test_format_1_opens_whole_and_goes_on():
    stored, then = log(), pd.read_csv("exported.csv").drop(columns="model_score")
    assert {answer for *_, answer, _ in stored} == {"yes", "no", "skip", "undo"}
    shutil.copy("exported.csv", "review-labels.csv")  # which is its own, and may be replaced

    screen = run(REVIEW, keys="q")
    assert "8 of 20 answered, 2 skipped" in screen and "From 2 answers drawn at random" in screen
    now = exported("review-labels.csv")
    pd.testing.assert_frame_equal(now[list(then)], then)
    assert list(now)[: len(then.columns) + 1] == [*then, "model_score"]
    assert now.review_draw_chance[now.review_reason == "audit"].notna().all()
    assert "Answers: 8." in run("status review.sqlite")

    run(REVIEW, keys="yq")
    assert log()[:-1] == stored and sql("PRAGMA user_version", "review.sqlite") == [(2,)]


def test_a_refusal_does_not_upgrade_it_and_an_edited_export_is_kept():
    before, edited = Path("review.sqlite").read_bytes(), pd.read_csv("exported.csv")
    edited.loc[edited.label_source == "weak", "final_label"] = 1
    edited.to_csv("review-labels.csv", index=False)
    assert "has been edited" in run(REVIEW, status=1)
    assert "begun with --positive" in run(REVIEW.replace("spam", "ham"), status=1)
    assert Path("review.sqlite").read_bytes() == before


@pytest.mark.parametrize("statement", ["INSERT INTO log", "INSERT INTO questions", "COMMIT"])
def test_a_kill_during_the_upgrade_leaves_format_1(statement):
    def killed_midway():
        connect, upgrades = sqlite3.connect, []

        def watch(words):
            upgrades.extend([words] * words.startswith("ALTER"))
            if len(upgrades) == 2 and words.startswith(statement):  # the first is only a look
                os.kill(os.getpid(), signal.SIGKILL)

        def watched(*given, **named):
            database = connect(*given, **named)
            database.execute("PRAGMA cache_size = 1")  # so that the half-made pages reach the file
            database.set_trace_callback(watch)
            return database

        sqlite3.connect = watched
        run(REVIEW)

    stored = log()
    assert Forked(killed_midway).finish() == -signal.SIGKILL
    assert Path("review.sqlite-journal").exists()
    assert "8 of 20 answered, 2 skipped" in run(REVIEW) and log() == stored
