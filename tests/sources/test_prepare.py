from importlib import import_module

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_digits

from weakstrong.benchmark.prepare import prepare
from weakstrong.errors import InputError
from weakstrong.files import read_json
from weakstrong.sources import appendicitis
from weakstrong.sources.catalog import DATASETS
from weakstrong.sources.checks import check
from weakstrong.sources.items import distinct
from weakstrong.sources.task import Task

COUNTS = {
    "appendicitis": [1664, 194, 242, 188],
    "neuropathy": [1650, 80, 113, 93],
    "passages": [3759, 1165, 1210, 767],
    "calcium": [1175, 267, 96, 173],
    "manifestos": [9377, 2576, 2089, 755],
    "news-world": [10000, 3337, 2514, 1309],
    "news-business": [10000, 2423, 2519, 1230],
    "news-scitech": [10000, 1753, 2463, 1138],
    "news-sports": [10000, 2487, 2504, 273],
    "nudging": [2019, 392, 101, 291],
    "politeness": [5480, 4030, 2740, 1666],
    "stance": [2046, 1079, 776, 409],
    "misinfo": [1923, 565, 809, 358],
    "babe": [3021, 1358, 1687, 509],
}


def build(name, raw_folder, folder):
    dataset, task, card = DATASETS[name], folder / "task.npz", folder / "card.json"
    about = dataset.about(name) | {"status": "ok", "raw_files": {}}
    files = [raw_folder / raw.name for raw in dataset.files]
    prepare(dataset.module, "", dataset.options, about, files, task, card)
    return Task.load(task), read_json(card)


@pytest.mark.parametrize("name", COUNTS)
def test_real_tasks_have_their_known_counts(mirror, tmp_path, name):
    assert all(check(raw, mirror / raw.name, verify=True) for raw in DATASETS[name].files)
    task, card = build(name, mirror, tmp_path)
    keys = ("items", "weak_positives", "strong_positives", "disagreements")
    assert [card[key] for key in keys] == COUNTS[name]
    assert len(set(task.ids)) == task.X.shape[0] == card["items"]


def test_digits_are_real_images_with_a_simulated_novice(tmp_path):
    task, card = build("digits", tmp_path, tmp_path)
    assert "simulated" in card["title"]
    assert card["items"] + card["dropped"]["shown to the novice"] == 1797
    digits, rows = load_digits(), task.ids.astype(int)
    centred = digits.data[rows] - digits.data[rows].mean(axis=0)
    rows_of_length_one = centred / np.linalg.norm(centred, axis=1, keepdims=True)
    np.testing.assert_allclose(task.X[:, :-1], rows_of_length_one / np.hypot(1, 0.5))
    np.testing.assert_allclose(task.X[:, -1], 0.5 / np.hypot(1, 0.5))
    np.testing.assert_array_equal(
        task.strong, np.where(np.isin(digits.target[rows], (3, 8)), 1, -1)
    )
    assert task.weak.dtype == np.int8
    assert 0 < card["disagreements"] < card["strong_positives"]  # better than always saying no


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("news-world", "label,text\n1,words\n", "gt"),
        ("news-world", "label,gt,text\n", "no rows"),
        ("news-world", "label,gt,text\n1,9,words\n", "must be among"),
        ("manifestos", "not R data", "Rdata"),
        ("neuropathy", "not a workbook", "xlsx"),
        ("appendicitis", "title\nwords\n", "abstractId"),
    ],
)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_an_accepted_file_that_cannot_be_read_is_named(tmp_path, name, content, cause):
    for raw in DATASETS[name].files:
        (tmp_path / raw.name).write_text(content)
    with pytest.raises(InputError, match="cannot be read") as refusal:
        build(name, tmp_path, tmp_path)
    assert cause in str(refusal.value)


def test_the_review_gets_the_real_votes_criteria_and_grades(mirror):
    def pool(name):
        dataset = DATASETS[name]
        return import_module(dataset.module).read_pool(*(mirror / f.name for f in dataset.files))

    votes = pool("appendicitis").votes
    assert (len(votes), votes.annotator.nunique()) == (8213, 21)
    criteria = pool("neuropathy").weak
    assert criteria.shape == (1650, 6) and (criteria[:, 0] == criteria[:, 1:].all(axis=1)).all()
    graded = pool("passages")
    assert (graded.data[["grade", "gold_grade"]].to_numpy().T >= 2).tolist() == [
        graded.weak[:, 0].tolist(),
        graded.gold.tolist(),
    ]
    for name in ("popbert", "convabuse", "afrisenti"):
        found = pool(name)
        assert found.votes.sort_values("row").label.tolist() == found.weak[:, 0].tolist()


def test_a_crowd_vote_includes_only_what_passes_every_question(tmp_path):
    (tmp_path / "texts.csv").write_text(
        'abstractId,title,abstract\n1,"A \\"quoted\\" title",one<br />two\n2,B,b\n3,C,c\n4,D,\\N\n'
    )
    header = "WorkerId,AbstractId,SubmitTime,AssignmentId,Question1,Question2,Question3,Question4"
    (tmp_path / "votes.csv").write_text(
        f"{header},Relevant,Honeypot\n"
        "A,1,2015-01-02,a,No,-,-,-,1,0\n"
        "B,1,2015-01-01,b,CantTell,NoInfo,Yes,Yes,1,0\n"
        "A,2,2015-01-01,a,Yes,50,Yes,Yes,0,1\n"
        "A,2,2015-01-03,d,Yes,10,Yes,CantTell,0,0\n"
        "A,2,2015-01-03,c,Yes,9,Yes,Yes,0,0\n"
        "B,3,2015-01-03,c,Yes,120,No,Yes,1,0\n"
    )
    files = tmp_path / "texts.csv", tmp_path / "votes.csv"
    items = appendicitis.read(*files)
    assert next(iter(items.content)) == 'A "quoted" title\none\ntwo'
    assert (list(items.weak), list(items.strong)) == ([True, False, False], [True, False, True])
    assert items.dropped["no crowd vote"] == 1
    votes = appendicitis.read_pool(*files).votes.to_numpy().tolist()
    assert votes == [[0, "B", 1], [0, "A", 0], [1, "A", 0], [2, "B", 0]]


def test_a_text_is_kept_once_and_an_empty_one_never():
    texts = pd.Series(["a", "\n", "b", "a", "\n"])
    items = distinct([1, 2, 3, 4, 5], texts, [1, 1, 0, 0, 0], [0, 0, 1, 1, 1])
    assert [list(column) for column in (items.ids, items.weak)] == [[1, 3], [1, 0]]
    assert items.dropped == {"no text": 2, "repeated text": 1}
