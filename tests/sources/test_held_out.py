"""The nine sources' readers. A failure must show counts only, since some texts are abusive."""

from importlib import import_module

import numpy as np
import pandas as pd
import pytest

from weakstrong.common.jobs.settings import resolve
from weakstrong.errors import InputError
from weakstrong.sources import sampling
from weakstrong.sources.catalog import DATASETS
from weakstrong.sources.checks import check
from weakstrong.sources.dataset import Annotator
from weakstrong.sources.held_out import HELD_OUT
from weakstrong.sources.items import Items

# Texts before the cut. Then the items, positives, false alarms and misses after it.
COUNTS = {
    "secbugs": [3998, 3998, 356, 0, 197],
    "sms": [5097, 5097, 613, 4, 407],
    "questions": [5380, 5380, 858, 14, 263],
    "davidson": [24782, 7500, 1254, 159, 121],
    "toldbr": [20813, 7500, 656, 248, 148],
    "popbert": [8770, 7500, 1144, 444, 319],
    "afrisenti": [27559, 7500, 1966, 417, 282],
    "emotions": [4687, 4687, 861, 146, 120],
    "convabuse": [3916, 3916, 571, 83, 67],
}


def read(name, folder):
    dataset = DATASETS[name]
    return import_module(dataset.module).read(*(folder / raw.name for raw in dataset.files))


def made_up(name, folder, *contents, encoding="utf-8"):
    for raw, content in zip(DATASETS[name].files, contents, strict=True):
        (folder / raw.name).write_text(content, encoding=encoding)
    return read(name, folder)


def rows(items):
    columns = map(str, items.ids), items.content, items.weak, items.strong
    return list(zip(*columns, strict=True))


@pytest.mark.parametrize("name", HELD_OUT)
def test_the_real_files_have_their_known_counts(mirror, name):
    assert all(check(raw, mirror / raw.name, verify=True) for raw in DATASETS[name].files)
    items = read(name, mirror)
    weak, strong, size = items.weak, items.strong, len(set(items.ids))
    counts = [size + items.dropped["outside the sample"], size]
    counts += [int(marked.sum()) for marked in (strong, weak & ~strong, strong & ~weak)]
    assert counts == COUNTS[name]


def test_every_data_set_has_its_kind_of_annotator_and_its_addresses():
    addresses = resolve({})["addresses"]
    for dataset in DATASETS.values():
        assert dataset.annotator != Annotator.UNSTATED
        assert (dataset.annotator == Annotator.SIMULATED) == dataset.simulated
        assert all(raw.source in addresses for raw in dataset.files)


@pytest.mark.parametrize("name", HELD_OUT)
def test_a_file_that_cannot_be_read_is_named(tmp_path, name):
    with pytest.raises(InputError, match="cannot be read"):
        made_up(name, tmp_path, *["some,other\nfile,here\n"] * len(DATASETS[name].files))


def test_the_cut_is_a_fixed_sample_of_distinct_texts_with_their_own_labels():
    numbers = np.arange(20_000) % 10_000
    texts = pd.Series([f"text{' ' * (1 + row // 10_000)}{n}" for row, n in enumerate(numbers)])
    columns = np.arange(20_000), texts, numbers % 2 == 0, numbers % 3 == 0
    items = sampling.distinct_sample("toy", *columns)
    assert items.dropped == {"no text": 0, "repeated text": 10_000, "outside the sample": 2_500}
    assert rows(items) == [(str(n), f"text {n}", n % 2 == 0, n % 3 == 0) for n in items.ids]
    assert np.mean(items.ids) == pytest.approx(5_000, abs=100)  # not the file's start
    assert rows(items) == rows(sampling.distinct_sample("toy", *columns))


@pytest.mark.parametrize(("yes", "votes"), [(0, 3), (1, 3), (2, 5), (9, 9)])
def test_one_vote_says_yes_as_often_as_the_votes_do(yes, votes):
    drawn = sampling.one_vote("toy", [yes] * 20_000, [votes] * 20_000)
    assert drawn.mean() == pytest.approx(yes / votes, abs=0.01 if 0 < yes < votes else 0)


def test_a_weak_label_is_credited_to_one_who_gave_it_and_no_other_vote_is_shown():
    items = Items(np.arange(300), ["text"] * 300, np.arange(300) % 2 == 0, np.zeros(300, bool))
    votes = pd.DataFrame({"id": np.repeat(np.arange(301), 3), "who": ["a", "b", "c"] * 301})
    found = sampling.with_voters("toy", items, votes.id, votes.who, votes.who != "c").votes
    found = found.sort_values("row")
    assert found.row.tolist() == list(range(300)) and found.label.tolist() == items.weak.tolist()
    assert found.groupby("label").annotator.agg(set).tolist() == [{"c"}, {"a", "b"}]


def test_security_bugs_match_by_id_within_a_project(tmp_path):
    header = "id,summary,description,security\n"
    first = header + "2,b,,1\n1,a,,0\n"
    reviews = [header + f"1,café {n},leak,1\n2,slow {n},,1\n" for n in range(4)]
    items = made_up("secbugs", tmp_path, *[first] * 4, *reviews, encoding="latin-1")
    assert rows(items)[2:4] == [
        ("Camel-1", "café 1 leak", False, True),
        ("Camel-2", "slow 1", True, True),
    ]
    with pytest.raises(InputError, match="noise_Ambari"):
        made_up("secbugs", tmp_path, *[header + "1,a,,0\n"] * 4, *reviews)


def test_spam_needs_more_spam_rules_than_ham_rules(tmp_path):
    parts = ["spam, WIN £5\n", "spam,win mum\n", "ham,win cash mum\nham,hello\n"]
    rules = "spam\t^win\tan example\nspam\tcash\t\nham\tmum\t\n"
    files = [f"v1,v2\n{part}" for part in parts]
    assert rows(made_up("sms", tmp_path, *files, rules, encoding="latin-1")) == [
        ("train-1", "WIN £5", True, True),
        ("valid-1", "win mum", False, True),
        ("test-1", "win cash mum", True, False),
        ("test-2", "hello", False, False),
    ]


def test_a_number_needs_more_rules_than_each_other_class_and_not_than_all(tmp_path):
    train, valid = "NUM:When: who ?\n\nHUM:When how many who where\n", "NUM:Size ?\n"
    rules = "NUMERIC\twhen\t\nNUMERIC\thow many\t\nHUMAN\twho\t\nLOCATION\twhere\t\n"
    assert rows(made_up("questions", tmp_path, train, valid, rules)) == [
        ("train-1", "When: who ?", False, True),
        ("train-3", "When how many who where", True, False),
        ("valid-1", "Size ?", False, True),
    ]


def test_davidson_asks_for_neither(tmp_path):
    file = "count,neither,class,tweet\n3,3,2,a\n6,0,1,b\n3,0,0,c\n"
    expected = [("1", "a", True, True), ("2", "b", False, False), ("3", "c", False, False)]
    assert rows(made_up("davidson", tmp_path, file)) == expected


def test_toldbr_sets_the_first_vote_against_the_majority(tmp_path):
    file = "text,insult_1,insult_2,insult_3\na,1.0,0,0.0\nb,1,1,\nc,0,1.0,1\n"
    items = made_up("toldbr", tmp_path, file)
    assert rows(items) == [("1", "a", True, False), ("3", "c", False, True)]
    assert items.dropped["a vote is missing"] == 1


def test_afrisenti_draws_its_vote_from_every_column(tmp_path):
    lines = [f"t{n},MIXED,NEGATIVE,NEGATIVE\n" for n in range(900)]
    file = "text,label_1,label_2,label_3\nlacking,NEGATIVE,NEGATIVE,\n" + "".join(lines)
    items = made_up("afrisenti", tmp_path, file)
    assert items.strong.tolist() == [True] * 900
    assert items.weak.mean() == pytest.approx(2 / 3, abs=0.05)


def test_popbert_gathers_the_votes_on_a_sentence(tmp_path):
    votes = [(n, f"t{n}", coder < n) for coder in range(5) for n in (5, 3, 2, 0)]
    table = pd.DataFrame(votes, columns=["id", "text", "elite"])
    table.to_csv(tmp_path / "popbert_full.csv.zip", index=False)
    items = read("popbert", tmp_path)
    assert items.strong.tolist() == [True, True, False, False]
    assert rows(items)[::3] == [("5", "t5", True, True), ("0", "t0", False, False)]


def test_any_mark_in_the_anger_sheet_means_yes(tmp_path):
    table = pd.DataFrame({"Text": ["a", "NA"], "rater 1": ["x", None], "Gold Label": [None, "A"]})
    path = tmp_path / DATASETS["emotions"].files[0].name
    table.to_excel(path, sheet_name="Anger_all", engine="openpyxl")
    assert rows(read("emotions", tmp_path)) == [("1", "a", True, False), ("2", "NA", False, True)]


def test_convabuse_counts_an_annotator_once_and_drops_ties_and_lone_votes(tmp_path):
    file = (
        "example_no,annotator_id,prev_agent,prev_user,agent,user,"
        "is_abuse.-1,is_abuse.-2,is_abuse.-3\n"
        "0,A,a,b,c,d,0,1,0\n1,B,a,b,c,d,0,0,1\n2,A,a,b,c,d,0,0,0\n3,B,a,b,c,d,0,0,0\n"
        "4,A,,,,tie,1,0,0\n5,B,,,,tie,0,0,0\n"
        "6,A,,,,lone,1,0,0\n7,A,,,,lone,1,0,0\n"
    )
    items = made_up("convabuse", tmp_path, file)
    assert rows(items) == [("0", "a b c d", True, True)]
    assert (items.dropped["tie"], items.dropped["one vote"]) == (1, 1)
