"""A stray value becomes neither a class nor a gap unseen, and the message's advice settles it."""

import json
import re
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet
from reviews import begin_in_format_1, exported, log, review, run

from weakstrong import Review

TOPICS = ["fees", "post", "taste"] * 20
TEXTS = [f"{topic} note {n}" for n, topic in enumerate(TOPICS)]
SPAM = ["spam", "ham", "ham"] * 20
REPLY = "review items.jsonl --text text --state state.db --weak"


def save(**columns):
    pd.DataFrame({"text": TEXTS, **columns}).to_csv("items.csv", index=False)


def save_lines(**columns):
    pd.DataFrame({"text": TEXTS, **columns}).to_json("items.jsonl", orient="records", lines=True)


def wrapped(shape, other="{}"):
    return [(shape if n % 4 else other).format(topic) for n, topic in enumerate(TOPICS)]


THREE = "--classes fees,post,taste"
STRAYS = {
    "a statistician's dot": (
        {"weak": TOPICS, "expert": TOPICS[:20] + ["."] * 40},
        *("--strong expert", "'.': 40", "--missing .", TOPICS, 20),
    ),
    "an expert's -1": (
        {"weak": [0, 1, 2] * 20, "expert": [0, 1, 2] * 10 + [-1] * 30},
        *("--strong expert", "'-1': 30", "--missing=-1", [0, 1, 2] * 20, 30),
    ),
    "slips": (
        {"weak": TOPICS, "expert": ["psot", "TODO", "TODO", *TOPICS[3:]]},
        *("--strong expert", "'TODO': 2, 'psot': 1", "--missing psot --missing todo", TOPICS, 57),
    ),
    "unsure beside --positive": (
        {"weak": SPAM, "expert": SPAM[:55] + ["unsure"] * 5},
        *("--strong expert --positive spam", "'unsure': 5", "--missing unsure", [1, 0, 0] * 20, 55),
    ),
    "two languages": (
        {"weak": ["WAHR", "FALSCH"] * 30, "expert": [1, 0] * 30},
        *("--strong expert", "share no class", "--positive WAHR --positive 1", [1, 0] * 30, 60),
    ),
    "a prefix": ({"weak": wrapped("Label: {}")}, "", "'label: fees': 15", THREE, TOPICS, 0),
    "tags": ({"weak": wrapped("[OK] {}", "[BAD] {}")}, "", "'[bad] post': 5", THREE, TOPICS, 0),
    "a class called NA": (
        {"weak": ["EU", "NA", "APAC"] * 20},
        *("", "'NA' in 20 rows", "--classes EU,NA,APAC", ["EU", "NA", "APAC"] * 20, 0),
    ),
    "signs": ({"weak": [*"+-0"] * 20}, "", "'-' in 20 rows", "--classes=+,-,0", [*"+-0"] * 20, 0),
    "codes": (
        {"weak": ["01", "1", "7"] * 20},
        *("", "only in their zeros", "--classes 01,1,7", ["01", "1", "7"] * 20, 0),
    ),
}


@pytest.mark.parametrize("case", STRAYS.values(), ids=STRAYS)
def test_it_stops_and_names_the_values_until_a_flag_settles_them(case):
    columns, flags, message, remedy, labels, answered = case
    save(**columns)
    assert message in review("", *shlex.split(flags), status=1)
    assert not Path("state.db").exists()
    review("", *shlex.split(f"{flags} {remedy}"))
    table = pd.read_csv("state-labels.csv", dtype=str, keep_default_na=False)
    assert table.final_label.str.lstrip("'").tolist() == list(map(str, labels))
    assert (table.label_source == "expert").sum() == answered


def test_python_stops_as_the_command_does():
    with pytest.raises(ValueError, match="'label: fees': 15"):
        Review(TEXTS, wrapped("Label: {}"))
    with pytest.raises(ValueError, match="Did you mean 'taste'"):
        Review(TEXTS, TOPICS).tell(0, "tastte")


def test_a_rare_gap_is_named_and_stops_nothing():
    save(weak=["N/A", *TOPICS[1:]])
    assert "Taken for no label: 'N/A': 1." in review()


def test_a_stored_review_does_not_start_to_stop():
    save(weak=["Topic", *TOPICS[1:]])
    assert "--skip-rows 1" in review("", "--positive", "fees", status=1)
    begin_in_format_1("state.db", "items.csv", [(0, "yes", "random")], positive=["fees"])
    review("", "--positive", "fees")
    assert log() == [(0, "yes")]


def test_a_parquet_files_own_names_for_its_classes_are_used():
    names = {"label": {"names": ["fees", "post", "taste"], "_type": "ClassLabel"}}
    about = {"huggingface": json.dumps({"info": {"features": names}})}
    columns = {"text": TEXTS, "weak": TOPICS, "label": [0, 1, 2] * 10 + [-1] * 30}
    parquet.write_table(pa.table(columns, metadata=about), "items.parquet")
    run("review items.parquet --text text --weak weak --strong label --state state.db")
    assert exported().final_label.tolist() == TOPICS
    assert exported().label_source.tolist() == ["expert"] * 30 + ["weak"] * 30


@pytest.mark.parametrize(
    ("cells", "path", "labels"),
    [
        (wrapped('```json\n{{"label": "{}"}}\n```', '{{"label": "{}"}}'), "reply.label", TOPICS),
        ([[topic, topic] for topic in TOPICS], "reply", TOPICS),
        (["Yes!", "No."] * 30, "reply", [1, 0] * 30),
    ],
    ids=["code fences", "equal responses", "exclaimed"],
)
def test_what_has_one_meaning_is_read(cells, path, labels):
    save_lines(reply=cells)
    run(REPLY, path)
    assert exported().final_label.tolist() == labels


def test_a_place_that_holds_different_questions_is_noticed():
    urgent = [{"asks": "urgency", "says": ("low", "high")[n % 2]} for n in range(60)]
    pairs = [[{"asks": "topic", "says": t}, u] for t, u in zip(TOPICS, urgent, strict=True)]
    save_lines(reply=[pair[:: 1 if n % 5 else -1] for n, pair in enumerate(pairs)])
    advised = re.search(r"as in (\S+)\.$", run(REPLY, "reply.0.says", status=1).strip())[1]
    run(REPLY, advised)
    assert exported().final_label.tolist() == TOPICS


@pytest.mark.parametrize("extra", [["What is it about?"], ["Topic", '{"ImportId":"Q2"}']])
def test_further_header_rows_are_named(extra):
    rows = {"text": [f"Wording {n}" for n in extra] + TEXTS, "weak": extra + TOPICS}
    pd.DataFrame(rows).to_csv("items.csv", index=False)
    assert f"--skip-rows {len(extra)}" in review(status=1)
    review("", "--skip-rows", str(len(extra)))
    assert exported().final_label.tolist() == TOPICS


@pytest.mark.parametrize(("top", "foot"), [("", "Total,30,1770\n"), ("```csv\n", "```\n")])
def test_a_row_of_totals_or_a_code_fence_is_no_item(top, foot):
    save(weak=[1, 0] * 30, price=np.arange(60))
    Path("items.csv").write_text(top + Path("items.csv").read_text() + foot)
    review()
    assert exported().text.tolist() == TEXTS


@pytest.mark.parametrize(
    ("content", "flags", "cause"),
    [
        ("text,r\n" + "a,{'label': 1}\nb,{'label': 0}\n", "--weak r.label", "not JSON"),
        ("text\tr\n1\ta\tyes\n2\tb\tno\n", "--weak r", "row.names=FALSE"),
        ('text,r\n"a \\"b\\" c",yes\nd,no\n', "--weak r", "backslash"),
        ("text,x,y\na,true,\nb,,true\n", "--weak x --weak y", "a column for each class"),
    ],
)
def test_another_programs_layout_gets_its_cause(content, flags, cause):
    Path("items.txt").write_text(content)
    assert cause in run(f"review items.txt --text text --state s {flags}", status=1)
